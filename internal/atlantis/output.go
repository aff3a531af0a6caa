package atlantis

import (
	"bytes"
	"io"

	"github.com/tfwrap/tfwrap/internal/sys/atomicfile"
)

// Output is a step's one ordered stream, shaped as the built-in step shapes it.
type Output struct {
	step *Step
	dest io.Writer
	// held is everything so far, for the steps whose output depends on how they end.
	held   bytes.Buffer
	escape escapeState
}

// Output returns the writer for Terraform's stdout and stderr together. End must follow.
func (s *Step) Output(dest io.Writer) *Output {
	return &Output{step: s, dest: dest}
}

// Write drops colour, which would hide the diff markers from End and which older servers post as is.
func (o *Output) Write(p []byte) (int, error) {
	for _, b := range p {
		if o.escape.isText(b) {
			o.held.WriteByte(b)
		}
	}
	if o.step.shapesOutput {
		return len(p), nil
	}
	_, err := o.held.WriteTo(o.dest)
	o.held.Reset()
	return len(p), err
}

// End writes what was held back. A failed step shows everything.
func (o *Output) End(failed bool) error {
	text := o.held.Bytes()
	switch command := o.step.typed.Command; {
	case failed:
	case command == "init":
		return nil
	case command == "show":
		return atomicfile.Write(o.step.job.showFile, text, 0o600)
	case command == "plan" && !o.step.typed.Bool("json"):
		text = tidyPlan(text)
	}
	_, _ = o.dest.Write(text) // a closed stdout does not fail a step
	return nil
}

// tidyPlan drops everything through the last refresh line, unless that is the first line, and moves
// a resource's diff marker to the margin, where GitHub colours it.
func tidyPlan(text []byte) []byte {
	last := bytes.LastIndex(text, []byte("Refreshing state..."))
	if last >= 0 && bytes.IndexByte(text[:last], '\n') >= 0 {
		_, text, _ = bytes.Cut(text[last:], []byte("\n"))
	}
	tidy := make([]byte, 0, len(text))
	for line := range bytes.Lines(text) {
		if rest, indented := bytes.CutPrefix(line, []byte("  ")); indented && len(rest) > 0 && bytes.ContainsAny(rest[:1], "+~-") {
			line = rest
		}
		tidy = append(tidy, line...)
	}
	return tidy
}

// escapeState follows ANSI control sequences, which a write may cut anywhere.
type escapeState int

const (
	inText escapeState = iota
	afterEscape
	inSequence
)

func (s *escapeState) isText(b byte) bool {
	switch {
	case b == 0x1b:
		*s = afterEscape
	case *s == inText || b == '\n':
		*s = inText
		return true
	case *s == afterEscape && b == '[':
		*s = inSequence
	case *s == afterEscape || b >= '@':
		*s = inText
	}
	return false
}
