package wrapper

import (
	"context"
	"strings"
	"testing"

	"github.com/tfwrap/tfwrap/internal/explain"
	"github.com/tfwrap/tfwrap/internal/record/outcome"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
	"github.com/tfwrap/tfwrap/internal/test/faulty"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

func TestRunNeedsNothingOfTheCallingProcess(t *testing.T) {
	s := testenv.New(t, testenv.Terraform, testenv.Null)
	s.Write("main.tf", `resource "null_resource" "x" {}`)
	var stdout strings.Builder
	code := Run(t.Context(), Options{
		Args: []string{"apply"}, Env: s.Env, Dir: s.Dir, Stdin: strings.NewReader("yes\n"), Stdout: &stdout,
	})
	if code != 0 || !strings.Contains(stdout.String(), "1 added") {
		t.Errorf("exit code %d:\n%s", code, &stdout)
	}
}

func TestTheEndOfTheContextIsOneInterrupt(t *testing.T) {
	s := testenv.New(t, testenv.Terraform)
	provider := faulty.Use(s)
	s.Write("main.tf", faulty.Require+`resource "faulty_thing" "x" { name = "x" }`)
	provider.Always("Create x", faulty.Hang)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var output strings.Builder
	code := make(chan int)
	go func() {
		code <- Run(ctx, Options{Args: []string{"apply", "-auto-approve"}, Env: s.Env, Dir: s.Dir, Stdout: &output, Stderr: &output})
	}()
	provider.Await("Create x")
	cancel()
	if got := <-code; got != 1 {
		t.Errorf("exit code %d", got)
	}
	testenv.Contains(t, output.String(), "Interrupt received")
	testenv.Lacks(t, output.String(), "Two interrupts")
}

func TestAPanicInDiagnosisLeavesTerraformsResult(t *testing.T) {
	s := testenv.New(t, testenv.Terraform)
	s.Write("main.tf", `output "x" { value = var.missing }`)
	bare := s.Bare("plan").Want(1)

	var stdout, stderr strings.Builder
	r := newRun(Options{Args: []string{"plan"}, Env: s.Env, Dir: s.Dir, Stdout: &stdout, Stderr: &stderr}, args.Parse)
	r.explain = func(context.Context, explain.Input) outcome.Explanation { panic("a bug") }
	if code := r.main(t.Context()); code != bare.Code || stdout.String() != bare.Stdout {
		t.Errorf("exit code %d, stdout %q", code, &stdout)
	}
	testenv.Contains(t, stderr.String(), bare.Stderr, "does not affect Terraform's result: a bug")
	if findings := s.Report().Findings; len(findings) != 1 || findings[0].Cause != report.Unknown {
		t.Errorf("findings: %+v", findings)
	}
}
