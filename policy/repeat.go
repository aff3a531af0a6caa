package policy

import (
	"cmp"
	"path"
	"slices"
	"time"

	"github.com/tfwrap/tfwrap/internal/terraform/args"
)

// Call is a request to a provider, which was made or may have been.
type Call struct {
	// Method is the plugin protocol's, such as "ReadDataSource", with or without its service.
	// It is empty if the provider was idle.
	Method string
	// ResourceType is the type or the function that the request names, if it names one.
	ResourceType string
	// Provider is the source address. If it is empty, it is taken from the start of the type.
	Provider string
	// HTTPMethod is that of an http data source, and empty if it is not known.
	HTTPMethod string
}

// subject is what a method of the plugin protocol is about.
type subject int

const (
	// unknownSubject is that of the methods which change something, and of those newer than this list.
	unknownSubject subject = iota
	// setup is what Terraform asks of each new process of a provider.
	setup
	dataSource
	resource
	ephemeral
	function
)

func (c Call) subject() subject {
	if c.Method == "" {
		return setup
	}
	switch path.Base(c.Method) {
	case "GetSchema", "GetProviderSchema", "GetResourceIdentitySchemas", "GetMetadata", "GetFunctions",
		"PrepareProviderConfig", "ValidateProviderConfig", "Configure", "ConfigureProvider", "Stop", "StopProvider",
		"ValidateResourceTypeConfig", "ValidateResourceConfig", "ValidateDataSourceConfig", "ValidateDataResourceConfig",
		"ValidateEphemeralResourceConfig", "ValidateListResourceConfig", "ValidateActionConfig":
		return setup
	case "ReadDataSource":
		return dataSource
	case "UpgradeResourceState", "UpgradeResourceIdentity", "MoveResourceState", "ImportResourceState",
		"ReadResource", "PlanResourceChange", "PlanAction", "GenerateResourceConfig":
		return resource
	case "OpenEphemeralResource", "RenewEphemeralResource", "CloseEphemeralResource":
		return ephemeral
	case "CallFunction":
		return function
	}
	return unknownSubject
}

// MayRepeatCalls decides whether all of these calls may be made a second time.
func (p Policy) MayRepeatCalls(calls ...Call) Verdict {
	for _, call := range calls {
		name := cmp.Or(call.ResourceType, call.Provider)
		switch subject := call.subject(); {
		case subject == setup:
		case subject == unknownSubject:
			return refuse("built-in", "%s is not known to be safe to repeat", path.Base(call.Method))
		case slices.ContainsFunc(p.NeverRepeat, call.matches):
			return refuse("policy.never_repeat", "a read of %s is never repeated", name)
		case !call.Harmless() && !slices.ContainsFunc(p.Repeatable, call.matches):
			return refuse("policy.may_repeat", "a read of %s may have an effect, so it is not repeated", name)
		}
	}
	return allow()
}

// MayRepeat decides whether data sources of these types may be read a second time.
func (p Policy) MayRepeat(dataSources ...string) Verdict {
	return p.MayRepeatCalls(readsOf(dataSources)...)
}

func readsOf(dataSources []string) []Call {
	var calls []Call
	for _, name := range dataSources {
		calls = append(calls, Call{Method: "ReadDataSource", ResourceType: name})
	}
	return calls
}

// MayRestart decides whether a provider is started again and given the call that its death cut off.
// crashes counts the deaths of that provider configuration in this run, the present one included.
func (p Policy) MayRestart(call Call, crashes int) Verdict {
	if verdict := p.MayRepeatCalls(call); !verdict.Allowed {
		return verdict
	}
	if crashes > p.Restarts {
		return refuse("policy.restarts", "the provider's restarts (%d) are used up", p.Restarts)
	}
	return allow()
}

// Attempt is a run of a command that has failed.
type Attempt struct {
	// Command is Terraform's, such as "plan". Cause is that of the first finding. Pass
	// "process-killed" only for a provider: a Terraform that was killed may still hold the state lock.
	Command, Cause string
	// OtherCauses are those of the attempt's other errors.
	OtherCauses []string
	// Number counts from 1.
	Number int
	// Elapsed is the time since the first attempt began.
	Elapsed time.Duration
	// Calls are those that a plan made, or may have made. DataSources adds reads by their type alone.
	Calls       []Call
	DataSources []string
}

// MayRetry decides whether the command is run again. No setting allows that for an apply.
func (p Policy) MayRetry(a Attempt) Verdict {
	if !args.Of(a.Command).Has(args.Retryable) {
		return refuse("built-in", "only init and plan are ever retried")
	}
	for _, cause := range append([]string{a.Cause}, a.OtherCauses...) {
		if !slices.Contains([]string{"network", "registry-unavailable", "rate-limited", "process-killed"}, cause) {
			return refuse("built-in", "%s does not pass by itself", cause)
		}
	}
	switch {
	case a.Number >= p.Attempts:
		return refuse("policy.retry.attempts", "the attempts (%d) are used up", max(p.Attempts, 1))
	case p.RetryBudget > 0 && a.Elapsed >= p.RetryBudget:
		return refuse("policy.retry.budget", "the time for retries (%s) is used up", p.RetryBudget)
	case args.Of(a.Command).Has(args.Previews):
		return p.MayRepeatCalls(slices.Concat(a.Calls, readsOf(a.DataSources))...)
	}
	return allow()
}

// Backoff returns the wait after the given attempt has failed: 1 s, doubling up to 32 s.
// jitter is a random number from 0 to 1, which scales that from a half to one and a half.
func (p Policy) Backoff(attempt int, jitter float64) time.Duration {
	wait := time.Second << min(max(attempt-1, 0), 5)
	return time.Duration(float64(wait) * (0.5 + min(max(jitter, 0), 1)))
}
