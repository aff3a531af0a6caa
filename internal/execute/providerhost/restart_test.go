package providerhost_test

import (
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/tfwrap/tfwrap/internal/execute/event"
	"github.com/tfwrap/tfwrap/internal/record/outcome"
	"github.com/tfwrap/tfwrap/internal/test/faulty"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

var readEcho = outcome.Call{Method: "ReadDataSource", ResourceType: "faulty_echo"}

func TestAPlanSurvivesADeathAtEveryStage(t *testing.T) {
	p := newProject(t, oneRead)
	for _, tc := range []struct {
		point    string
		fault    faulty.Fault
		status   string
		inFlight []outcome.Call
	}{
		{faulty.Start, faulty.Kill, "signal: killed", nil},
		{faulty.Schema, faulty.Kill, "signal: killed", []outcome.Call{{Method: "GetProviderSchema"}}},
		{faulty.Validate, faulty.Exit, "exit status 3", []outcome.Call{{Method: "ValidateProviderConfig"}}},
		{faulty.Configure, faulty.Panic, "exit status 2", []outcome.Call{{Method: "ConfigureProvider"}}},
		{"Read x", faulty.Kill, "signal: killed", []outcome.Call{readEcho}},
	} {
		p.Setenv("NOTHING_IS_REMEMBERED_FOR", tc.point)
		p.provider.Once(tc.point, tc.fault)
		r := p.plan()
		testenv.Contains(t, r.Want(0).Stdout, `x = "acme"`)
		crash := r.wantCrashes(1)[0]
		if crash.Status != tc.status || !slices.Equal(crash.InFlight, tc.inFlight) || crash.PeakRSSBytes < 1<<20 || crash.Source != faulty.Source {
			t.Errorf("%s: the crash was reported as %+v", tc.point, crash)
		}
		if starts := eventsOf[event.Started](r); len(starts) != 2 || starts[0].Restart || !starts[1].Restart {
			t.Errorf("%s: the starts were %+v", tc.point, starts)
		}
	}
}

func TestADeathWhileIdleOrWhileBeingConfiguredAgainIsSurvived(t *testing.T) {
	p := newProject(t, `
provider "faulty" { account = "acme" }
provider "faulty" { alias = "slow" }
data "faulty_echo" "first" { name = "first" }
data "faulty_echo" "wait" {
  provider = faulty.slow
  name     = "wait-${data.faulty_echo.first.account}"
}
data "faulty_echo" "x" { name = data.faulty_echo.wait.name == "" ? "" : "x" }
output "x" { value = data.faulty_echo.x.account }
`)
	p.provider.Always("Read wait-acme", faulty.Hang)
	r := p.start("plan", "-no-color")
	r.during(func() {
		p.provider.Await("Read wait-acme")
		p.provider.Once(faulty.Configure, faulty.Kill)
		testenv.Must(t, syscall.Kill(p.provider.Await("Read first"), syscall.SIGKILL))
		testenv.Eventually(t, "the death", func() bool { return len(r.crashes()) == 1 })
		p.provider.Heal("Read wait-acme")
	})
	testenv.Contains(t, r.Want(0).Stdout, `x = "acme"`)
	if crashes := r.wantCrashes(2); len(crashes[0].InFlight) != 0 {
		t.Errorf("an idle process had %v in flight", crashes[0].InFlight)
	}
	p.wantCount("Read first", 1)
}

func TestTheSameCrashTwiceStopsAndNamesItsCall(t *testing.T) {
	for _, fault := range []faulty.Fault{faulty.Panic, faulty.Kill} {
		t.Run(string(fault), func(t *testing.T) {
			// The read waits for a gate, so that the plan of the thing is in flight when it crashes.
			p := newProject(t, `
provider "faulty" { alias = "gate" }
resource "faulty_thing" "bystander" { name = "bystander" }
data "faulty_echo" "gate" {
  provider = faulty.gate
  name     = "gate"
}
data "faulty_echo" "x" { name = data.faulty_echo.gate.name == "" ? "" : "x" }
`)
			p.provider.Once("Plan bystander", faulty.Hang)
			p.provider.Always("Read gate", faulty.Hang)
			p.provider.Always("Read x", fault)
			r := p.start("plan", "-no-color").during(func() {
				p.provider.Await("Plan bystander")
				p.provider.Heal("Read gate")
			})
			testenv.Contains(t, r.Want(1).Stderr, "Plugin did not respond")
			if first := r.wantCrashes(2)[0]; len(first.InFlight) != 2 {
				t.Errorf("in flight at the first crash: %v", first.InFlight)
			}
			if verdict := r.gaveUp(); !verdict.Deterministic || verdict.Culprit != readEcho {
				t.Errorf("the verdict is %+v", verdict)
			}
			p.wantCount("Read x", 2)
			if r.Doubt() != "" {
				t.Errorf("a crash that a direct run would have too is doubted: %s", r.Doubt())
			}
		})
	}
}

func TestThePanicAndWhatPrecededItAreHeardBeforeTheExit(t *testing.T) {
	p := newProject(t, oneRead)
	p.provider.Once(faulty.Configure, faulty.Print)
	p.provider.Once("Read x", faulty.Denied)
	r := p.plan()
	r.Want(0)
	if !slices.ContainsFunc(eventsOf[event.Logged](r), func(e event.Logged) bool { return e.Printed && e.Line == "faulty: printed at Configure" }) {
		t.Error("what the provider printed was not heard")
	}
	var heard strings.Builder
	for _, e := range r.events[:slices.IndexFunc(r.events, func(e event.Event) bool { _, ok := e.(event.Exited); return ok })] {
		if logged, ok := e.(event.Logged); ok {
			heard.WriteString(logged.Line + "\n")
		}
	}
	testenv.Contains(t, heard.String(), "AccessDeniedException", "\npanic: faulty: Read x\n", "main.suffer(")
	testenv.Lacks(t, heard.String(), `"@level":"trace"`)
}

func TestDifferentCrashesUseUpTheBudget(t *testing.T) {
	p := newProject(t, oneRead)
	p.policy.Restarts = 2
	for _, fault := range []faulty.Fault{faulty.Kill, faulty.Exit, faulty.Panic} {
		p.provider.Once("Read x", fault)
	}
	r := p.plan()
	r.Want(1)
	r.wantCrashes(3)
	if verdict := r.gaveUp(); verdict.Deterministic || !strings.Contains(verdict.Reason, "policy.restarts") {
		t.Errorf("the verdict is %+v", verdict)
	}
}

func TestAReadWithAnEffectIsNotRepeated(t *testing.T) {
	p := newProject(t, oneRead)
	p.policy.Repeatable = nil
	p.provider.Once("Read x", faulty.Kill)
	r := p.plan()
	r.Want(1)
	p.wantCount("Read x", 1)
	testenv.Contains(t, r.gaveUp().Reason, "faulty_echo")
}

func TestAProcessThatCannotBeConfiguredAgainIsNotUsed(t *testing.T) {
	p := newProject(t, oneRead)
	p.provider.Once("Read x", faulty.Kill)
	p.provider.Once(faulty.Configure, faulty.Print)
	p.provider.Once(faulty.Configure, faulty.Fail)
	r := p.plan()
	r.Want(1)
	p.wantCount("Read x", 1)
	if reason := r.gaveUp().Reason; reason != "it could not be configured again" {
		t.Errorf("the reason is %q", reason)
	}
}

func TestAProcessWithAnOpenEphemeralResourceIsNotReplaced(t *testing.T) {
	p := newProject(t, `
provider "faulty" { account = "acme" }
ephemeral "faulty_lease" "tunnel" { name = "tunnel" }
provider "faulty" {
  alias   = "through"
  account = ephemeral.faulty_lease.tunnel.account
}
data "faulty_echo" "x" {
  provider = faulty.through
  name     = "x"
}
`)
	p.provider.Always("Read x", faulty.Hang)
	r := p.start("plan", "-no-color")
	r.during(func() {
		p.provider.Await("Read x")
		testenv.Must(t, syscall.Kill(p.provider.Await("Open tunnel"), syscall.SIGKILL))
		testenv.Eventually(t, "the death", func() bool { return len(r.crashes()) == 1 })
		p.provider.Heal("Read x")
	})
	r.Want(1)
	testenv.Contains(t, r.gaveUp().Reason, "ephemeral")
	p.wantCount("Close tunnel", 0)
}

func TestAProviderThatWillNotStart(t *testing.T) {
	p := newProject(t, oneRead)
	p.provider.Once(faulty.Start, faulty.Panic)
	declined, err := p.tryStart("plan")
	if err == nil || len(declined.events) > 0 {
		t.Fatalf("Start returned %v after the events %+v", err, declined.events)
	}
	testenv.Contains(t, err.Error(), faulty.Source+" 1.0.0 did not start", "exit status 2", "panic: ")

	// Once its protocol is remembered, Terraform starts without waiting for the provider.
	p.plan().Want(0)
	p.provider.Always(faulty.Start, faulty.Exit)
	r := p.plan()
	r.Want(1)
	testenv.Contains(t, r.Doubt(), "did not start", "exit status 3")
	if _, err := p.tryStart("plan"); err == nil {
		t.Error("the run after the failure was hosted again")
	}
}

func TestWithStartFirstAFailedStartIsKnownBeforeTerraformRuns(t *testing.T) {
	p := newProject(t, oneRead)
	p.plan().Want(0)
	p.provider.Always(faulty.Start, faulty.Exit)
	o := p.options("plan")
	o.StartFirst = true
	if _, err := p.startWith(o); err == nil || !strings.Contains(err.Error(), "did not start") {
		t.Errorf("Start returned %v", err)
	}
}

func TestALaterProcessThatFailsToStartIsTriedAgain(t *testing.T) {
	p := newProject(t, oneRead+`
provider "faulty" {
  alias   = "later"
  account = data.faulty_echo.x.account
}
data "faulty_echo" "y" {
  provider = faulty.later
  name     = "y"
}`)
	p.provider.Always("Read x", faulty.Hang)
	p.provider.Once("Read y", faulty.Kill)
	r := p.start("plan", "-no-color")
	r.during(func() {
		p.provider.Await("Read x")
		p.provider.Once(faulty.Start, faulty.Exit)
		p.provider.Heal("Read x")
	}).Want(0)
	r.wantCrashes(2)
	p.wantCount("Read x", 1)
}

func TestAnEphemeralResourceIsOpenedAgainOnlyIfAllowed(t *testing.T) {
	p := newProject(t, `ephemeral "faulty_lease" "x" { name = "x" }`)
	for allowed, opens := range map[string]int{"faulty_echo": 1, "faulty_lease": 2} {
		p.policy.Repeatable = []string{allowed}
		p.provider.Reset()
		p.provider.Once("Open x", faulty.Kill)
		p.plan().Want(2 - opens)
		p.wantCount("Open x", opens)
	}
}
