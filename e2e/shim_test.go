package e2e

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/test/faulty"
	"github.com/tfwrap/tfwrap/internal/test/standin/releases"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

// installShim puts a shim first on PATH, and returns the function that runs one of its names.
func installShim(s *testenv.Sandbox, dir string, flags ...string) func(name string, args ...string) testenv.Result {
	s.T.Helper()
	dir = s.Path(dir)
	s.Tfwrap(append([]string{"shim", dir}, flags...)...).Want(0)
	s.Env = s.Env.PrependPath(dir)
	return func(name string, args ...string) testenv.Result {
		s.T.Helper()
		return testenv.Run(s.T, s.Command(filepath.Join(dir, name), args...))
	}
}

func TestTheShimAddsNothingOfItsOwn(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform, testenv.Null)
	commands := spyOnCLI(s)
	s.Write("main.tf", `resource "null_resource" "x" {}`)
	installShim(s, "../other shim") // which the first must not mistake for Terraform
	shim := installShim(s, "../shim")

	testenv.Contains(t, shim("terraform", "plan").Want(1).Stderr, "tfwrap: ")
	shim("terraform", "init").Want(0)
	shim("terraform", "plan", "-out", "saved").Want(0)
	if mode := s.Report().Mode; mode != report.Hosted {
		t.Errorf("the plan was %s: %s", mode, s.Report().ModeReason)
	}
	wantCommands(t, commands(), "plan; init; plan -out saved")

	for _, args := range [][]string{{"version"}, {"show", "-json", "saved"}, {"workspace", "show"}, {"workspace", "select", "new"}} {
		bare, wrapped := s.Bare(args...), shim("terraform", args...)
		if wrapped.Code != bare.Code || wrapped.Stdout != bare.Stdout || wrapped.Stderr != bare.Stderr {
			t.Errorf("%v gave %+v, want %+v", args, wrapped, bare)
		}
	}
}

func journalledRuns(s *testenv.Sandbox) int {
	s.T.Helper()
	var runs []json.RawMessage
	testenv.Must(s.T, json.Unmarshal([]byte(s.Tfwrap("runs", "--json").Want(0).Stdout), &runs))
	return len(runs)
}

func TestTerragruntsCallsJoinOneRun(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform)
	provider := faulty.Use(s)
	s.Link(testenv.Program(t, "terragrunt-1.0.6", "terragrunt"))
	s.Write("terragrunt.hcl", `inputs = { name = "from-terragrunt" }`)
	s.Write("main.tf", faulty.Require+"variable \"name\" {}\nresource \"faulty_thing\" \"x\" { name = var.name }\n")

	plan := s.Tfwrap("exec", "--", "terragrunt", "plan", "-detailed-exitcode").Want(2)
	testenv.Contains(t, plan.Stdout, "from-terragrunt")
	if r := s.Report(); r.Failed || len(r.Findings) > 0 {
		t.Errorf("a plan with changes is no failure: %+v", r)
	}

	provider.Always("Create from-terragrunt", faulty.Panic)
	apply := s.Tfwrap("exec", "terragrunt", "apply", "-auto-approve").Want(1)
	if strings.Count(apply.Stderr, "[provider-panic]") != 1 {
		t.Errorf("want one diagnosis:\n%s", apply.Stderr)
	}
	r := s.Report()
	if r.Command != "exec" || r.Findings[0].Cause != report.ProviderPanic || r.Providers[0].Crashes != 1 || len(r.MaybeOrphaned) != 1 {
		t.Errorf("report: %+v", r)
	}
	if runs := journalledRuns(s); runs != 2 {
		t.Errorf("the journal has %d runs, want 2", runs)
	}
}

func TestAProgramNoticesThatItsReaderHasLeft(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform)
	s.Write("script", "(while echo more; do :; done); exit 7")
	const pipeline = `{ "$0" exec -- /bin/sh script; echo "returned $?" >&2; } | read -r line`
	result := testenv.Start(t, s.Command("/bin/sh", "-c", pipeline, testenv.Tfwrap(t))).Wait()
	testenv.Contains(t, result.Stdout, "returned 7")

	s.Write("script", "while echo more; do :; done")
	if got := testenv.Start(t, s.Command("/bin/sh", "-c", pipeline, testenv.Tfwrap(t))).Wait().Stdout; got != "returned 141\n" {
		t.Errorf("want the shell's code for a broken pipe and nothing else, got %q", got)
	}
}

func TestTheShimTellsAPinnedVersionWhileTheDownloadIsSlow(t *testing.T) {
	t.Parallel()
	for _, cli := range []testenv.CLI{testenv.Terraform157, testenv.Tofu} {
		t.Run(cli.String(), func(t *testing.T) {
			t.Parallel()
			s := testenv.New(t, testenv.Terraform)
			site := withReleaseSite(s, fmt.Sprintf("policy {\n  clis { deny = [\"%s < 1.5\"] }\n}\n", cli.Name))
			for _, number := range []string{cli.Version, "1.4.0"} {
				site.Publish(releases.Release{Name: cli.Name, Version: number, Flaw: releases.Stalled})
			}
			s.Write(".terraform.lock.hcl", `provider "example.com/acme/thing" { version = "3.3.0" }`)
			shim := installShim(s, "../shim", "--pin", cli.Name+"@"+cli.Version, "--pin", cli.Name+"@1.4.0")
			for _, args := range [][]string{{"version"}, {"version", "-json"}, {"--version"}} {
				bare := testenv.Run(t, s.Command(cli.Path(t), args...)).Want(0)
				if got := shim(cli.Name+cli.Version, args...).Want(0); got.Stdout != bare.Stdout || got.Stderr != "" {
					t.Errorf("%v gave %q and %q, want %q", args, got.Stdout, got.Stderr, bare.Stdout)
				}
			}
			if denied := shim(cli.Name+"1.4.0", "version").Want(1); denied.Stdout != "" {
				t.Errorf("a denied version answered %q", denied.Stdout)
			}
		})
	}
}
