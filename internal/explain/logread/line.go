package logread

import (
	"strings"
	"unicode/utf8"

	"github.com/tfwrap/tfwrap/internal/sys/text"
)

// line is one line without its decoration.
type line struct {
	text string
	// indented and boxed say what stood before the text.
	indented, boxed bool
	// edge is ╷ or ╵ on the line that opens or closes a box.
	edge rune
	// errorLevel is set where a logger marked the line as an error.
	errorLevel bool
	// debugLog marks TF_LOG's lines, and plugin names the provider binary that wrote one.
	debugLog bool
	plugin   string
}

// plain returns a line as valid UTF-8, without colour. A byte order mark begins a later line where
// the logs of several CI steps were joined.
func plain(raw []byte) string {
	s := strings.TrimPrefix(text.Plain(raw), "\ufeff")
	if strings.Contains(s, "[0m") || strings.Contains(s, "[31m") || strings.Contains(s, "[1m") {
		s = syntax().spelledColour.ReplaceAllString(s, "")
	}
	return strings.ToValidUTF8(s, "")
}

// parseLine removes what CI systems, Terragrunt, loggers and Terraform's boxes put before the text.
func parseLine(text string) line {
	l := line{text: text, debugLog: strings.HasPrefix(text, "  | ")}
	const mostPrefixes = 8
	for range mostPrefixes {
		trimmed := strings.TrimLeft(l.text, " \t")
		l.indented, l.text = len(trimmed) < len(l.text), trimmed
		if l.debugLog || !l.cutPrefix() {
			break
		}
	}
	if !l.debugLog {
		l.cutBox()
	}
	l.text = strings.TrimSpace(l.text)
	return l
}

func (l *line) cutPrefix() bool {
	if l.text == "" || l.text[0] >= utf8.RuneSelf {
		return false
	}
	s := syntax()
	if end := s.stamp.FindStringIndex(l.text); end != nil {
		l.text = l.text[end[1]:]
	} else if end := s.label.FindStringIndex(l.text); end != nil {
		l.text = l.text[end[1]:]
	} else if m := s.terraformLog.FindStringSubmatch(l.text); m != nil && !strings.Contains(l.text, "│") {
		l.text, l.plugin = l.text[len(m[0]):], m[2]
		l.errorLevel, l.debugLog = strings.HasPrefix(m[1], "ERR"), true
	} else if m := s.level.FindStringSubmatch(l.text); m != nil {
		l.text = l.text[len(m[0]):]
		l.errorLevel = m[1] == "" || m[1] == "error" || m[1] == "fatal"
		if strings.HasSuffix(m[0], `"`) {
			l.text = strings.ReplaceAll(strings.TrimSuffix(l.text, `"`), `\"`, `"`)
		}
	} else {
		return false
	}
	return true
}

// cutBox drops the box's left side, and with it any prefix that cutPrefix did not know.
func (l *line) cutBox() {
	const longestPrefix = 200
	at := strings.IndexAny(l.text[:min(len(l.text), longestPrefix)], "│╷╵")
	switch {
	case at >= 0 && !strings.Contains(l.text[:at], "Error") && !syntax().attribute.MatchString(l.text):
		side, size := utf8.DecodeRuneInString(l.text[at:])
		l.text, l.boxed = l.text[at+size:], true
		if side != '│' {
			l.edge = side
		}
	case strings.HasPrefix(l.text, "|"):
		l.text, l.boxed = l.text[1:], true
	default:
		return
	}
	l.indented = strings.HasPrefix(l.text, "  ")
}

// cutLike removes a prefix that equals the model but for its numbers and spacing.
func cutLike(text, model string) string {
	rest := text
	for model = strings.TrimSpace(model); model != ""; {
		switch {
		case rest == "":
			return text
		case isDigit(model[0]) && isDigit(rest[0]):
			model, rest = strings.TrimLeft(model, "0123456789"), strings.TrimLeft(rest, "0123456789")
		case model[0] == ' ' && rest[0] == ' ':
			model, rest = strings.TrimLeft(model, " "), strings.TrimLeft(rest, " ")
		case model[0] == rest[0]:
			model, rest = model[1:], rest[1:]
		default:
			return text
		}
	}
	return strings.TrimSpace(rest)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
