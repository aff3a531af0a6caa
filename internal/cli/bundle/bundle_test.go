package bundle

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

const aws = "registry.terraform.io/hashicorp/aws"

func crashed() report.Report {
	queue := []string{"aws_sqs_queue.a"}
	return report.Report{
		Schema: report.Schema, Command: "apply", CLI: report.CLI{Name: "tofu", Version: "1.11.5"}, MaybeOrphaned: queue,
		Providers: []report.Provider{{Source: aws, Version: "4.67.0"}, {Source: "example.com/acme/private", Version: "1.0.0"}},
		Timeline:  []report.Moment{{Time: time.Unix(0, 0), Kind: report.Crashed, Provider: aws, PID: 7, Detail: "exit status 2"}},
		Findings: []report.Finding{
			{Cause: report.ProviderPanic, Summary: "it crashed", Provider: aws, Resources: queue, Evidence: []string{"panic: ```"}, Stack: "goroutine 1"},
			{Cause: report.PermissionDenied, Summary: "denied", Resources: queue, Evidence: []string{"AccessDenied"}},
			{Cause: report.QuotaExceeded, Summary: "too many", Evidence: []string{"LimitExceeded"}},
		},
	}
}

func names(paths []string) (bases []string) {
	for _, path := range paths {
		bases = append(bases, filepath.Base(path))
	}
	return bases
}

func TestACrashGetsADraft(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "bundle")
	paths, err := Write(dir, crashed())
	testenv.Must(t, err)
	if want := []string{"report.json", "diagnosis.txt", "timeline.txt", "stack.txt", "bug-report.md"}; !slices.Equal(names(paths), want) {
		t.Fatalf("wrote %v", paths)
	}
	testenv.Contains(t, testenv.ReadFile(t, paths[2]), "1970-01-01T00:00:00.000Z  "+aws+"  pid 7  crashed: exit status 2\n")
	draft := testenv.ReadFile(t, paths[4])
	testenv.Contains(t, draft, "# it crashed\n", "- tofu 1.11.5\n- "+aws+" 4.67.0\n", "``````\npanic: ```\n``````", "AccessDenied",
		"tofu apply", "goroutine 1", "https://github.com/hashicorp/terraform-provider-aws/issues", "not in state")
	testenv.Lacks(t, draft, "acme", "LimitExceeded")
}

func TestNoDraftWhereNoProgramIsAtFault(t *testing.T) {
	paths, err := Write(t.TempDir(), report.Report{Findings: crashed().Findings[1:]})
	testenv.Must(t, err)
	if want := []string{"report.json", "diagnosis.txt"}; !slices.Equal(names(paths), want) {
		t.Errorf("wrote %v", paths)
	}
}

func TestAnEditedDraftIsKept(t *testing.T) {
	dir := t.TempDir()
	for range 2 {
		_, err := Write(dir, crashed())
		testenv.Must(t, err)
	}
	edited := testenv.WriteFile(t, filepath.Join(dir, "bug-report.md"), "an hour's work")
	testenv.Must(t, os.Remove(filepath.Join(dir, "report.json")))
	_, err := Write(dir, crashed())
	if err == nil || testenv.ReadFile(t, edited) != "an hour's work" || testenv.Exists(filepath.Join(dir, "report.json")) {
		t.Fatalf("the directory was changed, with error %v", err)
	}
	testenv.Contains(t, err.Error(), edited, "another directory")
}
