package execute

import (
	"slices"

	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
	"github.com/tfwrap/tfwrap/internal/terraform/module"
	"github.com/tfwrap/tfwrap/policy"
)

const builtInProvider = "terraform.io/builtin/terraform"

// methods gives the call that a plan makes for each kind of use.
var methods = map[string]string{
	"resource": "ReadResource", "import": "ImportResourceState", "action": "PlanAction",
	"data": "ReadDataSource", "ephemeral": "OpenEphemeralResource", "function": "CallFunction",
}

// unknownCall stands for calls of which nothing is known. No policy lets it be repeated.
var unknownCall = policy.Call{Method: "an unknown call"}

func callsOf(uses []module.Use) []policy.Call {
	var calls []policy.Call
	for _, use := range uses {
		call := policy.Call{Provider: use.Source, Method: methods[use.Kind], ResourceType: use.Type, HTTPMethod: use.HTTPMethod}
		if call.Method == "" {
			call = unknownCall
		}
		calls = append(calls, call)
	}
	return calls
}

// builtInCalls returns the calls that Terraform answers itself, and that a host therefore never sees.
func builtInCalls(module *module.Module) []policy.Call {
	return slices.DeleteFunc(callsOf(module.Uses()), func(call policy.Call) bool { return call.Provider != builtInProvider })
}

// configuredCalls returns the calls that the blocks of a configuration ask for. A locked provider
// that serves no block may have resources in the state, whose types are not known.
func configuredCalls(module *module.Module, dir string) []policy.Call {
	sources, err := lockedProviders(dir)
	if err != nil {
		return []policy.Call{unknownCall}
	}
	return withUnused(callsOf(module.Uses()), sources)
}

// seenCalls is what a direct attempt showed of itself.
type seenCalls struct {
	// Providers are the sources of those that started, and ResourceTypes those that the progress named.
	Providers, ResourceTypes []string
}

// possibleCalls returns every call that a direct plan may have made.
func possibleCalls(module *module.Module, dir string, inv args.Invocation, seen seenCalls) []policy.Call {
	sources, err := lockedProviders(dir)
	if err != nil || inv.Bool("concise") { // that hides the refreshes
		return []policy.Call{unknownCall}
	}
	sources = append(sources, seen.Providers...)
	calls := withUnused(callsOf(slices.Concat(module.Uses(), module.FunctionUses())), sources)
	if inv.Off("refresh") { // what is only in the state is then planned unseen
		calls = append(calls, withUnused(nil, sources)...)
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(seen.ResourceTypes))) {
		if slices.Contains(module.ResourceTypes, name) {
			continue
		}
		// It is only in the state, and the output does not say whose it is.
		for _, source := range append([]string{""}, sources...) {
			calls = append(calls, policy.Call{Provider: source, Method: "ReadResource", ResourceType: name})
		}
	}
	return calls
}

// withUnused adds a read of any type for each provider that none of the calls goes to.
func withUnused(calls []policy.Call, sources []string) []policy.Call {
	for _, source := range sources {
		if !slices.ContainsFunc(calls, func(call policy.Call) bool { return sameProvider(call.Provider, source) }) {
			calls = append(calls, policy.Call{Provider: source, Method: "ReadResource"})
		}
	}
	return calls
}

func sameProvider(written, full string) bool {
	short, _ := terraform.CutPublicRegistry(full)
	return written == short || written == full
}

func lockedProviders(dir string) ([]string, error) {
	file, err := lockfile.Read(dir)
	var sources []string
	for _, provider := range file.Providers {
		sources = append(sources, provider.Source)
	}
	return sources, err
}
