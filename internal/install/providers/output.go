package providers

import (
	"encoding/json"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/tfwrap/tfwrap/internal/sys/text"
	"github.com/tfwrap/tfwrap/internal/terraform"
)

// What Terraform prints, from 1.16 on, because tfwrap supplies providers, and how its forms begin and end.
const (
	unmanagedSummary = "Unmanaged providers are in effect"
	unmanagedEnd     = "set."
	boxTop           = "╷"
	boxSide          = "│ "
	boxBottom        = "╵"
	compactStart     = "Warnings:"
	compactEnd       = "-compact-warnings."
)

// Output is init's stdout, less the warning that tfwrap causes. It holds back only what may be the start
// of that warning, so never a question. It is safe for concurrent use.
type Output struct {
	dest    io.Writer
	filters bool

	mu sync.Mutex
	// held are whole lines, and partial is the line that is being written.
	held    []string
	partial string
	// passing says that the start of the current line has been written already.
	passing bool
	// end is how the last line of the warning that is being held ends, or "".
	end string
}

// NewOutput returns the writer for the stdout of an init that Init surrounds. Flush it after Init.
func (i Installer) NewOutput(stdout io.Writer) *Output {
	causes := i.CLI.Name == terraform.Terraform && i.CLI.AtLeast("1.16.0") && !i.CLI.TooNew()
	return &Output{dest: stdout, filters: causes && i.Env.Get(terraform.ReattachVariable) == ""}
}

func (o *Output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.filters {
		return o.dest.Write(p)
	}
	for piece := range strings.Lines(string(p)) {
		line, whole := o.partial+piece, strings.HasSuffix(piece, "\n")
		o.partial = ""
		switch {
		case o.passing || !whole && o.end == "" && !mayStartWarning(plain(line)):
			o.release(line)
			o.passing = !whole
		case whole:
			o.take(line)
		default:
			o.partial = line
		}
	}
	return len(p), nil
}

// Flush writes whatever is still held.
func (o *Output) Flush() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.release(o.partial)
	o.partial, o.end, o.passing = "", "", false
}

// plain also drops the first byte of a colour code, with which a write may end.
func plain(line string) string {
	return text.Plain([]byte(strings.TrimRight(line, "\x1b\r\n")))
}

func mayStartWarning(text string) bool {
	const heading = "Warning: " + unmanagedSummary
	text = strings.ToValidUTF8(text, "") // a write may end within a character
	return strings.HasPrefix(text, "{") || slices.ContainsFunc([]string{boxTop, boxSide + heading, heading, compactStart},
		func(start string) bool { return strings.HasPrefix(start, text) })
}

func (o *Output) take(line string) {
	switch text := plain(line); {
	case o.end != "":
		if o.held = append(o.held, line); strings.HasSuffix(text, o.end) {
			o.dropWarning()
		}
	case text == "", text == boxTop:
		o.release("")
		o.held = []string{line}
	case text == "Warning: "+unmanagedSummary:
		o.end = unmanagedEnd
	case text == boxSide+"Warning: "+unmanagedSummary:
		o.end = boxBottom
	case text == compactStart:
		o.held, o.end = append(o.held, line), compactEnd
	case !isUnmanagedJSON(text):
		o.release(line)
	}
}

// dropWarning discards what is held, except for a compact list that has other warnings too.
func (o *Output) dropWarning() {
	o.held = slices.DeleteFunc(o.held, func(line string) bool { return plain(line) == "- "+unmanagedSummary })
	if o.end == compactEnd && slices.ContainsFunc(o.held, func(line string) bool { return strings.HasPrefix(plain(line), "- ") }) {
		o.release("")
	}
	o.held, o.end = nil, ""
}

func isUnmanagedJSON(text string) bool {
	var message struct {
		Diagnostic struct{ Severity, Summary string }
	}
	return json.Unmarshal([]byte(text), &message) == nil &&
		message.Diagnostic.Severity == "warning" && message.Diagnostic.Summary == unmanagedSummary
}

func (o *Output) release(text string) {
	if text = strings.Join(o.held, "") + text; text != "" {
		_, _ = io.WriteString(o.dest, text)
	}
	o.held = nil
}
