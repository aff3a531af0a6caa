package proc

import (
	"bytes"
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"github.com/tfwrap/tfwrap/internal/sys/environ"
)

const markVariable = "TFWRAP_MARKS"

// Mark is a word in the environment by which a process and its descendants can be found, even those
// that have lost their parent. A descendant that clears its environment is not found.
type Mark string

// NewMark returns a mark, and the environment that carries it beside any that env has.
func NewMark(env environ.Env) (Mark, environ.Env) {
	mark := rand.Text()
	return Mark(mark), env.With(markVariable, strings.TrimSpace(env.Get(markVariable)+" "+mark))
}

// Running reports whether any process carries the mark. It is true if that cannot be found out.
func (m Mark) Running() bool {
	pids, err := all()
	return err != nil || slices.ContainsFunc(pids, func(pid int) bool { return bytes.Contains(environment(pid), []byte(m)) })
}

// Await waits until no process carries the mark, and reports whether that came before the limit
// and before cancelled was true.
func (m Mark) Await(limit time.Duration, cancelled func() bool) bool {
	const pause = 50 * time.Millisecond
	deadline := time.Now().Add(limit)
	// One look can miss a process that is in the middle of an exec, or has just handed over to a child.
	for absent := 0; absent < 2; time.Sleep(pause) {
		if absent++; m.Running() {
			absent = 0
		}
		if cancelled() || absent == 0 && time.Now().After(deadline) {
			return false
		}
	}
	return true
}
