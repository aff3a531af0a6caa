package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

func TestRunsListsShowsAndBundles(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform)
	testenv.Contains(t, s.Tfwrap("runs").Want(0).Stderr, "no runs")
	if empty := s.Tfwrap("runs", "--json").Want(0).Stdout; empty != "[]\n" {
		t.Errorf("an empty journal is %q", empty)
	}
	s.Write("main.tf", `output "a" { value = 1 }`)
	s.Tfwrap("plan").Want(0)
	passed := s.Report()
	s.Write("main.tf", `output "a" { value = var.missing }`)
	s.Tfwrap("plan").Want(1)
	failed := s.Report()

	var all []report.Report
	testenv.Must(t, json.Unmarshal([]byte(s.Tfwrap("runs", "--json").Want(0).Stdout), &all))
	if diff := cmp.Diff([]report.Report{failed, passed}, all); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(s.Read(s.Env.Get("TFWRAP_REPORT")), s.Tfwrap("runs", "--json", failed.ID).Want(0).Stdout); diff != "" {
		t.Error(diff)
	}
	testenv.Contains(t, s.Tfwrap("runs").Want(0).Stdout, passed.ID, failed.ID, "config-error")
	testenv.Lacks(t, s.Tfwrap("runs", "--limit=1").Want(0).Stdout, passed.ID)
	testenv.Contains(t, s.Tfwrap("runs", "last").Want(0).Stdout, failed.ID, "[config-error]", "terraform 1.15.5")

	for dir, args := range map[string][]string{"tfwrap-" + failed.ID: nil, "à remettre": {"à remettre"}} {
		written := s.Tfwrap(append([]string{"runs", failed.ID, "--bundle"}, args...)...).Want(0)
		testenv.Contains(t, written.Stdout, s.Path(dir+"/report.json"))
		testenv.Contains(t, s.Read(dir+"/report.json"), failed.ID)
	}
	for args, want := range map[string]string{
		"nope": `no run "nope"`, "2": "2 runs match", "--bundle": "needs a run", "last last": "one run at a time",
		"--limit=-1": "0 or more", "last --bundle --json": "do not go together",
	} {
		testenv.Contains(t, s.Tfwrap(append([]string{"runs"}, strings.Fields(args)...)...).Want(1).Stderr, want)
	}
}
