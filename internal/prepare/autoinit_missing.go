package prepare

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"

	"github.com/tfwrap/tfwrap/internal/sys/files"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
	"github.com/tfwrap/tfwrap/internal/terraform/cliconfig"
	"github.com/tfwrap/tfwrap/internal/terraform/datadir"
	"github.com/tfwrap/tfwrap/internal/terraform/module"
)

// needsDirectory reports whether a command uses anything that init sets up.
func needsDirectory(inv args.Invocation) bool {
	return inv.Has(args.NeedsModules | args.NeedsBackend)
}

func hasSyntaxError(p Project) bool {
	return p.Inv.SavedFile() == "" && slices.ContainsFunc(p.Module.Faults, func(f module.Fault) bool { return f.Invalid })
}

// missing names a module or a provider that the command needs and the directory lacks, or returns "".
func missing(p Project) string {
	inv := p.Inv
	if !inv.Has(args.NeedsModules) {
		return missingLocked(p)
	}
	if p.Inv.SavedFile() == "" {
		for _, call := range p.Module.Calls {
			if !call.Installed {
				return "module " + call.Key + " is not installed"
			}
		}
	}
	if !inv.Has(args.StartsProviders) {
		return ""
	}
	return missingProvider(p)
}

func usesBackend(p Project) bool {
	return p.Inv.Has(args.NeedsBackend) && p.Inv.SavedFile() == ""
}

// missingLocked covers every command that opens a backend: that checks each locked provider.
func missingLocked(p Project) string {
	locked, _ := datadir.Installed(p.Dir, p.DataDir)
	return firstMissing(p, uninstalled(locked))
}

func missingProvider(p Project) string {
	locked, err := datadir.Installed(p.Dir, p.DataDir)
	if err != nil {
		return "" // Terraform will say what is wrong with the lock file
	}
	absent := uninstalled(locked)
	if p.Module.Doubt != "" && len(locked) == 0 && p.Inv.SavedFile() == "" && !files.Exists(p.DataDir) {
		return "the directory was never initialised, and tfwrap cannot tell what it needs: " + p.Module.Doubt
	}
	for _, required := range p.Module.Providers {
		source := required.Address(p.CLI.DefaultRegistry())
		isLocked := slices.ContainsFunc(locked, func(pkg datadir.Package) bool { return pkg.Source == source })
		if !isLocked {
			absent = append(absent, source)
		}
	}
	if len(absent) == 0 && len(locked) == 0 && usesBackend(p) && stateNamesProvider(p.Dir) {
		return "the state holds resources whose provider is not installed"
	}
	return firstMissing(p, absent)
}

func uninstalled(locked []datadir.Package) []string {
	var sources []string
	for _, pkg := range locked {
		if pkg.Dir == "" {
			sources = append(sources, pkg.Source)
		}
	}
	return sources
}

// firstMissing passes over the providers that a developer supplies by other means.
func firstMissing(p Project, sources []string) string {
	if len(sources) == 0 {
		return ""
	}
	var supplied []string
	if cli, err := cliconfig.Load(p.Env, p.Cwd, p.CLI.Name); err == nil {
		supplied = cli.DevOverrides()
	}
	supplied = append(supplied, terraform.Reattached(p.Env.Get(terraform.ReattachVariable))...)
	for i, source := range supplied {
		supplied[i] = terraform.ProviderAddress(source, p.CLI.DefaultRegistry())
	}
	for _, source := range sources {
		if !slices.Contains(supplied, source) {
			return "provider " + source + " is not installed"
		}
	}
	return ""
}

// stateNamesProvider covers a configuration from which the last resource has been removed.
func stateNamesProvider(dir string) bool {
	state, _ := os.ReadFile(filepath.Join(dir, "terraform.tfstate"))
	return bytes.Count(state, []byte(`provider[\"`)) > bytes.Count(state, []byte(`provider[\"terraform.io/builtin/`))
}
