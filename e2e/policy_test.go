package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/test/faulty"
	"github.com/tfwrap/tfwrap/internal/test/standin/releases"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

func withPolicy(s *testenv.Sandbox, settings string) *releases.Server {
	return withReleaseSite(s, "policy {\n"+settings+"\n}\n")
}

func TestARefusalComesBeforeAnythingRuns(t *testing.T) {
	t.Parallel()
	for settings, want := range map[string]string{
		`clis { allow = ["tofu"] }`:                     "policy.clis.allow",
		`clis { deny = ["terraform 1.15"] }`:            "policy.clis.deny",
		`providers { allow = ["hashicorp/aws"] }`:       "policy.providers.allow",
		`providers { deny = ["hashicorp/null"] }`:       "policy.providers.deny",
		`providers { deny = ["hashicorp/random < 4"] }`: "policy.providers.deny",
		`tools { deny = ["my*"] }`:                      "policy.tools.deny",
		`tool_urls = false`:                             "policy.tool_urls",
		`hosts { deny = ["127.0.0.1"] }`:                "policy.hosts.deny",
	} {
		t.Run(settings, func(t *testing.T) {
			t.Parallel()
			s := testenv.New(t, testenv.Terraform, testenv.Null, testenv.Random)
			commands, site := spyOnCLI(s), withPolicy(s, settings)
			s.Write("main.tf", "resource \"null_resource\" \"x\" {}\nresource \"random_pet\" \"x\" {}")
			s.Write(".terraform.lock.hcl", "provider \"registry.terraform.io/hashicorp/random\" {\n  version = \"3.9.0\"\n}\n")
			sum := site.Put("/mytool", []byte("#!/bin/sh\n"))
			s.Write(".tfwrap.hcl", fmt.Sprintf("tool \"mytool\" {\nversion = \"1\"\nurl = \"%s/mytool\"\nsha256 = { %s = %q }\n}", site.URL, testenv.Platform, sum))

			for _, args := range [][]string{{"apply", "-auto-approve"}, {"init"}, {"install"}} {
				testenv.Contains(t, s.Tfwrap(args...).Want(1).Stderr, "policy-denied", want)
			}
			wantFirstFinding(s, report.PolicyDenied, want)
			wantCommands(t, commands(), "")
			if site.Requests("") > 0 {
				t.Error("something was downloaded")
			}
		})
	}
}

// flakyState serves an empty state over HTTP, once it has hung up on as many requests as it is told to.
type flakyState struct {
	url               string
	hangUps, requests atomic.Int32
}

func startFlakyState(t *testing.T) *flakyState {
	f := &flakyState{}
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		f.requests.Add(1)
		if f.hangUps.Add(-1) >= 0 {
			panic(http.ErrAbortHandler)
		}
		fmt.Fprint(w, `{"version": 4, "terraform_version": "1.5.7", "serial": 1, "lineage": "x", "outputs": {}, "resources": []}`)
	}))
	server.Config.SetKeepAlivesEnabled(false) // a client repeats a request by itself on a connection that it reused
	server.Start()
	t.Cleanup(server.Close)
	f.url = server.URL
	return f
}

func TestRetriesAreAsThePolicySetsThem(t *testing.T) {
	t.Parallel()
	for name, tt := range map[string]struct {
		policy, command         string
		hangUps, code, attempts int
	}{
		"a plan outlasts one failure": {"", "plan", 1, 0, 2},
		"the attempts are used up":    {"retry { attempts = 2 }", "plan", 9, 1, 2},
		"retries are off":             {"retry { attempts = 1 }", "plan", 1, 1, 1},
		"the budget is used up":       {`retry { budget = "1ms" }`, "plan", 1, 1, 1},
		"a read that has an effect":   {`never_repeat = ["terraform_remote_*"]`, "plan", 1, 1, 1},
		"never an apply":              {"retry { attempts = 9 }", "apply -auto-approve", 1, 1, 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, state := testenv.New(t, testenv.Terraform), startFlakyState(t)
			withPolicy(s, tt.policy)
			s.Write("main.tf", fmt.Sprintf(`
resource "terraform_data" "x" {}
data "terraform_remote_state" "x" {
  backend = "http"
  config  = { address = %q, retry_max = 0 }
}`, state.url))
			state.hangUps.Store(int32(tt.hangUps))
			result := s.Tfwrap(append(strings.Fields(tt.command), "-no-color")...).Want(tt.code)

			wantFirstFinding(s, report.Network)
			if got := s.Report().Attempts; got != tt.attempts || tt.code != 0 && int(state.requests.Load()) != got {
				t.Errorf("%d attempts and %d requests, want %d attempts", got, state.requests.Load(), tt.attempts)
			}
			if plans, errs := strings.Count(result.Stdout, "Plan: 1 to add"), strings.Count(result.Stderr, "\nError: "); plans > 1 || errs != tt.code {
				t.Errorf("%d plans and %d errors are shown:\n%s%s", plans, errs, result.Stdout, result.Stderr)
			}
		})
	}
}

func TestInitIsRetried(t *testing.T) {
	t.Parallel()
	s, state := testenv.New(t, testenv.Terraform), startFlakyState(t)
	s.Write("main.tf", fmt.Sprintf("terraform {\nbackend \"http\" {\naddress = %q\nretry_max = 0\n}\n}", state.url))
	state.hangUps.Store(1)
	testenv.Contains(t, s.Tfwrap("init").Want(0).Stdout, "successfully initialized")
	if got := s.Report().Attempts; got != 2 {
		t.Errorf("%d attempts", got)
	}
}

func TestADeadProviderIsGivenAsManyChancesAsThePolicySets(t *testing.T) {
	t.Parallel()
	for name, tt := range map[string]struct {
		host, policy string
		reads        int
	}{
		"direct, retried":       {"off", "retry { attempts = 2 }", 2},
		"direct, never read":    {"off", `never_repeat = ["faulty_echo"]`, 1},
		"hosted, restarted":     {"auto", "restarts = 1", 2},
		"hosted, not restarted": {"auto", "restarts = 0", 1},
		"hosted, never read":    {"auto", `never_repeat = ["faulty_echo"]`, 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := testenv.New(t, testenv.Terraform)
			provider := faulty.Use(s)
			withPolicy(s, "may_repeat = [\"faulty_*\"]\n"+tt.policy)
			s.Setenv("TFWRAP_HOST", tt.host)
			s.Write("main.tf", faulty.Require+`data "faulty_echo" "x" { name = "x" }`)
			provider.Always("Read x", faulty.Kill)
			s.Tfwrap("plan").Want(1)
			wantFirstFinding(s, report.ProcessKilled)
			if got := provider.Count("Read x"); got != tt.reads {
				t.Errorf("%d reads, want %d", got, tt.reads)
			}
		})
	}
}
