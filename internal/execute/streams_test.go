package execute

import (
	"io"
	"strings"
	"testing"
)

type panickingWriter struct{}

func (panickingWriter) Write([]byte) (int, error) { panic("a bug") }

func TestAnObserverThatPanicsLosesNoOutput(t *testing.T) {
	var dest, other strings.Builder
	output := &tee{[]io.Writer{&dest, panickingWriter{}, &other}}
	for _, part := range []string{"a", "b"} {
		_, _ = output.Write([]byte(part))
	}
	if dest.String() != "ab" || other.String() != "ab" {
		t.Errorf("got %q and %q", &dest, &other)
	}
}
