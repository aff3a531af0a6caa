package explain

import (
	"slices"
	"strings"
	"testing"
)

func TestTheTailHasWholeLinesOnly(t *testing.T) {
	var tail tail
	_, _ = tail.Write([]byte("secret" + strings.Repeat("x", tailBytes) + "\n\n\x1b[31m last \x1b[0m\r\n"))
	if got := tail.Lines(strings.TrimSpace); !slices.Equal(got, []string{"last"}) {
		t.Errorf("got %.60q", got)
	}
}
