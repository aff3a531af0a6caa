package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/test/faulty"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

const countedProgram = `data "external" "counted" { program = ["sh", "-c", "echo ran >> runs; echo {}"] }` + "\n"

// remoteStateAfter reads a state over HTTP, once something else has been read.
func remoteStateAfter(url, other string) string {
	return fmt.Sprintf(`
data "terraform_remote_state" "x" {
  backend    = "http"
  config     = { address = %q, retry_max = 0 }
  depends_on = [%s]
}
`, url, other)
}

func wantRuns(s *testenv.Sandbox, runs, attempts int) {
	s.T.Helper()
	if log, r := s.Read("runs"), s.Report(); log != strings.Repeat("ran\n", runs) || r.Attempts != attempts {
		s.T.Errorf("the program's log is %q after %d attempts, want %d runs and %d attempts", log, r.Attempts, runs, attempts)
	}
	s.Write("runs", "")
}

func inBothModes(t *testing.T, test func(*testing.T, string)) {
	t.Parallel()
	for _, host := range []string{"auto", "off"} {
		t.Run(host, func(t *testing.T) {
			t.Parallel()
			test(t, host)
		})
	}
}

func TestAPlanThatRanAProgramIsRetriedOnlyIfThatIsAllowed(t *testing.T) {
	inBothModes(t, func(t *testing.T, host string) {
		s, state := testenv.New(t, testenv.Terraform, testenv.External), startFlakyState(t)
		s.Setenv("TFWRAP_HOST", host)
		s.Write("main.tf", `module "child" { source = "./child" }`)
		s.Write("child/main.tf", countedProgram+remoteStateAfter(state.url, "data.external.counted"))
		state.hangUps.Store(1)
		s.Tfwrap("plan").Want(1)
		wantRuns(s, 1, 1)

		withPolicy(s, `may_repeat = ["external"]`)
		state.hangUps.Store(1)
		s.Tfwrap("plan").Want(0)
		wantRuns(s, 2, 2)
	})
}

func TestAHostedPlanIsJudgedByTheCallsThatItMade(t *testing.T) {
	t.Parallel()
	s, state := testenv.New(t, testenv.Terraform, testenv.External), startFlakyState(t)
	s.Write("main.tf", remoteStateAfter(state.url, "")+strings.Replace(countedProgram, `"sh"`, `data.terraform_remote_state.x.backend == "" ? "" : "sh"`, 1))
	state.hangUps.Store(1)
	s.Tfwrap("plan").Want(0)
	wantRuns(s, 1, 2)
}

func TestAnEphemeralResourceOrARemovedOneOfAnUnknownProviderIsReadOnce(t *testing.T) {
	inBothModes(t, func(t *testing.T, host string) {
		s, state := testenv.New(t, testenv.Terraform), startFlakyState(t)
		provider := faulty.Use(s)
		s.Env = s.Env.Without("TFWRAP_CONFIG").With("TFWRAP_HOST", host)
		for _, step := range []struct{ block, point string }{{`ephemeral "faulty_lease" "x" { name = "x" }`, "Open x"}, {"", "Refresh x"}} {
			if step.block == "" {
				s.Write("main.tf", faulty.Require+`resource "faulty_thing" "x" { name = "x" }`)
				s.Bare("apply", "-auto-approve").Want(0)
			}
			s.Write("main.tf", faulty.Require+step.block+remoteStateAfter(state.url, ""))
			state.hangUps.Store(1)
			s.Tfwrap("plan").Want(1)
			wantFirstFinding(s, report.Network)
			if count := provider.Count(step.point); count != 1 {
				t.Errorf("%s was reached %d times", step.point, count)
			}
		}
	})
}

func TestAProgramWhoseProviderDiesRunsOnceOrOneAfterTheOther(t *testing.T) {
	inBothModes(t, func(t *testing.T, host string) {
		s := testenv.New(t, testenv.Terraform, testenv.External)
		s.Setenv("TFWRAP_HOST", host)
		s.Write("main.tf", `data "external" "x" { program = ["sh", "program.sh"] }`)
		s.Write("program.sh", `echo ran >> runs; kill -9 $PPID`)
		s.Tfwrap("plan").Want(1)
		wantRuns(s, 1, 1)

		withPolicy(s, `may_repeat = ["hashicorp/external"]`)
		s.Write("program.sh", `echo began >> runs; [ -e killed ] || { touch killed; kill -9 $PPID; sleep 4; }; echo ended >> runs; echo {}`)
		s.Tfwrap("plan").Want(0)
		if runs := s.Read("runs"); runs != "began\nended\nbegan\nended\n" {
			t.Errorf("the program's log is %q", runs)
		}
	})
}

func TestAPlanWithAProgramSurvivesAnotherProvidersFaults(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform)
	provider := faulty.UseAsAWS(s, testenv.External)
	s.Write("main.tf", faulty.RequireAsAWS+countedProgram+`data "faulty_echo" "x" { name = "x${length(data.external.counted.result)}" }`)
	provider.Once("Read x0", faulty.Kill)
	s.Tfwrap("plan").Want(0)
	wantMode(s, report.Hosted)
	wantRuns(s, 1, 1)

	// Its answers are remembered now, so Terraform could reach the program before it needs this provider.
	provider.Once(faulty.Start, faulty.Exit)
	s.Tfwrap("plan").Want(0)
	testenv.Contains(t, wantMode(s, report.Direct).ModeReason, "did not start")
	wantRuns(s, 1, 1)
}

func TestAPlanThatMayHaveLeftItsLockIsNotRetried(t *testing.T) {
	t.Parallel()
	for _, cli := range testenv.CLIs {
		t.Run(cli.String(), func(t *testing.T) {
			t.Parallel()
			var failing atomic.Value
			var locks atomic.Int32
			failing.Store("")
			backend := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.Method == "LOCK" {
					locks.Add(1)
				}
				if strings.Contains(failing.Load().(string), "<"+r.Method+">") {
					panic(http.ErrAbortHandler)
				}
				if r.Method == http.MethodGet {
					w.WriteHeader(http.StatusNotFound)
				}
				if r.Method == "LOCK" && strings.Contains(failing.Load().(string), "<then GET>") {
					failing.Store("<GET><UNLOCK>")
				}
			}))
			backend.Config.SetKeepAlivesEnabled(false)
			backend.Start()
			t.Cleanup(backend.Close)
			s, state := testenv.New(t, cli), startFlakyState(t)
			s.Write("main.tf", remoteStateAfter(state.url, "")+fmt.Sprintf(
				"terraform {\nbackend \"http\" {\naddress = %[1]q\nlock_address = %[1]q\nunlock_address = %[1]q\nretry_max = 0\n}\n}", backend.URL))
			s.Bare("init").Want(0)

			for _, tt := range []struct {
				failing, shown string
				code, locks    int
			}{
				{"<UNLOCK>", "Error releasing the state lock", 1, 1},
				{"<then GET>", "EOF", 1, 1}, // Terraform says nothing of this unlock
				{"<LOCK>", "Error acquiring the state lock", 1, 1},
				{"", "", 0, 2},
			} {
				failing.Store(tt.failing)
				locks.Store(0)
				state.hangUps.Store(1)
				result := s.Tfwrap("plan", "-no-color").Want(tt.code)
				testenv.Contains(t, result.Stderr, tt.shown)
				if int(locks.Load()) != tt.locks || s.Report().Attempts != tt.locks {
					t.Errorf("with %s failing: %d locks in %d attempts", tt.failing, locks.Load(), s.Report().Attempts)
				}
			}
		})
	}
}

func TestAnErrorThatWillNotPassRulesOutARetry(t *testing.T) {
	t.Parallel()
	s, state := testenv.New(t, testenv.Terraform, testenv.Local), startFlakyState(t)
	s.Write("main.tf", remoteStateAfter(state.url, "")+`data "local_file" "x" { filename = "missing" }`)
	state.hangUps.Store(1)
	s.Tfwrap("plan").Want(1)
	if r := s.Report(); r.Attempts != 1 || len(r.Findings) != 2 {
		t.Errorf("%d attempts, and the findings %+v", r.Attempts, r.Findings)
	}
}

func TestAPersonAtATerminalIsNotKeptWaiting(t *testing.T) {
	t.Parallel()
	s, state := testenv.New(t, testenv.Terraform), startFlakyState(t)
	s.Write("main.tf", fmt.Sprintf("terraform {\nbackend \"http\" {\naddress = %q\nretry_max = 0\n}\n}", state.url))
	s.Bare("init").Want(0)
	for _, command := range []string{"plan", "init"} {
		state.hangUps.Store(9)
		screen := testenv.StartOnTerminal(t, s.Command(testenv.Tfwrap(t), command), 200).Wait().Want(1).Stdout
		testenv.Contains(t, screen, strings.TrimPrefix(state.url, "http://"))
		if attempts := s.Report().Attempts; attempts != 1 {
			t.Errorf("%s: %d attempts", command, attempts)
		}
	}
}

// withOverrideWarning makes every plan and init begin with a warning.
func withOverrideWarning(s *testenv.Sandbox) {
	s.Write(s.Env.Get("TF_CLI_CONFIG_FILE"), fmt.Sprintf(
		"provider_installation {\ndev_overrides {\n\"example.com/acme/unused\" = %[1]q\n}\nfilesystem_mirror {\npath = %[1]q\n}\n}\n", s.Env.Get("HOME")))
}

func TestAQuestionAfterAWarningIsSeen(t *testing.T) {
	t.Parallel()
	for _, cli := range testenv.CLIs {
		t.Run(cli.String(), func(t *testing.T) {
			t.Parallel()
			s := testenv.New(t, cli)
			withOverrideWarning(s)
			s.Setenv("TF_PLUGIN_CACHE_DIR", s.Path("missing"))
			s.Write("main.tf", `resource "terraform_data" "x" {}`)
			s.Bare("apply", "-auto-approve").Want(0)
			s.Write("asked.tf", `variable "asked" {}`)
			answer := func(onTerminal bool, reply string, args ...string) string {
				cmd := s.Command(testenv.Tfwrap(t), args...)
				if onTerminal {
					job := testenv.StartOnTerminal(t, cmd, 100)
					job.Await("Enter a value:")
					job.Type(reply)
					return job.Wait().Want(0).Stdout
				}
				input, err := cmd.StdinPipe()
				testenv.Must(t, err)
				job := testenv.Start(t, cmd)
				job.Await("Enter a value:")
				fmt.Fprint(input, reply)
				return job.Wait().Want(0).Stdout
			}
			const cacheError = "plugin cache dir"
			testenv.Contains(t, answer(true, "x\n", "plan"), cacheError, "development overrides")
			testenv.Contains(t, answer(false, "x\n", "plan", "-no-color", "-compact-warnings"), cacheError, "development overrides")
			s.Write("backend.tf", "terraform {\nbackend \"local\" { path = \"moved.tfstate\" }\n}")
			testenv.Contains(t, answer(false, "yes\n", "init"), "development overrides", "copy existing state")
			testenv.Contains(t, s.Read("moved.tfstate"), "terraform_data")
		})
	}
}

func TestARetriedPlanPrintsWhatOneGoodPlanDoes(t *testing.T) {
	t.Parallel()
	for _, cli := range testenv.CLIs {
		t.Run(cli.String(), func(t *testing.T) {
			t.Parallel()
			s, state := testenv.New(t, cli), startFlakyState(t)
			withOverrideWarning(s)
			s.Write("main.tf", remoteStateAfter(state.url, "")+`resource "terraform_data" "x" {}`)
			for _, format := range []string{"-lock=true", "-no-color", "-json"} {
				bare := s.Bare("plan", format).Want(0).Stdout
				state.hangUps.Store(1)
				retried := s.Tfwrap("plan", format).Want(0)
				testenv.Lacks(t, retried.Stderr, "╷", "\nError: ")
				if format != "-json" && timeless(retried.Stdout) != timeless(bare) {
					t.Errorf("%s: retried\n%q\nbare\n%q", format, retried.Stdout, bare)
				}
				for _, part := range []string{`"type":"version"`, `"type":"diagnostic"`, `"type":"planned_change"`, `"type":"change_summary"`} {
					if strings.Count(retried.Stdout, part) != strings.Count(bare, part) {
						t.Errorf("%s: retried\n%s\nbare\n%s", part, retried.Stdout, bare)
					}
				}
				if attempts := s.Report().Attempts; attempts != 2 {
					t.Errorf("%s: %d attempts", format, attempts)
				}
			}
		})
	}
}

func TestAResultThatIsHeldBackIsNeverLost(t *testing.T) {
	t.Parallel()
	// The backend stops answering at a slow unlock, or when the second attempt asks for the state.
	for _, method := range []string{"UNLOCK", http.MethodGet} {
		t.Run(method, func(t *testing.T) {
			t.Parallel()
			s, state := testenv.New(t, testenv.Terraform), startFlakyState(t)
			var stalled atomic.Bool
			finish := make(chan struct{})
			backend := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.Method == method && state.requests.Load() > 0 {
					stalled.Store(true)
					<-finish
				}
				if r.Method == http.MethodGet {
					w.WriteHeader(http.StatusNotFound)
				}
			}))
			t.Cleanup(backend.Close)
			defer close(finish)
			s.Write("main.tf", remoteStateAfter(state.url, "")+fmt.Sprintf(
				"terraform {\nbackend \"http\" {\naddress = %[1]q\nlock_address = %[1]q\nunlock_address = %[1]q\n}\n}", backend.URL))
			s.Bare("init").Want(0)
			state.hangUps.Store(1)
			job := testenv.Start(t, s.Command(testenv.Tfwrap(t), "plan", "-no-color", fmt.Sprint("-lock=", method == "UNLOCK")))
			testenv.Eventually(t, "the backend to stall", stalled.Load)
			if method == http.MethodGet {
				job.SignalGroup(syscall.SIGKILL)
			}
			job.Await("Planning failed")
			job.Await("error loading the remote state")
		})
	}
}
