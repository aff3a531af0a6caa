package logread

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// private holds the patterns of the text that is never quoted.
var private = sync.OnceValue(func() (p struct{ configFile, joinedValues, jsonLine *regexp.Regexp }) {
	p.configFile = regexp.MustCompile(`\.(?:tf|tofu|tftest\.hcl|tofutest\.hcl|tfquery\.hcl)(?:\.json)?$`)
	p.joinedValues = regexp.MustCompile(`((?:\.tfvars|\.tfbackend|\.hcl|/dev/fd/\d+)(?:\.json)? line \d+):? +\d+:.*`)
	p.jsonLine = regexp.MustCompile(`^(?:"(?:[^"\\]|\\.)*"(?:: .*|,?)|[\[\]{}]{1,2},?|(?:-?[\d.e+]+|null|true|false),?)$`)
	return p
})

// isValuesFile goes by what is not configuration, since a file of variables or of a backend's
// settings may have any name.
func isValuesFile(name string) bool { return !private().configFile.MatchString(name) }

// skipsState reports whether a line is part of a state, which Terraform prints when it cannot save it.
// Lines of another stream may come between them.
func (p *parser) skipsState(l line) bool {
	switch {
	case strings.HasPrefix(l.text, `"lineage": "`):
		p.inState = true
	case strings.Contains(l.text, `"lineage":"`), strings.Contains(l.text, `"lineage\":`):
		return !strings.Contains(l.text, "Error") || strings.HasPrefix(l.text, "{")
	case !p.inState || !private().jsonLine.MatchString(l.text):
		return false
	case strings.HasPrefix(l.text, `"check_results":`):
		p.inState = false
	}
	return true
}

// Prose returns the lines of a text that may be quoted: none of a log, a plan, a state or a source
// file. The later lines of a log entry cannot be recognised, so a text with any log yields none.
func Prose(lines []string) []string {
	var kept []string
	for _, text := range lines {
		switch l := parseLine(plain([]byte(text))); {
		case l.debugLog, strings.HasPrefix(l.text, `{"@`) && !strings.Contains(l.text, `.ui"`):
			return nil
		case !isData(l.text):
			kept = append(kept, text)
		}
	}
	return kept
}

func isData(text string) bool {
	return isCode(text) || strings.HasPrefix(text, `{"`) || private().jsonLine.MatchString(text) || syntax().code.MatchString(text)
}

// Rewritten returns the diagnostic without the lines of any file of values, and with its other text
// passed through clean. That is given neighbouring lines together, since a value may span several.
// isCode is set for lines of the configuration.
func (d Diagnostic) Rewritten(clean func(text string, isCode bool) string) Diagnostic {
	lines := slices.DeleteFunc(slices.Clone(d.Lines), func(l Line) bool {
		return l.values || d.InValuesFile && !l.place && (l.Source || syntax().code.MatchString(l.Text))
	})
	isCode := func(l Line) bool { return l.place || l.Source && syntax().code.MatchString(l.Text) }
	out := d
	out.Lines = nil
	var words []string
	for len(lines) > 0 {
		first := lines[0]
		var texts []string
		for ; len(lines) > 0 && lines[0].Source == first.Source && lines[0].place == first.place && isCode(lines[0]) == isCode(first); lines = lines[1:] {
			texts = append(texts, private().joinedValues.ReplaceAllString(lines[0].Text, "$1"))
		}
		for text := range strings.SplitSeq(clean(strings.Join(texts, "\n"), isCode(first)), "\n") {
			out.Lines = append(out.Lines, Line{Text: text, Source: first.Source, place: first.place})
			if first.Source || first.place {
				continue
			}
			if len(words) == 0 {
				text = out.readTitle(text)
			}
			words = append(words, strings.Fields(strings.ReplaceAll(text, "│", " "))...)
		}
	}
	out.Message = syntax().inlineBlock.ReplaceAllString(strings.Join(words, " "), "$1")
	out.Resource, out.Provider = d.Resource, d.Provider
	return out
}
