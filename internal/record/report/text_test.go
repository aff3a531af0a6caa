package report

import (
	"slices"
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

func TestAFixIsSplitIntoProseAndCode(t *testing.T) {
	got := Passages("Do this.\nOr that:\n  a {\n\n    b\n  }\nThen plan.")
	want := []Passage{{"Do this.\nOr that:", false}, {"a {\n\n  b\n}", true}, {"Then plan.", false}}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestALongListIsAbridged(t *testing.T) {
	for want, got := range map[string]string{
		"a, b":            Abridge([]string{"a", "b"}, 2),
		"a, b and 3 more": Abridge([]string{"a", "b"}, 5),
		"a, b, c, d, e, f, g, h, i, j and 2 more": Abridge(strings.Split("abcdefghijkl", ""), 12),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
