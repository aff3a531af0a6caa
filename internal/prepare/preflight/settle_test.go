package preflight_test

import (
	"reflect"
	"testing"

	"github.com/tfwrap/tfwrap/internal/prepare/preflight"
	"github.com/tfwrap/tfwrap/internal/record/report"
)

func TestAWarningThatCameTrueIsNotRepeated(t *testing.T) {
	type findings = []report.Finding
	missing := report.Finding{Cause: report.ExecToolMissing, Severity: report.Error, Subject: "jq", Summary: "jq is not installed", Evidence: []string{"seen"}, Fix: "general"}
	needs := func(tool string) report.Finding {
		return report.Finding{Cause: report.ExecToolMissing, Severity: report.Warning, Subject: tool, Evidence: []string{"run by"}, Fix: "pin " + tool}
	}
	merged := missing
	merged.Evidence, merged.Fix = []string{"seen", "run by"}, "pin jq"
	crash := report.Finding{Cause: report.ProviderPanic, Severity: report.Error, Subject: "it panics", Fix: "This fault is known: it panics."}
	known := func(note string) report.Finding {
		return report.Finding{Cause: report.ProviderBug, Severity: report.Warning, Subject: note}
	}
	for name, c := range map[string]struct{ result, before, want findings }{
		"the same tool":         {findings{missing}, findings{needs("aws"), needs("jq")}, findings{merged, needs("aws")}},
		"a part of a name":      {findings{missing}, findings{needs("j")}, findings{missing, needs("j")}},
		"a word of the summary": {findings{missing}, findings{needs("installed")}, findings{missing, needs("installed")}},
		"another cause":         {findings{missing}, findings{known("jq")}, findings{missing, known("jq")}},
		"a known fault":         {findings{crash}, findings{known("it panics"), known("it leaks")}, findings{crash, known("it leaks")}},
		"a run that passed":     {nil, findings{needs("jq")}, findings{needs("jq")}},
	} {
		if got := preflight.Settle(c.result, c.before); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}
