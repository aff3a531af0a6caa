package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/proc"
	"github.com/tfwrap/tfwrap/internal/test/faulty"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

// slowApply returns a project whose apply creates one thing, hangs on the next until it is healed,
// and then creates a third.
func slowApply(t *testing.T) (*testenv.Sandbox, *faulty.Control) {
	s := testenv.New(t, testenv.Terraform)
	provider := faulty.Use(s)
	s.Write("main.tf", faulty.Require+`
resource "faulty_thing" "first" { name = "first" }
resource "faulty_thing" "slow" {
  name       = "slow"
  depends_on = [faulty_thing.first]
}
resource "faulty_thing" "last" {
  name       = "last"
  depends_on = [faulty_thing.slow]
}`)
	provider.Always("Create slow", faulty.Hang)
	return s, provider
}

func awaitSlowCreate(t *testing.T, provider *faulty.Control) proc.ID {
	t.Helper()
	id, err := proc.Identify(provider.Await("Create slow"))
	testenv.Must(t, err)
	return id
}

func TestOneSignalStopsAnApplyGracefully(t *testing.T) {
	t.Parallel()
	for name, send := range map[string]func(*testenv.Job){
		"SIGINT to tfwrap":    func(job *testenv.Job) { job.Signal(syscall.SIGINT) },
		"SIGTERM to tfwrap":   func(job *testenv.Job) { job.Signal(syscall.SIGTERM) },
		"SIGINT to the group": func(job *testenv.Job) { job.SignalGroup(syscall.SIGINT) },
		"Ctrl-C":              func(job *testenv.Job) { job.Type("\x03") },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, provider := slowApply(t)
			job := testenv.StartOnTerminal(t, s.Command(testenv.Tfwrap(t), "apply", "-auto-approve", "-no-color"), 100)
			process := awaitSlowCreate(t, provider)
			send(job)

			output := job.Wait().Want(1).Stdout
			testenv.Contains(t, output, "Interrupt received", "[process-killed]")
			testenv.Lacks(t, output, "Two interrupts")
			testenv.Contains(t, s.Read("terraform.tfstate"), `"id": "first"`)
			if got := s.Report().Findings[0]; got.Cause != report.ProcessKilled || got.Rule != "interrupted" {
				t.Errorf("first finding: %+v", got)
			}
			if process.Alive() {
				t.Error("the provider outlived the run")
			}
		})
	}
}

func TestAnApplyFinishesAfterTfwrapIsKilled(t *testing.T) {
	t.Parallel()
	s, provider := slowApply(t)
	job := testenv.Start(t, s.Command(testenv.Tfwrap(t), "apply", "-auto-approve", "-no-color"))
	process := awaitSlowCreate(t, provider)
	job.Signal(syscall.SIGKILL)
	provider.Heal("Create slow")

	testenv.Contains(t, job.Wait().Stdout, "Apply complete! Resources: 3 added")
	testenv.Contains(t, s.Read("terraform.tfstate"), `"id": "last"`)
	testenv.Eventually(t, "nothing of the run to be left", func() bool {
		left, _ := filepath.Glob(filepath.Join(s.Env.Get("TMPDIR"), "tfwrap-*"))
		return len(left) == 0 && !process.Alive()
	})
	s.Tfwrap("plan", "-detailed-exitcode").Want(0)
}

func TestAnApplyFinishesWithNobodyReading(t *testing.T) {
	t.Parallel()
	for name, killed := range map[string]bool{"tfwrap lives": false, "tfwrap is killed": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, provider := slowApply(t)
			reader, writer, err := os.Pipe()
			testenv.Must(t, err)
			cmd := s.Command(testenv.Tfwrap(t), "apply", "-auto-approve")
			cmd.Stdout = writer
			job := testenv.Start(t, cmd)
			testenv.Must(t, writer.Close())
			awaitSlowCreate(t, provider)
			testenv.Must(t, reader.Close())
			if killed {
				job.Signal(syscall.SIGKILL)
			}
			provider.Heal("Create slow")

			if result := job.Wait(); !killed {
				result.Want(0)
			}
			if state := s.Read("terraform.tfstate"); strings.Count(state, `"type": "faulty_thing"`) != 3 {
				t.Errorf("the state lacks a resource:\n%s", state)
			}
		})
	}
}

// backgroundHelper writes all the time, and says so once more when the file "go" appears.
const backgroundHelper = `(
  until [ -e go ]; do echo tick; /bin/sleep 0.05; done
  echo "late output"; echo "late error" >&2; : >survived
) &
`

func TestAHelperInTheBackgroundOutlivesTheRun(t *testing.T) {
	t.Parallel()
	for _, parent := range []string{"a script", "the CLI"} {
		for _, dest := range []string{"a pipe", "a file", "a terminal"} {
			t.Run(parent+" on "+dest, func(t *testing.T) {
				t.Parallel()
				s := testenv.New(t, testenv.Terraform)
				command := "exec -- /bin/sh script"
				s.Write("script", backgroundHelper+"echo the end; exit 3")
				if parent == "the CLI" { // as a version manager's or a credential tool's launcher may
					command = "workspace show"
					cli := filepath.Join(s.Bin, "terraform")
					testenv.Must(t, os.Remove(cli))
					s.Write(cli, "#!/bin/sh\n[ $1 = version ] && exec "+testenv.Terraform.Path(t)+" \"$@\"\n. ./script\n")
				}
				if dest == "a file" {
					command += " >log 2>&1"
				}
				// The shell stays, as a user's would: its end hangs up the terminal.
				cmd := s.Command("/bin/sh", "-c", `"$0" `+command+`; echo "returned $?"; until [ -e leave ]; do /bin/sleep 0.05; done`, testenv.Tfwrap(t))
				var job *testenv.Job
				if dest == "a terminal" {
					job = testenv.StartOnTerminal(t, cmd, 80)
				} else {
					job = testenv.Start(t, cmd)
				}
				output := job.Output
				if dest == "a file" {
					output = func() string { return s.Read("log") }
				}

				job.Await("returned 3")
				s.Write("go", "")
				testenv.Eventually(t, "the helper's last words", func() bool {
					return strings.Contains(output(), "late error") && testenv.Exists(s.Path("survived"))
				})
				testenv.Contains(t, output(), "the end", "late output")
				s.Write("leave", "")
				job.Wait() // which would not return if tfwrap had left anything that holds the output
			})
		}
	}
}
