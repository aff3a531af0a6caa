package providers

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfwrap/tfwrap/internal/sys/atomicfile"
	"github.com/tfwrap/tfwrap/internal/sys/disk"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/cliconfig"
	"github.com/tfwrap/tfwrap/internal/terraform/datadir"
	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
)

// oldestCLI is the oldest release with which the lock files have been compared.
const oldestCLI = "1.3.0"

// knownFlags are those of init that change nothing about providers, or whose effect is taken into account.
var knownFlags = []string{
	"backend", "backend-config", "cloud", "compact-warnings", "consolidate-errors", "consolidate-warnings",
	"force-copy", "get", "ignore-remote-version", "input", "json", "lock", "lock-timeout", "lockfile",
	"migrate-state", "no-color", "plugin-dir", "reconfigure", "test-directory", "upgrade", "var", "var-file",
}

// initPlan is what has been decided before the CLI starts.
type initPlan struct {
	env    environ.Env
	before *lockfile.File
	// choices are the providers that tfwrap supplies, and partial says that the CLI has others to install.
	choices []choice
	partial bool
}

// Init surrounds a real init, which run starts. It fetches the providers first, and tells the CLI that
// they are not its to manage: so the CLI neither looks for them nor hashes them, and does all else as
// ever, with the user's own configuration. If that succeeds, Init installs and locks the providers.
// Whatever it is not sure of, it leaves to the CLI. When ctx ends it returns ctx's cause within a moment,
// unless it is waiting for run.
func (i Installer) Init(ctx context.Context, p Project, run func(env environ.Env) (exitCode int)) error {
	s := i.open(p)
	plan, err := s.prepare(ctx)
	if err != nil {
		return err
	}
	defer s.lockCaches(ctx, plan)()
	if err := s.cancellable(ctx, func() error { return s.setUp(ctx, plan) }); err != nil {
		return disk.Explain(err)
	}
	if run(plan.env) != 0 {
		s.clearOwnCache()
		return nil
	}
	return disk.Explain(s.cancellable(ctx, func() error { return s.finish(ctx, plan) }))
}

func (s *session) prepare(ctx context.Context) (*initPlan, error) {
	locks, doubt := s.readLocks()
	plan := &initPlan{env: s.Env, before: locks}
	if doubt == nil {
		doubt = s.admit()
	}
	var required map[string][]string
	if doubt == nil {
		var gotModules bool
		if required, gotModules, doubt = s.requirements(ctx); gotModules && s.Inv.Bool("upgrade") {
			plan.env = plan.env.With("TF_CLI_ARGS_init", strings.TrimSpace(s.Env.Get("TF_CLI_ARGS_init")+" -get=false"))
		}
	}
	if plan.partial = doubt != nil; plan.partial && ctx.Err() == nil {
		if err := s.permitStateStore(locks); err != nil {
			return nil, err
		}
		s.say("the providers are left to %s: %v", s.CLI.Name, doubt)
	}
	if required == nil {
		return plan, context.Cause(ctx)
	}
	return plan, s.cancellable(ctx, func() error {
		choices, err := s.chooseAll(ctx, required, locks)
		if err != nil {
			return err
		}
		if s.Output != nil {
			s.letCLIWarn(choices, locks)
		}
		for _, c := range choices {
			switch {
			case c.role != left:
				plan.choices = append(plan.choices, c)
			case c.configured:
				s.say("left to %s: %v", s.CLI.Name, c.doubt)
			}
		}
		plan.partial = len(plan.choices) < len(choices)
		return nil
	})
}

// setUp makes the project ready for the CLI, and completes its environment.
func (s *session) setUp(ctx context.Context, plan *initPlan) error {
	s.clearOwnCache()
	s.unshare(ctx, plan)
	listeners := map[string]terraform.Listener{}
	for _, c := range plan.choices {
		var err error
		switch c.role {
		case unmanaged:
			// Init starts no provider, so nothing has to listen there.
			listeners[c.Source] = terraform.Listener{Protocol: 5, Socket: filepath.Join(s.RunDir, "unused")}
		case preinstalled:
			err = s.install(ctx, c.Provider, c.pkg)
		case cached:
			err = s.place(ctx, c.pkg, datadir.PackagePath(s.ownCache(), c.Provider))
			plan.env = plan.env.With(cliconfig.PluginCacheVariable, s.ownCache()).With(cliconfig.MayBreakVariable, "1")
		}
		if err != nil {
			return fmt.Errorf("install provider %s: %w", c.Source, err)
		}
	}
	if len(listeners) > 0 {
		plan.env = plan.env.With(terraform.ReattachVariable, terraform.Reattach(listeners))
	}
	return nil
}

// readLocks returns an empty file if there is none, or none that can be read.
func (s *session) readLocks() (*lockfile.File, error) {
	locks, err := lockfile.Read(s.Dir)
	if locks.Doubt != "" {
		err = errors.New(locks.Doubt)
	}
	return locks, err
}

// admit returns why this init is not one whose providers tfwrap can supply.
func (s *session) admit() error {
	_, fromModule := s.Inv.Value("from-module")
	switch {
	case !s.cliAtLeast(oldestCLI):
		return errors.New("it is older than " + oldestCLI)
	case s.CLI.TooNew():
		return errors.New("it is newer than any that tfwrap was tested with")
	case datadir.StoresState(s.DataDir):
		return errors.New("a provider stores the state")
	case fromModule || len(s.Inv.Operands) > 0:
		return errors.New("the configuration is not in this directory yet")
	case s.isReadOnly() && s.Inv.Bool("upgrade"):
		return errors.New("an upgrade needs a lock file that can be written")
	case s.Env.Get(terraform.ReattachVariable) != "":
		return errors.New(terraform.ReattachVariable + " is set")
	}
	for _, flag := range s.Inv.Flags {
		if !slices.Contains(knownFlags, flag.Name) {
			return fmt.Errorf("tfwrap does not know what -%s does to them", flag.Name)
		}
	}
	finder, err := s.finder()
	if err == nil && len(finder.Config.DevOverrides()) > 0 {
		return errors.New("the CLI configuration has dev_overrides")
	}
	return err
}

// finish installs the providers before it locks them. If it is killed half-way, the lock file is as the
// CLI left it, and the next init does the rest.
func (s *session) finish(ctx context.Context, plan *initPlan) error {
	locks, err := s.readLocks()
	if err != nil && len(plan.choices) > 0 {
		return err
	}
	byCLI := &lockfile.File{Providers: locks.Providers}
	for _, c := range plan.choices {
		locked, needed := locks.Find(c.Source)
		if !needed && !c.configured || c.role != unmanaged && locked.Version != c.Version {
			continue // the CLI has dropped it, or has found a release that is newer still
		}
		if err := s.install(ctx, c.Provider, c.pkg); err != nil {
			return fmt.Errorf("install provider %s: %w", c.Source, err)
		}
		if c.pkg.dir != "" {
			s.announce(c)
		}
		locks.Set(c.Provider)
	}
	if len(plan.choices) > 0 && ctx.Err() == nil {
		if err := s.saveLocks(locks, byCLI, plan.before); err != nil {
			return err
		}
	}
	if err := s.permitAll(locks); err != nil { // the CLI may have chosen some
		return err
	}
	for _, locked := range locks.Providers {
		s.adopt(ctx, locked)
	}
	if len(s.linksIntoOwnCache()) == 0 {
		s.clearOwnCache()
	}
	return nil
}

// saveLocks writes when the CLI would: for a change of providers, versions or hashes, and not for
// one of constraints alone. byCLI is the file as the CLI has left it.
func (s *session) saveLocks(locks, byCLI, before *lockfile.File) error {
	switch {
	case isSameLocks(locks, before), !isSameLocks(byCLI, before) && slices.Equal(locks.Format(""), byCLI.Format("")):
		return nil
	case s.isReadOnly():
		s.say("%s lacks checksums for %s, and is not updated because it is read-only", lockfile.Name, terraform.Platform)
		return nil
	}
	if err := s.writeLocks(locks); err != nil {
		return err
	}
	if isSameLocks(byCLI, before) { // otherwise the CLI has said so
		s.announceLockFile(len(before.Providers) == 0)
	}
	return nil
}

func isSameLocks(a, b *lockfile.File) bool {
	return len(a.Providers) == len(b.Providers) && !slices.ContainsFunc(a.Providers, func(one lockfile.Provider) bool {
		other, _ := b.Find(one.Source)
		return !isSameEntry(one, other)
	})
}

func (s *session) writeLocks(locks *lockfile.File) (err error) {
	text := locks.Format(s.CLI.Name)
	if locks.Doubt != "" {
		if text, err = locks.Amended(); err != nil {
			return err
		}
	}
	return atomicfile.WriteDurable(filepath.Join(s.Dir, lockfile.Name), text, 0o644)
}
