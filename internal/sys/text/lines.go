package text

import "bytes"

// LineWriter hands each line, without its newline, to a function. It is not safe for concurrent use.
type LineWriter struct {
	// Line may not keep its argument.
	Line func([]byte)
	// Max is the length at which a line is cut.
	Max int

	partial []byte
}

// Write never fails.
func (w *LineWriter) Write(data []byte) (int, error) {
	for piece := range bytes.Lines(data) {
		text, whole := bytes.CutSuffix(piece, []byte("\n"))
		w.partial = append(w.partial, text[:min(len(text), w.Max-len(w.partial))]...)
		if whole {
			line := w.partial
			w.partial = w.partial[:0]
			w.Line(line)
		}
	}
	return len(data), nil
}

// Partial returns the line that has begun and not yet ended. It is valid until the next Write.
func (w *LineWriter) Partial() []byte { return w.partial }

// Flush ends the last line, if the stream did not.
func (w *LineWriter) Flush() {
	if len(w.partial) > 0 {
		_, _ = w.Write([]byte("\n"))
	}
}
