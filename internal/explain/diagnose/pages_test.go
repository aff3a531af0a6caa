package diagnose

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

var update = flag.Bool("update", false, "write the pages of docs/causes")

// page describes a cause by what tfwrap really prints for each rule's example.
func page(t *testing.T, cause report.Cause) string {
	var file ruleFile
	testenv.Must(t, decode(rulePath(cause), &file))
	var b strings.Builder
	fmt.Fprintf(&b, "<!-- Generated from internal/explain/diagnose/%s. -->\n\n# %s\n\n%s\n", rulePath(cause), cause, file.About)
	for _, r := range file.Rules {
		found := findingsOf(r.Hit)
		if len(found) == 0 {
			t.Fatalf("%s does not hit", r.Name)
		}
		found[0].Evidence = nil
		fmt.Fprintf(&b, "\n## %s\n\n```text\n%s\n```\n\n```text\n", r.Name, r.Hit)
		testenv.Must(t, report.Text{}.Findings(&b, found[:1]))
		b.WriteString("```\n")
	}
	return b.String()
}

func TestThePagesOfCausesAreCurrent(t *testing.T) {
	t.Parallel()
	docs := filepath.Join(testenv.Root(), "docs")
	for _, cause := range report.Causes() {
		name, want := "causes/"+string(cause)+".md", page(t, cause)
		if *update {
			testenv.WriteFile(t, filepath.Join(docs, name), want)
		}
		if got, _ := os.ReadFile(filepath.Join(docs, name)); string(got) != want {
			t.Errorf("docs/%s is stale: run go test ./internal/explain/diagnose -run Pages -update", name)
		}
		testenv.Contains(t, testenv.ReadFile(t, filepath.Join(docs, "causes.md")), "("+name+")")
	}
}
