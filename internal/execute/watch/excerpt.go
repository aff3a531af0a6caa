package watch

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tfwrap/tfwrap/internal/record/logfacts"
	"github.com/tfwrap/tfwrap/internal/record/outcome"
	"github.com/tfwrap/tfwrap/internal/sys/text"
)

const (
	// justBefore is how long before a death a logged error may have to do with it.
	justBefore = 10 * time.Second

	maxErrorLines, maxErrorLine = 32, 32 << 10
	maxStacks, maxStackLines    = 8, 200
	maxStackLine                = 1 << 10
)

// logExcerpt keeps, of all that a provider logs, what may explain its death. The rest is dropped at once.
type logExcerpt struct {
	errorLines []errorLine
	// stacks are the panics whose processes have not yet been seen to end, the oldest first.
	stacks [][]string
	// tracing is set while the lines that come belong to the last stack.
	tracing bool
}

// errorLine is a line that may hold an error. Few are ever needed, so they are parsed only then.
type errorLine struct {
	line string
	at   time.Time
}

func (x *logExcerpt) add(line string, at time.Time) {
	switch {
	case logfacts.StartsPanic(line) && !x.inPreamble():
		x.stacks, x.tracing = keepLast(x.stacks, []string{clip(line, maxStackLine)}, maxStacks), true
	case x.tracing && !isLogEntry(line):
		if last := &x.stacks[len(x.stacks)-1]; len(*last) < maxStackLines {
			*last = append(*last, clip(line, maxStackLine))
		}
	case mayBeError(line):
		x.errorLines = keepLast(x.errorLines, errorLine{clip(line, maxErrorLine), at}, maxErrorLines)
	}
}

// inPreamble reports whether the runtime has announced a fatal error, which is now to follow.
func (x *logExcerpt) inPreamble() bool {
	if !x.tracing {
		return false
	}
	last := x.stacks[len(x.stacks)-1]
	return strings.HasPrefix(last[0], "runtime") && !slices.ContainsFunc(last, func(line string) bool { return strings.HasPrefix(line, "goroutine ") })
}

// isLogEntry tells the log of the goroutines that still run, and of other processes, from a stack.
func isLogEntry(line string) bool {
	dated := len(line) > len("2006/") && strings.HasPrefix(line, "20") && (line[4] == '/' || line[4] == '-')
	return dated || hasAnyPrefix(line, "{", "[TRACE]", "[DEBUG]", "[INFO]", "[WARN]", "[ERROR]") || strings.Contains(line, " timestamp=")
}

func mayBeError(line string) bool {
	return slices.ContainsFunc([]string{
		"rror", "ERROR", "ailed", "enied", "xception", "orbidden", "nauthorized", "xceeded", "xpired",
		"status_code=4", "status_code=5", `status_code":4`, `status_code":5`,
	}, func(clue string) bool { return strings.Contains(line, clue) })
}

func (x *logExcerpt) panicked() bool {
	return slices.ContainsFunc(x.stacks, func(stack []string) bool {
		return slices.ContainsFunc(stack, func(line string) bool { return strings.HasPrefix(line, "goroutine ") })
	})
}

// takeStack gives each panic to one death.
func (x *logExcerpt) takeStack() logfacts.Stack {
	if len(x.stacks) == 0 {
		return logfacts.Stack{}
	}
	stack := x.stacks[0]
	x.stacks = x.stacks[1:]
	x.tracing = x.tracing && len(x.stacks) > 0
	return logfacts.ReadStack(strings.TrimSpace(strings.Join(stack, "\n")))
}

// complaints returns the errors that were logged just before a time, the latest first.
func (x *logExcerpt) complaints(before time.Time, reduce reducer) []outcome.Complaint {
	var found []outcome.Complaint
	for _, t := range slices.Backward(x.errorLines) {
		if before.Sub(t.at) > justBefore {
			break
		}
		if c, ok := complaintIn(t.line, reduce); ok && !slices.Contains(found, c) {
			found = append(found, c)
		}
	}
	return found
}

// reducer is Options.Reduce.
type reducer func(text string) logfacts.Facts

// complaintIn reads the message of a log entry, and those of its fields that describe a failure.
// The others, such as the request, say nothing of one.
func complaintIn(line string, reduce reducer) (outcome.Complaint, bool) {
	message, fields := splitEntry(line)
	if strings.HasPrefix(fields["@module"], "sdk") { // it logs the errors that Terraform is sent anyway
		return outcome.Complaint{}, false
	}
	if dump := objectDump().FindStringIndex(message); dump != nil { // its words are the user's data
		message = message[:dump[0]]
	}
	parts := []string{message, fields["error"], fields["err"]}
	status := cmp.Or(fields["http.status_code"], fields["tf_http_res_status_code"])
	refused := strings.HasPrefix(status, "4") || strings.HasPrefix(status, "5")
	if refused {
		parts = append(parts, "StatusCode: "+status, cmp.Or(fields["http.response.body"], fields["tf_http_res_body"]))
	}
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	text := strings.Join(strings.Fields(strings.Join(parts, ": ")), " ")
	severe := fields["@level"] == "error" || strings.Contains(message, "[ERROR]")
	text = strings.TrimLeft(logPrefix().ReplaceAllString(text, ""), " ")
	if text == "" || !severe && !refused && !mayBeError(text) {
		return outcome.Complaint{}, false
	}
	return outcome.Complaint{Facts: reduce(text), Severe: severe, ResourceType: cmp.Or(fields["tf_resource_type"], fields["tf_data_source_type"])}, true
}

// toolComplaints reduces what tools printed to stderr, the latest first: the lines together, since a
// message may have several, and then each alone. A shell's trace holds commands, and no error.
func toolComplaints(printed []string, reduce reducer) (found []logfacts.Facts) {
	const mostLines = 6
	var said []string
	for _, line := range slices.Backward(printed) { // each call runs the tool again
		if line = strings.TrimSpace(line); line != "" && line[0] != '+' && !slices.Contains(said, line) && len(said) < mostLines {
			said = append(said, line)
		}
	}
	inOrder := slices.Clone(said)
	slices.Reverse(inOrder)
	for _, text := range slices.Insert(said, 0, strings.Join(inOrder, "\n")) {
		if text != "" {
			found = append(found, reduce(text))
		}
	}
	return slices.Compact(found)
}

var (
	logPrefix  = text.Pattern(`^(?:\d{4}/\d\d/\d\d [\d:.]+ )?(?:\[(?:TRACE|DEBUG|INFO|WARN|ERROR)\] ?)*`)
	objectDump = text.Pattern(`\w\.[A-Z]\w*\{|&[A-Z]\w*\{|\bmap\[`)
	firstField = text.Pattern(`:\s+[@\w.]+=`)
	// A value is bare, quoted, or on the lines that follow, behind bars.
	field = text.Pattern(`(?:^|\s)([@\w./:-]+)=((?:\n  \| .*)+|"(?:[^"\\]|\\.)*"|\S*)`)
)

// splitEntry reads a provider's log entry: JSON as the provider writes it, or text as Terraform does.
func splitEntry(line string) (message string, fields map[string]string) {
	if fields = jsonFields(line); fields["@message"] != "" {
		return fields["@message"], fields
	}
	if strings.HasPrefix(line, `{"@`) { // cut short, so its fields cannot be told apart
		return "", nil
	}
	at := firstField().FindStringIndex(line)
	if at == nil || !strings.Contains(line, "@module=") && !strings.Contains(line, " timestamp=") && len(line) < maxErrorLine/2 {
		return line, nil
	}
	return line[:at[0]], textFields(line[at[0]+1:])
}

func jsonFields(line string) map[string]string {
	var raw map[string]json.RawMessage
	if json.Unmarshal([]byte(line), &raw) != nil {
		return nil
	}
	fields := make(map[string]string, len(raw))
	for key, value := range raw {
		text := string(value)
		_ = json.Unmarshal(value, &text) // any other type stays as it is written
		fields[key] = text
	}
	return fields
}

func textFields(text string) map[string]string {
	fields := map[string]string{}
	for _, match := range field().FindAllStringSubmatch(text, -1) {
		value := match[2]
		if unquoted, err := strconv.Unquote(value); err == nil {
			value = unquoted
		}
		fields[match[1]] = strings.TrimSpace(strings.ReplaceAll(value, "\n  | ", "\n"))
	}
	return fields
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// clip cuts a text at a space.
func clip(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return text[:max(0, strings.LastIndexAny(text[:most], " \n"))] + " …"
}
