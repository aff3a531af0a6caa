package e2e

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/test/faulty"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

// TestScript runs the scripts of testdata/script, each in a sandbox of its own. A script starts in
// $WORK, which holds its files. $BIN is the only directory on PATH, and has tfwrap and Terraform.
// $TERRAFORM, $TERRAFORM_157 and $TOFU are the real programs.
func TestScript(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{Dir: "testdata/script", Setup: setUpScript, Cmds: scriptCommands(), RequireUniqueNames: true})
}

// script is a script's sandbox, and what its commands have set up there.
type script struct {
	*testenv.Sandbox
	ts       *testscript.TestScript
	provider *faulty.Control
	commands func() string
}

type scriptKey struct{}

func setUpScript(env *testscript.Env) error {
	t := env.T().(testing.TB)
	s := testenv.New(t, testenv.Terraform)
	testenv.Must(t, os.Symlink(testenv.Tfwrap(t), filepath.Join(s.Bin, "tfwrap")))
	testenv.Must(t, os.Remove(env.Getenv("TMPDIR"))) // the sandbox has its own, outside the project
	env.Cd, env.Values[scriptKey{}] = s.Dir, &script{Sandbox: s}
	env.Vars = append([]string{
		"WORK=" + s.Dir, "BIN=" + s.Bin, "TERRAFORM=" + testenv.Terraform.Path(t),
		"TERRAFORM_157=" + testenv.Terraform157.Path(t), "TOFU=" + testenv.Tofu.Path(t),
	}, s.Env...)
	return os.CopyFS(s.Dir, os.DirFS(env.WorkDir))
}

// scriptCommands returns the commands that scripts have besides those of testscript.
func scriptCommands() map[string]func(*testscript.TestScript, bool, []string) {
	commands := map[string]func(*testscript.TestScript, bool, []string){}
	for name, command := range map[string]func(*script, []string){
		"exits":     (*script).exits,
		"write":     (*script).write,
		"lastrun":   (*script).lastRun,
		"reports":   (*script).reports,
		"use":       (*script).use,
		"policy":    (*script).policy,
		"finding":   (*script).finding,
		"fault":     (*script).fault,
		"reached":   (*script).reached,
		"spy":       (*script).spy,
		"ran":       (*script).ran,
		"atlantis":  (*script).atlantis,
		"project":   (*script).project,
		"comment":   (*script).comment,
		"step":      (*script).step,
		"ownstates": (*script).ownStates,
	} {
		commands[name] = func(ts *testscript.TestScript, negated bool, args []string) {
			if negated {
				ts.Fatalf("unsupported: ! %s", name)
			}
			s := ts.Value(scriptKey{}).(*script)
			s.ts = ts
			before := slices.Clone(s.Env)
			if command(s, args); s.T.Failed() {
				ts.Fatalf("%s failed", name)
			}
			for _, entry := range s.Env {
				if key, value, _ := strings.Cut(entry, "="); !slices.Contains(before, entry) {
					ts.Setenv(key, value)
				}
			}
		}
	}
	return commands
}

// `exits CODE PROGRAM ARG...` is exec for a program that must end with exactly this code.
func (s *script) exits(args []string) {
	code := 0
	err := s.ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	s.ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		s.ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// `write FILE LINE...` writes a file, with no newline at its end. A shell script is made executable.
func (s *script) write(args []string) { s.Write(s.ts.MkAbs(args[0]), strings.Join(args[1:], "\n")) }

// `lastrun VARIABLE` sets a variable to the ID of the last run.
func (s *script) lastRun(args []string) { s.ts.Setenv(args[0], s.Report().ID) }

// `reports FILE...` checks that stdout is a JSON list of the reports in these files.
func (s *script) reports(files []string) {
	var got []report.Report
	s.ts.Check(json.Unmarshal([]byte(s.ts.ReadFile("stdout")), &got))
	want := make([]report.Report, len(files))
	for i, file := range files {
		s.ts.Check(json.Unmarshal([]byte(s.ts.ReadFile(file)), &want[i]))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		s.ts.Fatalf("%s", diff)
	}
}

// `use NAME...` makes providers available, and "tofu" puts OpenTofu in Terraform's place.
func (s *script) use(args []string) {
	mirrors := []string{s.Env.Get("HOME")} // an empty mirror, as in a new sandbox
	for _, provider := range []testenv.Provider{testenv.Null, testenv.Random, testenv.External} {
		if slices.Contains(args, provider.Type) {
			mirrors = append(mirrors, provider.Mirror(s.T))
		}
	}
	s.UseMirrors(mirrors...)
	if slices.Contains(args, "faulty") { // which takes the place of the others
		s.provider = faulty.Use(s.Sandbox)
	}
	if slices.Contains(args, "tofu") {
		s.ts.Check(os.Remove(filepath.Join(s.Bin, s.CLI.Name)))
		s.CLI = testenv.Tofu
		s.Link(s.CLI.Path(s.T))
	}
}

// `policy LINE...` gives the operator's file a policy block with these lines.
func (s *script) policy(args []string) { withPolicy(s.Sandbox, strings.Join(args, "\n")) }

// `finding CAUSE TEXT...` checks the first finding of the last run.
func (s *script) finding(args []string) {
	wantFirstFinding(s.Sandbox, report.Cause(args[0]), args[1:]...)
}

// `fault once|always POINT FAULT` makes the faulty provider fail.
func (s *script) fault(args []string) {
	inject := map[string]func(string, faulty.Fault){"once": s.provider.Once, "always": s.provider.Always}
	inject[args[0]](args[1], faulty.Fault(args[2]))
}

// `reached POINT COUNT` checks how often the faulty provider has reached a point.
func (s *script) reached(args []string) {
	if count := s.provider.Count(args[0]); strconv.Itoa(count) != args[1] {
		s.ts.Fatalf("reached %d times", count)
	}
}

// `spy` notes each later command of the CLI in $WORK/../commands.
func (s *script) spy([]string) { s.commands = spyOnCLI(s.Sandbox) }

// `ran COMMAND...` checks the commands that the spy has noted, and forgets them.
func (s *script) ran(args []string) {
	if got := s.commands(); got != strings.Join(args, "; ") {
		s.ts.Fatalf("the CLI ran: %s", got)
	}
}

// `atlantis WORKSPACE` copies the project into a clone of Atlantis, goes there, and sets the
// variables of a run step.
func (s *script) atlantis(args []string) {
	project := os.DirFS(s.Dir)
	asStep(s.Sandbox, args[0])
	s.ts.Check(os.CopyFS(s.Dir, project))
	s.ts.Check(s.ts.Chdir(s.Dir))
	s.ts.Check(syscall.Mkfifo(filepath.Join(s.Bin, "../stdin"), 0o600))
}

// `project NAME` makes later steps those of a named project, and NAME the value of var.name.
func (s *script) project(args []string) {
	s.Setenv("PROJECT_NAME", args[0])
	s.Setenv("PLANFILE", s.Path(args[0]+"-default.tfplan"))
	s.Setenv("TF_VAR_name", args[0])
}

// `comment ARG...` sets COMMENT_ARGS as Atlantis does, with a backslash before each character.
func (s *script) comment(args []string) {
	for i, arg := range args {
		args[i] = `\` + strings.Join(strings.Split(arg, ""), `\`)
	}
	s.ts.Setenv("COMMENT_ARGS", strings.Join(args, ","))
}

// `step CODE tfwrap ARG...` is exits with a stdin that never ends, and wants everything on stdout.
func (s *script) step(args []string) {
	s.exits(append([]string{args[0], "sh", "-c", `exec "$@" <>"$BIN/../stdin"`, "sh"}, args[1:]...))
	if s.ts.ReadFile("stderr") != "" {
		s.ts.Fatalf("a step wrote to stderr")
	}
}

// `ownstates` checks that staging.tfstate and prod.tfstate each hold their own resource alone.
func (s *script) ownStates([]string) { wantOwnStates(s.T, s.Sandbox) }
