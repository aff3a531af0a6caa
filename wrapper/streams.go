package wrapper

import (
	"fmt"
	"io"
	"sync"

	"github.com/tfwrap/tfwrap/internal/atlantis"
	"github.com/tfwrap/tfwrap/internal/execute/child"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
)

// streams are where a command reads and writes.
type streams struct {
	stdin io.Reader
	// Each Via is set, and safe for concurrent use.
	stdout, stderr child.Output
	// merged says that the two end in one place, and so must keep their order.
	merged bool
	// notes takes tfwrap's own words.
	notes io.Writer
	step  *atlantis.Output
}

func newStreams(options Options, step *atlantis.Step) streams {
	stdout, stderr := orDiscard(options.Stdout), orDiscard(options.Stderr)
	if step != nil {
		// Atlantis shuffles the lines of two pipes, and leaves stdin open for a prompt to hang on.
		output := step.Output(stdout)
		s := mergedStreams(stdout, output)
		s.notes, s.step = stdout, output
		return s
	}
	if child.SameDestination(stdout, stderr) {
		s := mergedStreams(stdout, stdout)
		s.stdin = options.Stdin
		return s
	}
	s := streams{
		stdin:  options.Stdin,
		stdout: child.Output{Dest: stdout, Via: stdout},
		stderr: child.Output{Dest: stderr, Via: &lockedWriter{w: stderr}},
	}
	s.notes = s.stderr.Via
	return s
}

// mergedStreams sends all output through via, and gives no input.
func mergedStreams(dest, via io.Writer) streams {
	both := child.Output{Dest: dest, Via: &lockedWriter{w: via}}
	return streams{stdout: both, stderr: both, merged: true, notes: both.Via}
}

func orDiscard(w io.Writer) io.Writer {
	if w == nil {
		return io.Discard
	}
	return w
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

// tee passes output on, then shows it to observers. None of them can hold it up by failing.
type tee struct {
	dest      io.Writer
	observers []io.Writer
}

func newTee(dest io.Writer, observers ...io.Writer) *tee { return &tee{dest, observers} }

func (t *tee) Write(p []byte) (int, error) {
	_, _ = t.dest.Write(p)
	for i, observer := range t.observers {
		if !guard(io.Discard, func() { _, _ = observer.Write(p) }) {
			t.observers[i] = io.Discard
		}
	}
	return len(p), nil
}

// guard runs a part of tfwrap whose failure must not change Terraform's result.
func guard(notes io.Writer, part func()) (ok bool) {
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintf(notes, "tfwrap: internal error, which does not affect Terraform's result: %v\n", cause)
		}
	}()
	part()
	return true
}

// note says something that is not part of the report, unless a program may be parsing the output.
func (r *run) note(format string, args ...any) {
	if !r.silent() {
		fmt.Fprintln(r.streams.notes, "tfwrap:", r.record.redactor().String(fmt.Sprintf(format, args...)))
	}
}

// silent reports whether the run stands in for a CLI whose caller reads what it prints.
func (r *run) silent() bool {
	return r.options.Shim != "" && !r.inv.Has(args.ForPeople)
}
