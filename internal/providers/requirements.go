package providers

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tfwrap/tfwrap/internal/tfargs"
	"github.com/tfwrap/tfwrap/internal/tfcli"
	"github.com/tfwrap/tfwrap/internal/tfmodule"
)

// getGrace is how long an interrupted `get` has to end by itself.
const getGrace = 10 * time.Second

// requirements returns the version constraints of the whole configuration, by provider. Modules from
// elsewhere have some too, so it has the CLI fetch those first, and then says that it did.
func (s *session) requirements(ctx context.Context) (required map[string][]string, gotModules bool, err error) {
	if file := s.testWithRequirements(); file != "" {
		return nil, false, fmt.Errorf("%s may have requirements of its own", file)
	}
	module := s.loadModule()
	_, getGiven := s.Inv.Value("get")
	outdated := func(call tfmodule.Call) bool { return isRemote(call) && (!call.Installed || s.Inv.Bool("upgrade")) }
	if (!getGiven || s.Inv.Bool("get")) && len(module.Faults) == 0 && slices.ContainsFunc(module.Calls, outdated) {
		if err := s.getModules(ctx); err != nil {
			return nil, false, err
		}
		module, gotModules = s.loadModule(), true
	}
	if len(module.Faults) > 0 {
		return nil, gotModules, errors.New(module.Faults[0].Place + " cannot be read")
	}
	if module.Doubt != "" {
		return nil, gotModules, errors.New(module.Doubt)
	}
	for _, call := range module.Calls {
		if isRemote(call) && !call.Installed {
			return nil, gotModules, errors.New("module " + call.Key + " is not installed")
		}
	}
	if module.Empty {
		return nil, gotModules, nil
	}
	required = map[string][]string{}
	for _, need := range module.Providers {
		source := need.Address(s.CLI.DefaultRegistry())
		required[source] = append(required[source], need.Constraints...)
	}
	return required, gotModules, nil
}

func (s *session) loadModule() *tfmodule.Module {
	return tfmodule.Load(tfmodule.Options{Dir: s.Dir, DataDir: s.DataDir, Env: s.Env, Inv: s.Inv, Tofu: s.CLI.Name == tfcli.Tofu})
}

func isRemote(call tfmodule.Call) bool {
	return !strings.HasPrefix(call.Source, "./") && !strings.HasPrefix(call.Source, "../")
}

// getModules runs the first step of init by itself. If it fails, init will try again and say why.
func (s *session) getModules(ctx context.Context) error {
	var args []string
	if s.Inv.Chdir != "" {
		args = append(args, "-chdir="+s.Inv.Chdir)
	}
	args = append(args, "get", "-no-color")
	if s.Inv.Bool("upgrade") {
		args = append(args, "-update")
	}
	oneShot := s.Inv.OneShotFiles(s.Dir)
	for _, flag := range s.Inv.Flags {
		if flag.Name == "var-file" && slices.Contains(oneShot, flag.Value) {
			return errors.New(flag.Value + " can be read only once")
		}
		if flag.Name == "var" || flag.Name == "var-file" || flag.Name == "test-directory" {
			args = append(args, "-"+flag.Name+"="+flag.Value)
		}
	}
	get := exec.CommandContext(ctx, s.CLI.Path, args...)
	get.Dir, get.Env = s.Cwd, s.Env.Without("TF_CLI_ARGS", "TF_CLI_ARGS_get")
	get.Cancel, get.WaitDelay = func() error { return get.Process.Signal(os.Interrupt) }, getGrace
	if err := get.Run(); err != nil {
		return fmt.Errorf("the modules could not be fetched first (%s get: %w)", s.CLI.Name, err)
	}
	return nil
}

// testWithRequirements returns a test file that calls a module or sets a version, or "". Init counts
// the requirements of those, which tfmodule does not read.
func (s *session) testWithRequirements() string {
	testDir, given := s.Inv.Value("test-directory")
	if !given {
		testDir = "tests"
	}
	for _, dir := range []string{s.Dir, tfargs.Resolve(s.Dir, testDir)} {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if !strings.Contains(entry.Name(), ".tftest.") && !strings.Contains(entry.Name(), ".tofutest.") {
				continue
			}
			text, err := tfmodule.ReadFile(filepath.Join(dir, entry.Name()))
			if err != nil || regexp.MustCompile(`\b(module|version)"?\s*(/\*|[{:]|=[^=])`).Match(text) {
				return entry.Name()
			}
		}
	}
	return ""
}
