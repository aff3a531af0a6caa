package crash

import (
	"slices"

	"github.com/tfwrap/tfwrap/internal/explain/diagnose"
	"github.com/tfwrap/tfwrap/internal/record/logfacts"
	"github.com/tfwrap/tfwrap/internal/record/report"
)

// withToolErrors completes the finding of an exec credential tool that failed. Terraform tells only
// its exit code; why it failed went to its stderr, which Terraform does not show.
func withToolErrors(findings []report.Finding, said []logfacts.Facts) []report.Finding {
	findings = slices.Clone(findings)
	i := slices.IndexFunc(findings, func(f report.Finding) bool { return f.Cause == report.ExecToolFailed })
	if i < 0 || len(said) == 0 {
		return findings
	}
	note := func(text string) { findings[i].Evidence = append(slices.Clone(findings[i].Evidence), text) }
	for _, facts := range said {
		inner, known := diagnose.FromFacts(facts, "The tool printed")
		if !known || inner.Cause == report.ExecToolFailed {
			continue
		}
		note("The tool said that " + inner.Summary + ".")
		if slices.ContainsFunc(findings, func(f report.Finding) bool { return f.Cause == inner.Cause }) {
			return findings
		}
		inner.Resources = findings[i].Resources
		return slices.Insert(findings, i+1, inner)
	}
	if facts := said[0].String(); facts != "" {
		note("The tool printed an error: " + facts + ".")
	}
	note("What the tool printed is left out, since it may hold a secret. Run it by hand to read it.")
	return findings
}
