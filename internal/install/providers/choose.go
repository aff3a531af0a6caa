package providers

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/apparentlymart/go-versions/versions"

	"github.com/tfwrap/tfwrap/internal/install/origin"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/datadir"
	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
)

// confirmWithin is how long an init waits for sources that it may not need.
const confirmWithin = 5 * time.Second

// choice is what an init is to do about one provider.
type choice struct {
	// Provider is its entry in the lock file afterwards, and prior the one before, if it has this version.
	lockfile.Provider
	prior lockfile.Provider
	// pkg is the package to install. Its dir is "" if the project has the right one already.
	pkg unpacked
	// configured is false for a provider that is only locked: the state may still need it.
	configured bool
	// warned says that a registry has a warning about it.
	warned bool
	role   role
	// doubt is why the provider is left to the CLI.
	doubt error
}

// role is the part that the CLI plays for a provider.
type role int

const (
	// unmanaged providers are not looked for, and not hashed.
	unmanaged role = iota
	// preinstalled ones are in the project when the CLI starts, so that it checks them but fetches nothing.
	preinstalled
	// cached ones are installed by the CLI, from a plugin cache that tfwrap has filled.
	cached
	// left ones are the CLI's alone.
	left
)

func (c *choice) leave(why error) { c.role, c.doubt = left, why }

// changes reports whether the CLI would write the lock file on this provider's account.
func (c choice) changes() bool { return !isSameEntry(c.prior, c.Provider) }

func isSameEntry(a, b lockfile.Provider) bool {
	return a.Version == b.Version && slices.Equal(lockfile.Sorted(a.Hashes), lockfile.Sorted(b.Hashes))
}

// chooseAll returns a choice for each provider that is required or locked. It changes nothing in the project.
func (s *session) chooseAll(ctx context.Context, required map[string][]string, locks *lockfile.File) ([]choice, error) {
	var choices []choice
	for _, source := range slices.Sorted(maps.Keys(required)) {
		choices = append(choices, choice{Provider: lockfile.Provider{Source: source}, configured: true})
	}
	for _, locked := range locks.Providers {
		if _, configured := required[locked.Source]; !configured {
			choices = append(choices, choice{Provider: lockfile.Provider{Source: locked.Source}})
		}
	}
	err := each(ctx, choices, func(ctx context.Context, c *choice) error {
		if err := s.choose(ctx, c, required[c.Source], locks); err != nil {
			// A provider that is locked but no longer configured is usually dropped, so its error can wait.
			if c.configured && s.isFatal(ctx, err) {
				return err
			}
			c.leave(err)
		}
		return nil
	})
	return choices, err
}

// choose makes the decisions, and the checks, that the CLI makes for one provider.
func (s *session) choose(ctx context.Context, c *choice, constraints []string, locks *lockfile.File) error {
	// The CLIs differ on whether an upgrade reaches such a provider, and OpenTofu renames Terraform's.
	if !c.configured && (s.Inv.Bool("upgrade") || s.CLI.Name == terraform.Tofu && strings.HasPrefix(c.Source, terraform.TerraformRegistry+"/")) {
		return errors.New("it is not in the configuration")
	}
	prior, how, err := s.chooseVersion(ctx, c, constraints, locks)
	if err != nil {
		return fmt.Errorf("provider %s: %w", c.Source, err)
	}
	if prior.Version == c.Version {
		c.prior, c.Hashes = prior, lockfile.Checkable(prior.Hashes)
		if s.hasAlready(ctx, c.Provider) {
			if c.Hashes = prior.Hashes; !s.tofuAtLeast("1.10.0") {
				c.Constraints = prior.Constraints
			}
			return nil
		}
	}
	if !c.configured {
		how = storeOnly
	}
	var inCache bool
	if c.pkg, inCache, err = s.fromUsersCache(ctx, c.Provider); !inCache {
		c.pkg, err = s.obtain(ctx, c.Provider, how)
	}
	if err != nil {
		return err
	}
	if isSamePlace(c.pkg.dir, datadir.InstallPath(s.DataDir, c.Provider)) {
		return fmt.Errorf("provider %s would be installed over its own mirror", c.Source)
	}
	c.Hashes = append(c.Hashes, s.recorded(c.pkg.contents, c.pkg.claims)...)
	return nil
}

// chooseVersion sets the version and the constraints. It returns the entry that the lock file has, and
// whether the servers are to be asked about the package.
func (s *session) chooseVersion(ctx context.Context, c *choice, constraints []string, locks *lockfile.File) (prior lockfile.Provider, how reach, err error) {
	constraint, err := lockfile.ParseConstraint(constraints)
	if err != nil {
		return prior, how, err
	}
	c.Constraints = constraint.String()
	prior, locked := locks.Find(c.Source)
	if !locked && s.isReadOnly() {
		return prior, how, errors.New("it is not in the lock file, which is read-only")
	}
	// OpenTofu keeps the version, but not the hashes, that Terraform locked for a provider of HashiCorp's.
	if name, ok := strings.CutPrefix(c.Source, s.CLI.DefaultRegistry()+"/hashicorp/"); ok && !locked {
		prior, locked = locks.Find(terraform.ProviderAddress(name, terraform.TerraformRegistry))
		prior.Hashes = nil
	}
	if locked && !s.Inv.Bool("upgrade") {
		version, err := origin.ParseVersion(prior.Version)
		if err != nil || !constraint.Allowed().Has(version) {
			return prior, how, fmt.Errorf("the locked version %s does not meet %q", prior.Version, c.Constraints)
		}
		c.Version = prior.Version
		how, err = s.confirm(ctx, c, version)
		return prior, how, err
	}
	if err := s.permit(c.Provider); err != nil {
		return prior, how, err
	}
	r, err := s.sources(c.Source)
	if err != nil {
		return prior, how, err
	}
	offer, err := r.chain.Offer(ctx)
	if err != nil {
		return prior, how, err
	}
	newest, err := offer.Newest(constraint.Allowed())
	if c.Version, c.warned = newest.String(), offer.Warned; s.Output != nil {
		how = preferServer
	}
	return prior, how, err
}

// confirm asks, as a bare init does, whether a locked version is still on offer, and with what warnings.
// Sources that give no answer do not fail an init that has no need of them.
func (s *session) confirm(ctx context.Context, c *choice, version versions.Version) (reach, error) {
	if s.Output == nil || s.tofuAtLeast("1.12.0") && s.inUsersCache(c.Provider) != "" {
		return preferStore, nil
	}
	r, err := s.release(c.Provider)
	if err != nil {
		return preferStore, err
	}
	noRetries := *r.finder
	noRetries.Fetch = s.Fetch.Once()
	chain, err := noRetries.Chain(r.address)
	if err != nil {
		return preferStore, err
	}
	ctx, cancel := context.WithTimeout(ctx, confirmWithin)
	defer cancel()
	offer, err := chain.Offer(ctx)
	if err != nil {
		s.say("%s %s is taken from the lock file alone: %v", c.Source, c.Version, err)
		return preferStore, nil
	}
	if _, err := offer.Newest(versions.Only(version)); err != nil {
		return preferStore, fmt.Errorf("no source offers the locked version %s", version)
	}
	c.warned = offer.Warned
	return preferServer, nil
}

func (s *session) isReadOnly() bool {
	mode, _ := s.Inv.Value("lockfile")
	return mode == "readonly"
}
