package redact

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tfwrap/tfwrap/internal/sys/text"
)

const secretKey = `(?i)((?:secret|token|passw(?:or)?d|passphrase|[;_]pwd|_pass|` +
	`(?:api|access|private|secret|account|client|signing|encryption|master|license|app)[_-]?key)` +
	`(?:[_-]?(?:data|value|string|base64|pem|wo))?)`

// assignment matches a secret's name, a separator, and a value in double, single or no quotes.
var assignment = text.Pattern(secretKey + `["']?([ \t]*(?:=>|[=:])[ \t]*)` +
	`(?:"((?:[^"\\\n]|\\.)+)|'([^'\n]+)|([^\s"'\\&;,]+))`)

// shownValue matches the line in which Terraform shows a reference's value: local.db.password is "…".
var shownValue = text.Pattern(`[.\[]"?[\w-]*` + secretKey + `(?:"\])? is "((?:[^"\\\n]|\\.)+)`)

// notSecret matches what follows such a name in code and in messages: a reference, a call, a
// placeholder, a path or a link.
var notSecret = text.Pattern(`^(?:(?:var|local|data|module|each|self|[a-z0-9]+_\w+)\.[\w.\[\]*-]*$|[\w.]*[(\[{<]|\$[{(]|\$[A-Z_]+$|` +
	`(?:null|nil|true|false)$|[a-z]+://|arn:|[.~]*/[a-z.]+/|=)`)

// assigned finds the values in key=value, "key": "value", key: value and x.key is "value".
func assigned(v view, lower string) []span {
	clues := []string{"secret", "token", "pass", "pwd", "key"}
	if !slices.ContainsFunc(clues, func(clue string) bool { return strings.Contains(lower, clue) }) {
		return nil
	}
	var spans []span
	if strings.Contains(v.text, ` is "`) {
		for _, m := range shownValue().FindAllStringSubmatchIndex(v.text, -1) {
			spans = append(spans, v.original(span{m[4], m[5]}))
		}
	}
	for _, m := range assignment().FindAllStringSubmatchIndex(v.text, -1) {
		key, separator := span{m[2], m[3]}, v.text[m[4]:m[5]]
		value, quoted := span{max(m[6], m[8]), max(m[7], m[9])}, m[10] < 0
		if !quoted {
			value = span{m[10], m[11]}
		}
		if quoted && !strings.HasPrefix(v.text[value.start:], "${") || !quoted && bareSecret(v.text, key, separator, value) {
			spans = append(spans, v.original(value))
		}
	}
	return spans
}

// LearnShown learns the values that Terraform shows under a secret's name, since the rest of its error
// may repeat them without that name.
func (r *Redactor) LearnShown(text string) {
	for _, m := range shownValue().FindAllStringSubmatch(text, -1) {
		value, err := strconv.Unquote(`"` + m[2] + `"`)
		if err != nil {
			value = m[2]
		}
		r.Add(value)
	}
}

// bareSecret tells an unquoted value from the prose of "failed to get token: connection refused".
func bareSecret(text string, key span, separator string, at span) bool {
	value := text[at.start:at.end]
	switch {
	case notSecret().MatchString(value):
		return false
	case separator == "=":
		return true
	case separator == ":": // as in an ARN
		return len(value) >= shortPart && random(value) && !strings.ContainsAny(value, "/-")
	}
	if ownLine(text, span{key.start, at.end}) {
		return true
	}
	const shortest = 6
	word := strings.TrimRight(value, ".:)")
	return len(word) >= shortest && !strings.HasSuffix(value, ":") && !strings.Contains(word, ".") &&
		(strings.ContainsAny(word, "0123456789!@#$%^*+") || len(word) >= shortPart && random(word))
}

// ownLine reports whether a pair is all that its line holds, as in YAML and INI files.
func ownLine(text string, pair span) bool {
	const longestKey = 200
	before := text[max(0, pair.start-longestKey):pair.start]
	before = before[strings.LastIndexByte(before, '\n')+1:]
	after := strings.TrimLeft(text[pair.end:], " \r")
	// A dot would make the key a resource's address.
	return (after == "" || after[0] == '\n') && !strings.ContainsAny(strings.TrimLeft(before, " \t│|-"), " .") &&
		!strings.HasSuffix(text[pair.start:pair.end], "...")
}
