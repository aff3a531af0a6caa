package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/proc"
	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
	"github.com/tfwrap/tfwrap/internal/test/faulty"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

// oneHostedRead is a project that tfwrap has yet to initialise.
func oneHostedRead(t *testing.T) (*testenv.Sandbox, *faulty.Control) {
	t.Helper()
	t.Parallel()
	s := testenv.New(t, testenv.Terraform)
	provider := faulty.Use(s)
	s.Write("main.tf", faulty.Require+`
provider "faulty" {
  account  = "acme"
  password = "password-27182818"
}
data "faulty_echo" "x" { name = "x" }
output "x" { value = data.faulty_echo.x.account }
`)
	return s, provider
}

func wantHostedFinding(s *testenv.Sandbox, cause report.Cause, severity report.Severity, crashes, restarts int) {
	s.T.Helper()
	r := wantMode(s, report.Hosted)
	if len(r.Findings) == 0 || r.Findings[0].Cause != cause || r.Findings[0].Severity != severity {
		s.T.Errorf("want a %s of %s first, got %+v", severity, cause, r.Findings)
	}
	if len(r.Providers) != 1 || r.Providers[0].Crashes != crashes || r.Providers[0].Restarts != restarts {
		s.T.Errorf("want %d crashes and %d restarts, got %+v", crashes, restarts, r.Providers)
	}
}

func TestAHostedPlanThatRecoveredSucceedsWithAWarning(t *testing.T) {
	s, provider := oneHostedRead(t)
	provider.Once("Read x", faulty.Panic)
	plan := s.Tfwrap("plan", "-no-color").Want(0)
	testenv.Contains(t, plan.Stdout, `x = "acme"`)
	testenv.Contains(t, plan.Stderr, "provider-panic")
	wantHostedFinding(s, report.ProviderPanic, report.Warning, 1, 1)
	// The init before it was not hosted, or it would have locked and installed nothing.
	testenv.Contains(t, s.Read(lockfile.Name), faulty.Source, "h1:")
	s.Bare("plan").Want(0)
}

func TestAHostedPlanThatCrashesTwiceShowsTheStack(t *testing.T) {
	s, provider := oneHostedRead(t)
	provider.Always("Read x", faulty.Panic)
	testenv.Contains(t, s.Tfwrap("plan", "-no-color").Want(1).Stderr, "Plugin did not respond", "panic: faulty: Read x", "main.suffer(")
	wantHostedFinding(s, report.ProviderPanic, report.Error, 2, 1)
	if reads := provider.Count("Read x"); reads != 2 {
		t.Errorf("the data source was read %d times", reads)
	}
}

func TestAProviderThatWillNotStartIsLeftToTerraform(t *testing.T) {
	s, provider := oneHostedRead(t)
	s.Bare("init").Want(0)
	// The second time its protocol is remembered, and Terraform is running when the start fails.
	for range 2 {
		provider.Once(faulty.Start, faulty.Exit)
		wantSameResult(t, "plan", s.Tfwrap("plan", "-no-color"), s.Bare("plan", "-no-color").Want(0))
		testenv.Contains(t, wantMode(s, report.Direct).ModeReason, "did not start")
		s.Tfwrap("plan").Want(0)
		wantMode(s, report.Hosted)
	}
}

func TestAWrongChecksumFailsAsItDoesBare(t *testing.T) {
	s, provider := oneHostedRead(t)
	s.Tfwrap("plan").Want(0)
	provider.Reset()
	s.Write(lockfile.Name, regexp.MustCompile(`h1:.{4}`).ReplaceAllString(s.Read(lockfile.Name), "h1:AAAA"))
	wantSameResult(t, "plan", s.Tfwrap("plan", "-no-color"), s.Bare("plan", "-no-color").Want(1))
	testenv.Contains(t, wantMode(s, report.Direct).ModeReason, "matches no checksum")
	if starts := provider.Count(faulty.Start); starts != 0 {
		t.Errorf("the provider was started %d times", starts)
	}
}

func TestTheUsersLogHasTheProvidersLines(t *testing.T) {
	s, provider := oneHostedRead(t)
	s.Setenv("TF_LOG", "trace")
	s.Setenv("TF_LOG_PATH", filepath.Join(s.Dir, "terraform.log"))
	provider.Once("Read x", faulty.Print)
	s.Tfwrap("plan").Want(0)
	testenv.Contains(t, s.Read("terraform.log"), "tf_rpc=ReadDataSource", "faulty: printed at Read x")
	testenv.Contains(t, wantMode(s, report.Direct).ModeReason, "TF_LOG")
}

func TestHostedProvidersAndThePlanEndWithTfwrap(t *testing.T) {
	s, provider := oneHostedRead(t)
	provider.Always("Read x", faulty.Hang)
	cmd := s.Command(testenv.Tfwrap(t), "plan")
	testenv.Must(t, cmd.Start())
	provider.Await("Read x")
	var children []proc.ID
	for _, pid := range proc.Children(cmd.Process.Pid) {
		id, err := proc.Identify(pid)
		testenv.Must(t, err)
		children = append(children, id)
	}
	if len(hostedProcesses(cmd.Process.Pid)) != 1 {
		t.Errorf("tfwrap's children are %v", children)
	}
	testenv.Must(t, cmd.Process.Kill())
	_ = cmd.Wait()
	for _, child := range children {
		testenv.Eventually(t, "a child to end", func() bool { return !child.Alive() })
	}
	provider.Heal("Read x")
	s.Tfwrap("plan").Want(0) // the state is not left locked
}

func TestAnInterruptStopsAHostedProvider(t *testing.T) {
	s, provider := oneHostedRead(t)
	provider.Always("Read x", faulty.Hang)
	var output strings.Builder
	cmd := s.Command(testenv.Tfwrap(t), "plan", "-no-color")
	cmd.Stdout, cmd.Stderr = &output, &output
	testenv.Must(t, cmd.Start())
	reader := provider.Await("Read x")
	testenv.Must(t, cmd.Process.Signal(os.Interrupt))
	if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 1 || provider.Await(faulty.Stop) != reader {
		t.Errorf("%s, after Stop reached %v:\n%s", cmd.ProcessState, provider.PIDs(faulty.Stop), &output)
	}
	wantHostedFinding(s, report.ProcessKilled, report.Error, 0, 0)
}
