// Package logread turns the output of Terraform and its neighbours into diagnostics, whatever its
// shape: coloured, boxed, wrapped, prefixed by a CI system or inside JSON. It knows how errors are
// laid out and nothing of what they mean. Its memory is bounded for any input.
package logread

import (
	"bytes"
	"io"

	"golang.org/x/text/transform"

	"github.com/tfwrap/tfwrap/internal/sys/text"
)

// longestLine is how much of one line is read: half from its start and half from its end.
const longestLine = 256 << 10

// Reader reads one stream. The zero value is ready for use, by one goroutine at a time.
type Reader struct {
	decoded io.Writer
	lines   lineSplitter
}

// Write never fails.
func (r *Reader) Write(p []byte) (int, error) {
	if r.decoded == nil {
		r.decoded = transform.NewWriter(&r.lines, text.Decoder())
	}
	_, _ = r.decoded.Write(p) // the decoder replaces what it cannot read
	return len(p), nil
}

// Diagnostics takes the stream to have ended, and returns its errors in the order of their Origin,
// and within it as they appeared.
func (r *Reader) Diagnostics() []Diagnostic {
	r.lines.endLine(nil)
	return r.lines.parser.finish()
}

// lineSplitter hands whole lines to the parser, without copying those that arrive in one piece.
type lineSplitter struct {
	partial []byte
	parser  parser
}

func (s *lineSplitter) Write(p []byte) (int, error) {
	for rest := p; len(rest) > 0; {
		end := bytes.IndexByte(rest, '\n')
		if end < 0 {
			s.hold(rest)
			break
		}
		s.endLine(rest[:end])
		rest = rest[end+1:]
	}
	return len(p), nil
}

// hold lets the line grow to twice its limit before it cuts, so that each byte is moved once at most.
func (s *lineSplitter) hold(p []byte) {
	for len(p) > 0 {
		n := min(len(p), longestLine)
		s.partial, p = append(s.partial, p[:n]...), p[n:]
		if len(s.partial) > 2*longestLine {
			s.partial = cutMiddle(s.partial)
		}
	}
}

func (s *lineSplitter) endLine(line []byte) {
	if len(s.partial) > 0 || len(line) > longestLine {
		s.hold(line)
		line = cutMiddle(s.partial)
		s.partial = s.partial[:0]
	}
	// A lone carriage return ends a line too: progress bars and some terminals' recordings use it.
	for part := range bytes.SplitSeq(bytes.TrimRight(line, "\r"), []byte{'\r'}) {
		s.parser.raw(part)
	}
}

func cutMiddle(line []byte) []byte {
	if len(line) <= longestLine {
		return line
	}
	return append(line[:longestLine/2], line[len(line)-longestLine/2:]...)
}
