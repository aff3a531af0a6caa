package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/record/journal"
	"github.com/tfwrap/tfwrap/internal/record/redact"
	"github.com/tfwrap/tfwrap/internal/sys/proc"
	"github.com/tfwrap/tfwrap/internal/test/faulty"
	"github.com/tfwrap/tfwrap/internal/test/journaltest"
	"github.com/tfwrap/tfwrap/internal/test/standin/github"
	"github.com/tfwrap/tfwrap/internal/test/standin/releases"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
	"github.com/tfwrap/tfwrap/internal/test/testenv/companion"
	"github.com/tfwrap/tfwrap/internal/test/testenv/family"
)

// sidecarCommand is tfwrap as its container has it: with GitHub's credentials and TFWRAP_HOME alone.
func sidecarCommand(s *testenv.Sandbox, hub *github.Server) *exec.Cmd {
	cmd := exec.Command(testenv.Tfwrap(s.T))
	cmd.Dir, cmd.Env = "/", hub.Env([]string{"TFWRAP_HOME=" + s.Home})
	return cmd
}

// stuckApply starts an apply for acme/infra#7, with no credentials for GitHub. It returns once one
// resource is created and the journal says that the next, which hangs, is in flight.
func stuckApply(t *testing.T) (s *testenv.Sandbox, provider *faulty.Control, kill func(), run proc.ID) {
	s = testenv.New(t, testenv.Terraform)
	provider = faulty.Use(s)
	s.Write(".git/HEAD", "ref: refs/heads/main\n")
	s.Write("live/queue/main.tf", faulty.Require+`
resource "faulty_thing" "done" { name = "done" }
resource "faulty_thing" "slow" { name = faulty_thing.done.id == "" ? "" : "slow" }
`)
	s.Setenv("TFWRAP_PR", "acme/infra#7")
	provider.Always("Create slow", faulty.Hang)
	apply := s.Command(testenv.Tfwrap(t), "-chdir=live/queue", "apply", "-auto-approve")
	testenv.Must(t, apply.Start())
	run, err := proc.Identify(apply.Process.Pid)
	testenv.Must(t, err)
	kill = func() {
		family.Kill(run)
		_ = apply.Wait()
	}
	t.Cleanup(kill)
	provider.Await("Create slow")
	testenv.Eventually(t, "the journal to know what is in flight", func() bool {
		entry, _ := journal.Open(config.Home(s.Home).Journal(), config.Home(s.Home).Recovery()).Find("last")
		return slices.Equal(entry.Progress.InFlight, []string{"faulty_thing.slow"}) && entry.Progress.RSSBytes > 0
	})
	return s, provider, kill, run
}

func awaitComment(t *testing.T, hub *github.Server, pull int) {
	t.Helper()
	testenv.Eventually(t, "a comment", func() bool { return len(hub.Comments("acme/infra", pull)) > 0 })
}

func TestKilledApplyGetsOneCommentThroughAnOutageAndARestart(t *testing.T) {
	t.Parallel()
	hub := github.New(t)
	hub.SetDown(true)
	s, provider, kill, _ := stuckApply(t)
	sidecar := companion.Start(t, sidecarCommand(s, hub))
	sidecar.AwaitMetric("tfwrap_runs_in_progress 1")

	kill()
	sidecar.AwaitMetric("tfwrap_outbox_depth 1")
	testenv.Eventually(t, "a try at posting", func() bool { return hub.Count("") > 0 })
	sidecar.Stop(syscall.SIGKILL)
	tries := hub.Count("")
	sidecar = companion.Start(t, sidecarCommand(s, hub))
	testenv.Eventually(t, "another try", func() bool { return hub.Count("") > tries })
	hub.SetDown(false)
	awaitComment(t, hub, 7)
	sidecar.AwaitMetric("tfwrap_outbox_depth 0")
	if code := sidecar.Stop(syscall.SIGTERM); code != 0 {
		t.Errorf("exit code %d after SIGTERM", code)
	}

	// One more sidecar, from start to stop, finds nothing left to say.
	requests := hub.Count("")
	sidecar = companion.Start(t, sidecarCommand(s, hub))
	sidecar.AwaitMetric(`tfwrap_runs_total{command="apply",status="killed"} 1`)
	sidecar.Stop(syscall.SIGTERM)
	if later := hub.Requests()[requests:]; len(later) > 0 {
		t.Errorf("GitHub was asked again: %v", later)
	}
	comment := hub.Only("acme/infra", 7)
	testenv.Contains(t, comment, "process-killed", "live/queue", "phase apply", "in flight: faulty_thing.slow",
		"memory in use", "`faulty_thing.slow` may exist", "`half-applied`")
	testenv.Lacks(t, comment, "faulty_thing.done", "force-unlock") // a local state's lock ends with its process
	if left, _ := filepath.Glob(s.Env.Get("TMPDIR") + "/*"); len(left) > 0 || provider.Count("Create slow") != 1 {
		t.Errorf("the run left %v, and created %d times", left, provider.Count("Create slow"))
	}
}

func TestSidecarCompletesTheCommentWhenTerraformDiesAfterTfwrap(t *testing.T) {
	t.Parallel()
	hub := github.New(t)
	s, _, _, run := stuckApply(t)
	survivors := slices.DeleteFunc(family.Of(run), func(id proc.ID) bool { return id == run })
	killSurvivors := func() {
		for _, member := range survivors {
			_ = member.Kill()
		}
	}
	t.Cleanup(killSurvivors)
	sidecar := companion.Start(t, sidecarCommand(s, hub))
	testenv.Must(t, run.Kill())
	awaitComment(t, hub, 7)
	testenv.Contains(t, hub.Only("acme/infra", 7), "Wait for Terraform")

	killSurvivors()
	testenv.Eventually(t, "the comment to be completed", func() bool { return strings.Contains(hub.Only("acme/infra", 7), "`possible-orphans`") })
	testenv.Contains(t, hub.Only("acme/infra", 7), "`half-applied`", "faulty_thing.slow")
	testenv.Lacks(t, hub.Only("acme/infra", 7), "Wait for Terraform", "an apply left possible orphans")
	sidecar.AwaitMetric(`tfwrap_open_items{kind="possible-orphans"} 1`)
	testenv.Contains(t, sidecar.Get("/open"), "faulty_thing.slow", "live/queue in acme/infra#7")
	described := s.Tfwrap("runs", "last").Want(0).Stdout
	testenv.Contains(t, described, "still open: faulty_thing.slow may exist")
	testenv.Lacks(t, described, "May exist although not in state")
}

func TestSidecarInAnotherPIDNamespaceTellsSlowFromDead(t *testing.T) {
	t.Parallel()
	unshare := []string{testenv.System(t, "unshare"), "--map-root-user", "--pid", "--mount-proc", "--kill-child"}
	if output, err := exec.Command(unshare[0], append(unshare[1:], "true")...).CombinedOutput(); err != nil {
		testenv.Unavailable(t, fmt.Sprintf("no PID namespace: %s", output))
	}
	hub := github.New(t)
	s, _, kill, run := stuckApply(t)
	for _, member := range family.Of(run) {
		testenv.Must(t, syscall.Kill(member.PID, syscall.SIGSTOP))
	}
	// The report of this other run shows that the sidecar has looked at the frozen one too.
	other := journaltest.Plan(time.Now())
	other.PullRequest.Number = 8
	journaltest.Kill(t, journal.Open(config.Home(s.Home).Journal(), config.Home(s.Home).Recovery()), other, journal.Progress{})

	cmd := sidecarCommand(s, hub)
	cmd.Path, cmd.Args = unshare[0], append(unshare, cmd.Args...)
	sidecar := companion.Start(t, cmd)
	awaitComment(t, hub, 8)
	testenv.Contains(t, sidecar.Get("/"), "1 running", "1 killed", "apply: faulty_thing.slow")
	if comments := hub.Comments("acme/infra", 7); len(comments) > 0 {
		t.Fatalf("a frozen run was called dead:\n%s", comments[0].Body)
	}
	kill()
	awaitComment(t, hub, 7)
	testenv.Contains(t, hub.Only("acme/infra", 7), "process-killed", "neither tfwrap nor Terraform was running")
}

func TestSidecarSendsItsTokenToItsOwnGitHubOnly(t *testing.T) {
	t.Parallel()
	own, other := github.New(t), github.New(t)
	s := testenv.New(t, testenv.Terraform)
	s.Write("main.tf", "resource {\n")
	s.Setenv("TFWRAP_PR", "acme/infra#7")
	s.Setenv("TFWRAP_GITHUB_API_URL", other.URL)
	s.Tfwrap("plan").Want(1)
	s.Setenv("TFWRAP_PR", "acme/infra#8")
	s.Setenv("TFWRAP_GITHUB_API_URL", own.URL)
	s.Tfwrap("plan").Want(1)

	sidecar := companion.Start(t, sidecarCommand(s, own))
	awaitComment(t, own, 8)
	sidecar.Stop(syscall.SIGTERM)
	testenv.Contains(t, own.Only("acme/infra", 8), "config-error")
	if requests := other.Requests(); len(requests) > 0 {
		t.Errorf("the GitHub that a run named got %v", requests)
	}
}

func TestSidecarReportsWhatDiedAsItStops(t *testing.T) {
	t.Parallel()
	s, hub := testenv.New(t, testenv.Terraform), github.New(t)
	run, err := journal.Open(config.Home(s.Home).Journal(), config.Home(s.Home).Recovery()).Begin(redact.Stored(journaltest.Plan(time.Now())), "")
	testenv.Must(t, err)
	sidecar := companion.Start(t, sidecarCommand(s, hub))
	sidecar.AwaitMetric("tfwrap_runs_in_progress 1")
	testenv.Must(t, run.Close())
	sidecar.Stop(syscall.SIGTERM)
	testenv.Contains(t, hub.Only("acme/infra", 7), "process-killed")
}

func TestSidecarStopsThoughGitHubHangs(t *testing.T) {
	t.Parallel()
	s, hub := testenv.New(t, testenv.Terraform), github.New(t)
	hub.SetHanging(true)
	journaltest.Kill(t, journal.Open(config.Home(s.Home).Journal(), config.Home(s.Home).Recovery()), journaltest.Plan(time.Now()), journal.Progress{})
	sidecar := companion.Start(t, sidecarCommand(s, hub))
	testenv.Eventually(t, "a try at posting", func() bool { return hub.Count("") > 0 })
	sidecar.Get("/readyz")
	sidecar.AwaitMetric("tfwrap_outbox_depth 1")
	if code := sidecar.Stop(syscall.SIGTERM); code != 0 {
		t.Errorf("exit code %d", code)
	}
	hub.SetHanging(false)
	companion.Start(t, sidecarCommand(s, hub)).AwaitMetric("tfwrap_outbox_depth 0")
	testenv.Contains(t, hub.Only("acme/infra", 7), "process-killed")
}

func TestSidecarInstallsPinsAndEvictsTheRest(t *testing.T) {
	t.Parallel()
	s, site := testenv.New(t, testenv.Terraform, testenv.Null), releases.Start(t)
	tool := func(name string) string {
		sum := site.Put("/"+name, []byte("#!/bin/sh\necho "+name+"\n"))
		return fmt.Sprintf("tool %q {\n version = \"1.0.0\"\n url = %q\n sha256 = { %s = %q }\n}\n",
			name, site.URL+"/"+name, testenv.Platform, sum)
	}
	s.Write(".tfwrap.hcl", tool("unpinned"))
	s.Tfwrap("install").Want(0)
	testenv.Must(t, os.Remove(s.Path(".tfwrap.hcl")))
	s.Setenv("TFWRAP_CONFIG", s.Write("../operator.hcl", `store { max_size = "1B" }`+
		"\npins {\n"+tool("kept")+`provider "hashicorp/null" { version = "3.3.0" }`+"\n}\n"))

	sidecar := companion.Start(t, s.Command(testenv.Tfwrap(t)))
	sidecar.AwaitMetric("tfwrap_pins_installed 1")
	testenv.Eventually(t, "an eviction", func() bool { return strings.Contains(sidecar.Log(), "evicted") })
	s.Tfwrap("cache", "gc").Want(0)
	stored := s.Tfwrap("cache", "ls").Want(0).Stdout
	testenv.Contains(t, stored, "kept")
	testenv.Lacks(t, stored, "unpinned")
	testenv.Lacks(t, sidecar.Get("/metrics"), "tfwrap_store_size_bytes 0\n")
}
