package providerhost

import (
	"bytes"
	"strings"

	"github.com/tfwrap/tfwrap/internal/record/logfacts"
	"github.com/tfwrap/tfwrap/internal/sys/text"
)

// maxLine is the length at which a line of a provider's output is cut.
const maxLine = 64 << 10

// isTrace reports whether a log line has the level that direct mode does not see either.
func isTrace(line []byte) bool {
	return bytes.HasPrefix(line, []byte("{")) && bytes.Contains(line, []byte(`"@level":"trace"`))
}

// stderrSummary keeps, of a process's stderr, what tells one death from another.
type stderrSummary struct {
	// panic is the first line of a Go panic or fatal error, and frames the places in its first stack.
	panic  string
	frames []string
	stacks int
	// unloadable is set if the dynamic loader complained.
	unloadable bool
}

func (w *stderrSummary) add(line string) {
	switch {
	case line == "", strings.HasPrefix(line, "{"):
		return
	case logfacts.IsPanicMessage(line):
		w.panic, w.frames, w.stacks = line, nil, 0
	case w.panic == "":
		w.unloadable = w.unloadable || strings.Contains(line, "loading shared librar") || strings.Contains(line, "version `GLIBC_")
	case strings.HasPrefix(line, "goroutine "):
		w.stacks++
	case w.stacks == 1 && strings.HasPrefix(line, "\t"):
		place, _, _ := strings.Cut(line[1:], " +0x")
		w.frames = append(w.frames, place)
	}
}

var numbers = text.Pattern(`0x[0-9a-f]+|\d+`)

// signature is equal for two panics that are the same fault, and empty if there was none.
// The stack decides, since a message may hold a request id or an address.
func (w *stderrSummary) signature() string {
	if len(w.frames) > 0 {
		return strings.Join(w.frames, "\n")
	}
	return numbers().ReplaceAllString(w.panic, "0")
}

// String says what may be said of the panic, or that the loader lacked a library, or nothing.
// Terraform would not print the lines themselves.
func (w *stderrSummary) String() string {
	switch {
	case w.panic != "":
		return logfacts.PanicMessage(w.panic)
	case w.unloadable:
		return "a shared library that it needs is missing or too old"
	}
	return ""
}
