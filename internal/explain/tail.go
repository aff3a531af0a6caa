package explain

import (
	"strings"

	"github.com/tfwrap/tfwrap/internal/explain/logread"
	"github.com/tfwrap/tfwrap/internal/sys/text"
)

const (
	tailBytes = 8 << 10
	tailLines = 10
)

// tail remembers the end of a stream, for a failure that printed no error.
type tail struct {
	end []byte
	cut bool
}

func (t *tail) Write(p []byte) (int, error) {
	t.cut = t.cut || len(t.end)+len(p) > tailBytes
	t.end = append(t.end, p[max(0, len(p)-tailBytes):]...)
	t.end = t.end[max(0, len(t.end)-tailBytes):]
	return len(p), nil
}

// Lines returns the last few lines that are not blank and may be quoted. conceal gets all the text
// that is left before any is dropped, and a line whose start is lost is left out, because half a
// secret cannot be recognised.
func (t *tail) Lines(conceal func(string) string) []string {
	end := text.Plain(t.end)
	if t.cut {
		_, end, _ = strings.Cut(end, "\n")
	}
	var lines []string
	for line := range strings.Lines(conceal(strings.Join(logread.Prose(strings.Split(end, "\n")), "\n"))) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines[max(0, len(lines)-tailLines):]
}
