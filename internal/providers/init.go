package providers

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfwrap/tfwrap/internal/atomicfile"
	"github.com/tfwrap/tfwrap/internal/disk"
	"github.com/tfwrap/tfwrap/internal/environ"
	"github.com/tfwrap/tfwrap/internal/lockfile"
)

const (
	reattachVariable = "TF_REATTACH_PROVIDERS"
	// oldestCLI is the oldest release with which the lock files have been compared.
	oldestCLI = "1.3.0"
)

// Init surrounds a real init, which run starts. It fetches the providers first, and tells the CLI that
// they are not its to manage: so the CLI neither looks for them nor hashes them, and does all else as
// ever, with the user's own configuration. If that succeeds, Init links and locks the providers.
// Whatever it is not sure of, it leaves to the CLI.
func (i Installer) Init(ctx context.Context, p Project, run func(env environ.Env) (exitCode int)) (int, error) {
	s := i.open(p)
	env, before, choices, err := s.prepare(ctx)
	if err != nil {
		return 1, err
	}
	s.unlinkOthers(ctx, choices, before)
	if code := run(env); code != 0 {
		return code, nil
	}
	if err := s.finish(choices, before); err != nil {
		return 1, disk.Explain(err)
	}
	return 0, nil
}

func (s *session) prepare(ctx context.Context) (env environ.Env, locks *lockfile.File, choices []choice, err error) {
	env = s.Env
	locks, doubt := s.readLocks()
	if doubt == nil {
		doubt = s.admit()
	}
	var required map[string][]string
	if doubt == nil {
		var gotModules bool
		if required, gotModules, doubt = s.requirements(ctx); gotModules && s.Inv.Bool("upgrade") {
			env = env.With("TF_CLI_ARGS_init", strings.TrimSpace(env.Get("TF_CLI_ARGS_init")+" -get=false"))
		}
	}
	if doubt != nil {
		s.say("the providers are left to %s: %v", s.CLI.Name, doubt)
	} else if required != nil {
		choices, err = s.chooseAll(ctx, required, locks)
	}
	if s.isSince(oldestCLI) {
		// What is left to the CLI gets a private copy, since a shared cache breaks parallel runs.
		env = env.Without("TF_PLUGIN_CACHE_DIR")
	}
	if len(choices) > 0 {
		env = env.With(reattachVariable, s.unmanaged(choices))
	}
	return env, locks, choices, errors.Join(err, context.Cause(ctx))
}

// readLocks returns an empty file if there is none, or none that can be read.
func (s *session) readLocks() (*lockfile.File, error) {
	locks, err := lockfile.Read(s.Dir)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	if locks == nil {
		locks = &lockfile.File{}
	}
	if locks.Doubt != "" {
		err = errors.New(locks.Doubt)
	}
	return locks, err
}

// admit returns why this init is not one whose providers tfwrap can supply.
func (s *session) admit() error {
	_, fromModule := s.Inv.Value("from-module")
	switch {
	case !s.isSince(oldestCLI):
		return errors.New("it is older than " + oldestCLI)
	case fromModule || len(s.Inv.Operands) > 0:
		return errors.New("the configuration is not in this directory yet")
	case s.isReadOnly() && s.Inv.Bool("upgrade"):
		return errors.New("an upgrade needs a lock file that can be written")
	case s.Env.Get(reattachVariable) != "":
		return errors.New(reattachVariable + " is set")
	}
	finder, err := s.finder()
	if err == nil && len(finder.Config.DevOverrides()) > 0 {
		return errors.New("the CLI configuration has dev_overrides")
	}
	return err
}

// unmanaged is the value of TF_REATTACH_PROVIDERS. Init starts no provider, so nothing listens.
func (s *session) unmanaged(choices []choice) string {
	type address struct{ Network, String string }
	type reattach struct {
		Protocol             string
		ProtocolVersion, Pid int
		Test                 bool
		Addr                 address
	}
	all := map[string]reattach{}
	for _, c := range choices {
		all[c.Source] = reattach{"grpc", 5, os.Getpid(), true, address{"unix", filepath.Join(s.RunDir, "unused")}}
	}
	text, _ := json.Marshal(all) // strings and numbers cannot fail
	return string(text)
}

// finish links the providers before it locks them. If it is killed half-way, the lock file is as the
// CLI left it, and the next init does the rest.
func (s *session) finish(choices []choice, before *lockfile.File) error {
	locks, err := s.readLocks()
	if err != nil && len(choices) > 0 {
		return err
	}
	for _, c := range choices {
		if _, needed := locks.Find(c.Source); !needed && !c.configured {
			continue
		}
		if c.dir != "" {
			if err := link(c.dir, linkPath(s.DataDir, c.Provider)); err != nil {
				return fmt.Errorf("install provider %s: %w", c.Source, err)
			}
			s.say("%s %s is linked from %s", c.Source, c.Version, s.whence(c.dir))
		}
		locks.Set(c.Provider)
	}
	if len(choices) > 0 {
		if err := s.saveLocks(locks, before); err != nil {
			return err
		}
	}
	for _, locked := range locks.Providers { // the CLI may have chosen some
		if err := s.permit(locked); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) whence(dir string) string {
	if s.Store.Holds(dir) {
		return "the store"
	}
	return "its mirror"
}

// saveLocks writes when the CLI would: for a change of providers, versions or hashes, and not for
// one of constraints alone.
func (s *session) saveLocks(locks, before *lockfile.File) error {
	changed := len(locks.Providers) != len(before.Providers) || slices.ContainsFunc(locks.Providers, func(now lockfile.Provider) bool {
		was, _ := before.Find(now.Source)
		return was.Version != now.Version || !slices.Equal(lockfile.Sorted(was.Hashes), lockfile.Sorted(now.Hashes))
	})
	switch {
	case !changed:
		return nil
	case s.isReadOnly():
		s.say("%s lacks checksums for %s, and is not updated because it is read-only", lockfile.Name, thisPlatform)
		return nil
	}
	s.say("%s is updated: review it, and commit it", lockfile.Name)
	return s.writeLocks(locks)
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
