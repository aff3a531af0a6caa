package watch

import (
	"strings"
	"time"
)

// entry is one entry of Terraform's log.
type entry struct {
	time   time.Time
	level  level
	logger string
	// text is the message and its fields, or the whole line of a log in JSON.
	text string
}

// parseEntry reads the line with which an entry begins. Any other line continues the one before.
func parseEntry(line string) (entry, bool) {
	if strings.HasPrefix(line, `{"@`) {
		return jsonEntry(line)
	}
	// 2026-01-02T15:04:05.000Z [DEBUG] logger: message: key=value
	stamp, rest, _ := strings.Cut(line, " [")
	at, err := time.Parse("2006-01-02T15:04:05.000Z0700", stamp[:min(len(stamp), len(time.RFC3339Nano))])
	if err != nil {
		return entry{}, false
	}
	name, rest, _ := strings.Cut(rest, "]")
	e := entry{time: at, level: parseLevel(name), text: strings.TrimLeft(rest, " ")}
	// An empty message has no colon before it, and the core's logger has no name.
	if logger, text, _ := strings.Cut(e.text, ": "); !strings.Contains(logger, " ") {
		e.logger, e.text = strings.TrimSuffix(logger, ":"), text
	}
	return e, true
}

// jsonEntry finds the level and the logger by their text, which also works in a line that was cut
// short. Within a string, their quotes would be escaped.
func jsonEntry(line string) (entry, bool) {
	value := func(key string) string {
		_, rest, _ := strings.Cut(line, `"`+key+`":"`)
		text, _, _ := strings.Cut(rest, `"`)
		return text
	}
	at, err := time.Parse(time.RFC3339Nano, value("@timestamp"))
	if err != nil {
		at = time.Now()
	}
	return entry{time: at, level: parseLevel(value("@level")), logger: value("@module"), text: line}, value("@level") != ""
}

// parts splits one of the entries that Terraform itself writes.
func (e entry) parts() (message string, fields map[string]string) {
	if fields = jsonFields(e.text); fields != nil {
		return fields["@message"], fields
	}
	message, rest, _ := strings.Cut(e.text, ":")
	return message, textFields(rest)
}
