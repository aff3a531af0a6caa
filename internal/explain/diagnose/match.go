package diagnose

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tfwrap/tfwrap/internal/explain/logread"
	"github.com/tfwrap/tfwrap/internal/record/logfacts"
	"github.com/tfwrap/tfwrap/internal/record/outcome"
	"github.com/tfwrap/tfwrap/internal/record/report"
)

// match is a diagnostic with the rule that explains it.
type match struct {
	logread.Diagnostic
	rule *rule
	// at is where in the message the rule matched.
	at int
	// reduced is set if the error may not be quoted. The diagnostic then has no text, and source says
	// where the error was.
	reduced *logfacts.Facts
	source  string
	// unanswered is the finding's Unanswered. It is noted before any text is masked or left out.
	unanswered bool
}

// match returns the rule for a diagnostic, after an urgent one if that applies too. If no rule knows
// much about it, the words that matter may have been broken across lines.
func (s *ruleSet) match(d logread.Diagnostic) []match {
	found := s.matchAsItIs(d)
	if vagueness(found) <= specific.order() || len(d.Lines) == 1 {
		return found
	}
	if again := s.matchAsItIs(d.Unwrapped()); vagueness(again) < min(vagueness(found), wrapper.order()) {
		return again
	}
	return found
}

// isUnanswered reports whether the error is that a provider gave no answer.
func (m match) isUnanswered() bool {
	if m.rule.Cause == report.ProviderStartFailed {
		return strings.Contains(m.Message, "Failed to read any lines")
	}
	return outcome.IsUnanswered(m.Message)
}

func vagueness(matches []match) int {
	if last := matches[len(matches)-1].rule; last.Cause != report.Unknown {
		return last.Rank.order()
	}
	return len(ranks)
}

// matchAsItIs lets the best rank decide the cause, and within a rank the last match: an error ends with
// the one it wraps. Of that cause's rules the first in its file, which is the most exact, gives the words.
func (s *ruleSet) matchAsItIs(d logread.Diagnostic) []match {
	text := withoutNames(d)
	if strings.HasPrefix(d.Provider, "terraform-provider-") { // a log names the program before each line
		text += " " + lower(d.Provider)
	}
	var result, found []match
	for _, r := range s.rules {
		at := r.find(text)
		switch {
		case at < 0, r.Located && d.Location == "":
		case r.Rank == urgent:
			result = append(result, match{Diagnostic: d, rule: r, at: min(at, len(d.Message))})
		default:
			found = append(found, match{Diagnostic: d, rule: r, at: min(at, len(d.Message))})
		}
	}
	if len(found) == 0 {
		if len(result) > 0 {
			return result
		}
		return []match{{Diagnostic: d, rule: s.fallback}}
	}
	best := slices.MinFunc(found, func(a, b match) int {
		if a.rule.Rank != b.rule.Rank {
			return a.rule.Rank.order() - b.rule.Rank.order()
		}
		return b.at - a.at
	})
	first := slices.IndexFunc(found, func(m match) bool {
		return m.rule.Cause == best.rule.Cause && m.rule.Rank == best.rule.Rank
	})
	return append(result, found[first])
}

func (r *rule) find(text string) int {
	at := r.Match.last(text)
	if at < 0 || len(r.With) > 0 && r.With.last(text) < 0 || r.Unless.last(text) >= 0 {
		return -1
	}
	return at
}

// usersWords capture where an error quotes its user: the name of the object that a provider was
// working on, a provisioner's command, and the message of a condition.
var usersWords = sync.OnceValue(func() []*regexp.Regexp {
	return []*regexp.Regexp{
		regexp.MustCompile(`^(?:error )?[a-z]+ing [a-z0-9 ]+ (?:\(([^()]*)\)|"([^"]*)")`),
		regexp.MustCompile(`error running command '(.*)': (?:exit status|signal:|exec:)`),
		regexp.MustCompile(`^(?:invalid value for variable|[a-z ]+ (?:precondition|postcondition|assertion) failed) (.*)`),
	}
})

// withoutNames returns the message in lower case, with the user's names blanked and its offsets kept.
func withoutNames(d logread.Diagnostic) string {
	text := lower(d.Message)
	if d.Resource != "" {
		_, name, _ := strings.Cut(lower(d.Resource), "_")
		if name != "" {
			text = strings.ReplaceAll(text, name, strings.Repeat("~", len(name)))
		}
	}
	for _, pattern := range usersWords() {
		spans := pattern.FindStringSubmatchIndex(text)
		for i := 2; i < len(spans); i += 2 {
			if start, end := spans[i], spans[i+1]; start >= 0 {
				text = text[:start] + strings.Repeat("~", end-start) + text[end:]
			}
		}
	}
	return text
}

// lower changes ASCII letters alone, so that an offset means the same in both texts.
func lower(text string) string {
	b := []byte(text)
	for i, c := range b {
		if 'A' <= c && c <= 'Z' {
			b[i] = c + 'a' - 'A'
		}
	}
	return string(b)
}
