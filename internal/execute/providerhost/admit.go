package providerhost

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/tfwrap/tfwrap/internal/sys/treesum"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
	"github.com/tfwrap/tfwrap/internal/terraform/cliconfig"
	"github.com/tfwrap/tfwrap/internal/terraform/datadir"
	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
)

// admit returns the packages to host, or why hosting could change the result. Terraform makes
// none of its lock file checks for a hosted provider, so any that could fail means a direct run.
func admit(o Options) ([]datadir.Package, error) {
	for _, check := range []func(Options) error{admitCommand, admitEnvironment, admitConfiguration} {
		if err := check(o); err != nil {
			return nil, err
		}
	}
	if locks, err := lockfile.Read(o.Dir); err == nil && locks.Doubt != "" {
		return nil, errors.New(locks.Doubt)
	}
	packages, err := datadir.Installed(o.Dir, o.DataDir)
	if err != nil {
		return nil, fmt.Errorf("the lock file cannot be read: %w", err)
	}
	return packages, admitPackages(o, packages)
}

func admitCommand(o Options) error {
	switch setting := o.Env.Get("TFWRAP_HOST"); {
	case o.Inv.Has(args.Applies):
		return errors.New("an apply is never hosted")
	case !o.Inv.Has(args.Hostable):
		return errors.New("only plan, validate, show and providers schema are hosted")
	case setting == "off":
		return errors.New("TFWRAP_HOST is off")
	case setting != "" && setting != "auto":
		return fmt.Errorf("TFWRAP_HOST is %q, which is neither auto nor off", setting)
	case !o.CLI.AtLeast("1.3.0"):
		return fmt.Errorf("%s %s is older than 1.3", o.CLI.Name, o.CLI.Version)
	}
	return nil
}

func admitEnvironment(o Options) error {
	if o.Env.Get(terraform.ReattachVariable) != "" {
		return errors.New(terraform.ReattachVariable + " is set already")
	}
	for _, name := range []string{"TF_LOG", "TF_LOG_CORE", "TF_LOG_PROVIDER", "TF_TEMP_LOG_PATH"} {
		if value := o.Env.Get(name); value != "" && !strings.EqualFold(value, "off") {
			return fmt.Errorf("%s is set, and Terraform logs only the providers that it starts", name)
		}
	}
	cli, err := cliconfig.Load(o.Env, o.Cwd, o.CLI.Name)
	if err != nil {
		return err
	}
	if overridden := cli.DevOverrides(); len(overridden) > 0 {
		return fmt.Errorf("the CLI configuration has dev_overrides for %s", strings.Join(overridden, ", "))
	}
	return nil
}

func admitConfiguration(o Options) error {
	if o.Module == nil || o.Module.Incomplete {
		return errors.New("not all of the configuration could be read, so its providers are not known")
	}
	if o.Module.Doubt != "" {
		return errors.New(o.Module.Doubt)
	}
	if o.Module.Backend.Remote() {
		return fmt.Errorf("the %s backend may use remote operations", o.Module.Backend.Type)
	}
	// A provider that stores the state writes to it, and Terraform records how it was supplied.
	if datadir.StoresState(o.DataDir) {
		return errors.New("a provider stores the state")
	}
	return nil
}

func admitPackages(o Options, packages []datadir.Package) error {
	required := map[string][]string{}
	for _, need := range o.Module.Providers {
		source := need.Address(o.CLI.DefaultRegistry())
		if !slices.ContainsFunc(packages, func(pkg datadir.Package) bool { return pkg.Source == source }) {
			return fmt.Errorf("%s is not in the lock file", source)
		}
		required[source] = append(required[source], need.Constraints...)
	}
	if len(packages) == 0 {
		return errors.New("there is no provider to host")
	}
	for _, pkg := range packages {
		wanted, needed := required[pkg.Source]
		switch {
		case !needed:
			return fmt.Errorf("%s is in the lock file but not in the configuration", pkg.Source)
		case !lockfile.Meets(pkg.Version, wanted):
			return fmt.Errorf("the locked %s %s does not meet %q", pkg.Source, pkg.Version, strings.Join(wanted, ", "))
		case len(pkg.Hashes) == 0:
			return fmt.Errorf("the lock file has no checksum for %s", pkg.Source)
		case pkg.Binary == "":
			return fmt.Errorf("%s %s is not installed", pkg.Source, pkg.Version)
		}
	}
	return nil
}

// verify returns the h1 hash of each package, having found it in the lock file.
func verify(packages []datadir.Package, memoDir string) ([]string, error) {
	hashes := make([]string, len(packages))
	var hashing errgroup.Group
	for i, pkg := range packages {
		hashing.Go(func() (err error) {
			if hashes[i], err = treesum.Sum(pkg.Dir, memoDir); err != nil {
				return fmt.Errorf("%s %s cannot be verified: %w", pkg.Source, pkg.Version, err)
			}
			if !slices.Contains(pkg.Hashes, hashes[i]) {
				return fmt.Errorf("%s %s matches no checksum in %s", pkg.Source, pkg.Version, lockfile.Name)
			}
			return nil
		})
	}
	return hashes, hashing.Wait()
}
