package execute

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/tfwrap/tfwrap/internal/execute/child"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
)

// Streams are where a command reads and writes.
type Streams struct {
	Stdin io.Reader
	// Each Via is set, and safe for concurrent use.
	Stdout, Stderr child.Output
	// Merged says that the two end in one place, and so must keep their order.
	Merged bool
	// Notes takes tfwrap's own words.
	Notes io.Writer
}

// NewStreams returns the streams that the bare command would have. A nil one is the null device.
func NewStreams(stdin io.Reader, stdout, stderr io.Writer) Streams {
	stdout, stderr = cmp.Or(stdout, io.Discard), cmp.Or(stderr, io.Discard)
	if child.SameDestination(stdout, stderr) {
		s := Merged(stdout, stdout)
		s.Stdin = stdin
		return s
	}
	errors := child.Output{Dest: stderr, Via: &lockedWriter{w: stderr}}
	return Streams{Stdin: stdin, Stdout: child.Output{Dest: stdout, Via: stdout}, Stderr: errors, Notes: errors.Via}
}

// Merged sends all output through via, and gives no input.
func Merged(dest, via io.Writer) Streams {
	both := child.Output{Dest: dest, Via: &lockedWriter{w: via}}
	return Streams{Stdout: both, Stderr: both, Merged: true, Notes: both.Via}
}

// Errors returns where the command's errors go.
func (s Streams) Errors() io.Writer {
	if s.Merged {
		return s.Stdout.Via
	}
	return s.Stderr.Via
}

// Attended reports whether any of the streams is a terminal.
func (s Streams) Attended() bool {
	return s.readsTerminal() || environ.IsTerminal(s.Stdout.Dest) || environ.IsTerminal(s.Stderr.Dest)
}

func (s Streams) readsTerminal() bool {
	stdin, isFile := s.Stdin.(*os.File)
	return isFile && environ.IsTerminal(stdin)
}

type lockedWriter struct {
	mu sync.Mutex
	w  io.Writer
}

func (l *lockedWriter) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.w.Write(p)
}

// tee shows output to several writers in turn. None of them can hold it up by failing.
type tee struct{ writers []io.Writer }

func (t *tee) Write(p []byte) (int, error) {
	for i, w := range t.writers {
		if !Guard(io.Discard, func() { _, _ = w.Write(p) }) {
			t.writers[i] = io.Discard
		}
	}
	return len(p), nil
}

// Guard runs a part of tfwrap whose failure must not change Terraform's result.
func Guard(notes io.Writer, part func()) (ok bool) {
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintf(notes, "tfwrap: internal error, which does not affect Terraform's result: %v\n", cause)
		}
	}()
	part()
	return true
}
