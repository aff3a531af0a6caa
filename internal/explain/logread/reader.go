// Package logread turns the output of Terraform and its neighbours into diagnostics, whatever its
// shape: coloured, boxed, wrapped, prefixed by a CI system, in UTF-16 or inside JSON. It knows how
// errors are laid out and nothing of what they mean. Its memory is bounded for any input.
package logread

import (
	"bytes"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// longestLine is how much of one line is read: half from its start and half from its end.
	longestLine = 256 << 10
	// sniffed is how many bytes decide the encoding.
	sniffed = 4
)

// Reader reads one stream. The zero value is ready for use, by one goroutine at a time.
type Reader struct {
	start   []byte
	decoded io.Writer
	lines   lineSplitter
}

// Write never fails.
func (r *Reader) Write(p []byte) (int, error) {
	rest := p
	if r.decoded == nil {
		n := min(len(p), sniffed-len(r.start))
		r.start, rest = append(r.start, p[:n]...), p[n:]
		if len(r.start) < sniffed {
			return len(p), nil
		}
		r.decoded = decoder(r.start, &r.lines)
		_, _ = r.decoded.Write(r.start) // the decoders replace what they cannot read
	}
	_, _ = r.decoded.Write(rest)
	return len(p), nil
}

// Diagnostics takes the stream to have ended, and returns its errors in the order of their Origin,
// and within it as they appeared.
func (r *Reader) Diagnostics() []Diagnostic {
	r.lines.endLine(nil)
	return r.lines.parser.finish()
}

// decoder recognises PowerShell's UTF-16 by its byte order mark, or by the zero bytes of ASCII.
func decoder(start []byte, w io.Writer) io.Writer {
	var order unicode.Endianness
	switch {
	case start[0] == 0xff && start[1] == 0xfe, start[0] != 0 && start[1] == 0 && start[3] == 0,
		bytes.HasPrefix(start, []byte("w%")) && start[3] == 0: // ╷, which opens a box
		order = unicode.LittleEndian
	case start[0] == 0xfe && start[1] == 0xff, start[1] != 0 && start[0] == 0 && start[2] == 0:
		order = unicode.BigEndian
	default:
		return w
	}
	return transform.NewWriter(w, unicode.UTF16(order, unicode.UseBOM).NewDecoder())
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
