package child

import (
	"io"
	"os"
	"os/exec"
	"time"

	"golang.org/x/sys/unix"
)

// signalSpread is how long a sender that signals processes one by one, as systemd and timeout(1) do,
// may take to get from tfwrap to the rest.
const signalSpread = 50 * time.Millisecond

// A witness tells a signal to tfwrap's process group, which the command gets by itself, from one
// to tfwrap alone, which has to be forwarded. Go does not expose a signal's sender, so the witness
// is an idle cat in the same group: a signal to the group kills it.
type witness struct {
	cmd   *exec.Cmd // nil where no cat could be started
	stdin io.Closer
}

func newWitness() *witness {
	cat, err := systemPath().LookPath("cat")
	if err != nil {
		return &witness{}
	}
	cmd := exec.Command(cat)
	cmd.Dir = "/" // so that SIGQUIT leaves no core file in the project
	stdin, err := cmd.StdinPipe()
	if err != nil || cmd.Start() != nil {
		return &witness{}
	}
	return &witness{cmd, stdin}
}

// sawGroupSignal judges the signal that tfwrap has just caught, and gets ready for the next.
func (w *witness) sawGroupSignal(sig os.Signal) bool {
	if w.cmd == nil {
		return sig == os.Interrupt && inForeground()
	}
	old := *w
	*w = *newWitness()
	time.Sleep(signalSpread)
	return old.dismiss()
}

// dismiss ends the witness and reports whether a signal had. A fatal signal that is pending wins
// over the end of its input, so the answer does not depend on when it is scheduled.
func (w *witness) dismiss() (signalled bool) {
	if w.cmd == nil {
		return false
	}
	_ = w.stdin.Close()
	return w.cmd.Wait() != nil
}

// inForeground reports whether a Ctrl-C on the terminal goes to this process group.
func inForeground() bool {
	tty, err := os.Open("/dev/tty")
	if err != nil {
		return false
	}
	defer tty.Close()
	group, err := unix.IoctlGetInt(int(tty.Fd()), unix.TIOCGPGRP)
	return err == nil && group == unix.Getpgrp()
}
