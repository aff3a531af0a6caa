package report

import (
	"strings"
	"testing"
)

func TestTextGivesCauseEvidenceAndFix(t *testing.T) {
	var text strings.Builder
	err := Text{}.Report(&text, Report{
		Findings: []Finding{
			{Cause: PermissionDenied, Severity: Error, Summary: "denied", Evidence: []string{"one\n\x1b\atwo"}, Fix: "Allow it:\n  code"},
			{Cause: Network, Severity: Warning, Summary: "flaky"},
		},
		Apply:         &Apply{Completed: strings.Split("abcdefghijkl", ""), Failed: []string{"m"}},
		MaybeOrphaned: []string{"m"},
	})
	const want = `tfwrap: denied  [permission-denied]
  one
  two

  To fix: Allow it:
            code

tfwrap: warning: flaky  [network]

  Completed:      a, b, c, d, e, f, g, h, i, j and 2 more
  Failed:         m
  May exist although not in state:  m
`
	if err != nil || text.String() != want {
		t.Errorf("got %v\n%s", err, &text)
	}
}
