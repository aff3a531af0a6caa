package diagnose

import (
	"strings"

	"github.com/tfwrap/tfwrap/internal/explain/logread"
	"github.com/tfwrap/tfwrap/internal/record/report"
)

const longestQuotedLine = 1200

// quote returns the error as it was printed. A long one is cut down to its start and the lines
// around the match, and more so where it is not the finding's first.
func (m match) quote(first bool) string {
	if m.reduced != nil {
		return m.reducedEvidence()
	}
	opening, before, after := 2, 1, 2
	if first {
		opening, before, after = 12, 3, 8
	}
	focus := m.focus()
	if m.Origin == logread.Loose && focus > opening {
		opening = 0
	}
	var lines []string
	shown, inKey := -1, false
	for i, l := range m.Lines {
		// A key is left out whole: a part of one could not be recognised and redacted.
		inKey = inKey || strings.Contains(l.Text, "-----BEGIN")
		wanted := i < opening || focus-before <= i && i <= focus+after
		switch {
		case l.Source && m.rule.Cause != report.ConfigError:
			opening++
			if shown == i-1 {
				shown = i
			}
		case wanted && (!inKey || i == 0):
			if shown != i-1 && len(lines) > 0 {
				lines = append(lines, "[…]")
			}
			lines, shown = append(lines, logread.Shorten(l.Text, longestQuotedLine)), i
		}
		inKey = inKey && !strings.Contains(l.Text, "-----END")
	}
	return strings.Join(lines, "\n")
}

// focus returns the line in which the rule matched.
func (m match) focus() int {
	if m.rule.Cause == report.Unknown && m.at == 0 {
		return max(0, m.Complaint())
	}
	words := strings.Fields(m.Message[m.at:])
	for n := min(len(words), 4); n > 0; n-- {
		phrase := strings.Join(words[:n], " ")
		for i, l := range m.Lines {
			if !l.Source && strings.Contains(l.Text, phrase) {
				return i
			}
		}
	}
	return 0
}
