package text

import (
	"slices"
	"testing"
)

func TestAnySplitGivesTheSameLines(t *testing.T) {
	const text = "one\n\nfar too long\nlast"
	for size := 1; size <= len(text); size++ {
		var got []string
		w := LineWriter{Max: 7, Line: func(line []byte) { got = append(got, string(line)) }}
		for piece := range slices.Chunk([]byte(text), size) {
			_, _ = w.Write(piece)
		}
		partial := string(w.Partial())
		w.Flush()
		w.Flush()
		if want := []string{"one", "", "far too", "last"}; !slices.Equal(got, want) || partial != "last" {
			t.Errorf("in pieces of %d: %q, with %q pending", size, got, partial)
		}
	}
}
