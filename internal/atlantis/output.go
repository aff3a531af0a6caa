package atlantis

import (
	"bytes"
	"io"
	"slices"

	"github.com/tfwrap/tfwrap/internal/sys/atomicfile"
	"github.com/tfwrap/tfwrap/internal/sys/text"
)

// Output is a step's one ordered stream, shaped as the built-in step shapes it.
type Output struct {
	step *Step
	dest io.Writer
	// held is everything so far for the steps whose output depends on how they end, and otherwise an unfinished line.
	held []byte
}

// Output returns the writer for Terraform's stdout and stderr together. End must follow.
func (s *Step) Output(dest io.Writer) *Output {
	return &Output{step: s, dest: dest}
}

// Write drops colour, which would hide the diff markers from End and which older servers post as is.
// It passes on whole lines, as Atlantis does.
func (o *Output) Write(p []byte) (n int, err error) {
	o.held = append(o.held, p...)
	if last := bytes.LastIndexByte(p, '\n'); last >= 0 && !o.step.shapesOutput {
		end := len(o.held) - len(p) + last + 1
		_, err = io.WriteString(o.dest, text.Plain(o.held[:end]))
		o.held = slices.Delete(o.held, 0, end)
	}
	return len(p), err
}

// End writes what was held back. A failed step shows everything.
func (o *Output) End(failed bool) error {
	shown := []byte(text.Plain(o.held))
	switch command := o.step.typed.Command; {
	case failed:
	case command == "init":
		return nil
	case command == "show":
		return atomicfile.Write(o.step.job.showFile, shown, 0o600)
	case command == "plan" && !o.step.typed.Bool("json"):
		shown = tidyPlan(shown)
	}
	_, _ = o.dest.Write(shown) // a closed stdout does not fail a step
	return nil
}

// tidyPlan drops everything through the last refresh line, unless that is the first line, and moves
// a resource's diff marker to the margin, where GitHub colours it.
func tidyPlan(plan []byte) []byte {
	last := bytes.LastIndex(plan, []byte("Refreshing state..."))
	if last >= 0 && bytes.IndexByte(plan[:last], '\n') >= 0 {
		_, plan, _ = bytes.Cut(plan[last:], []byte("\n"))
	}
	tidy := make([]byte, 0, len(plan))
	for line := range bytes.Lines(plan) {
		if rest, indented := bytes.CutPrefix(line, []byte("  ")); indented && len(rest) > 0 && bytes.ContainsAny(rest[:1], "+~-") {
			line = rest
		}
		tidy = append(tidy, line...)
	}
	return tidy
}
