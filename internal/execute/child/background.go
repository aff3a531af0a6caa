package child

import (
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// A command may leave a process in the background that still has its output. As with the bare
// command, the run does not wait for that process, and what it writes later still arrives.

const (
	// settle is how long a capture that is still held is read after the command's exit. It lets a
	// filter such as tee pass on the last lines while they can still be diagnosed.
	settle = 50 * time.Millisecond
	// linger takes its place where the destination is not a file, and so cannot be written later.
	linger = time.Second
	// mostUnread is the most that a command can have left in a capture: Linux's limit for a pipe.
	mostUnread = 1 << 20
)

// drain copies what is left after the command's exit, and reports whether the capture is still held.
// What the command wrote is all there by now, so it is copied however long Via takes.
func (c *capture) drain(buffer []byte) (held bool) {
	wait := settle
	if _, isFile := c.Dest.(*os.File); !isFile {
		wait = linger
	}
	deadline := time.Now().Add(wait)
	for copied := 0; copied < mostUnread || time.Now().Before(deadline); {
		ready, err := unix.Poll([]unix.PollFd{pollIn(c.ours)}, max(0, int(time.Until(deadline).Milliseconds())))
		if err == unix.EINTR {
			continue
		}
		if ready <= 0 {
			break
		}
		n, open := c.copyOnce(buffer)
		if !open {
			return false
		}
		// A short read took all that was waiting, but a terminal hands its output over in pieces.
		if copied += n; n < len(buffer) && c.resizes == nil && time.Now().After(deadline) {
			break
		}
	}
	return true
}

// handOver leaves the capture to a cat that outlives tfwrap. The cat ends with the last writer, or
// when the destination is gone, which the writers then notice as they would have without tfwrap.
// It has a session of its own, since a signal that the writers survive must not end it.
func (c *capture) handOver() {
	if cat, err := systemPath().LookPath("cat"); err == nil {
		cmd := exec.Command(cat)
		cmd.Env, cmd.Dir, cmd.Stdin = systemPath(), "/", c.ours
		if file, ok := c.Dest.(*os.File); ok {
			cmd.Stdout = file
		}
		cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
		if cmd.Start() == nil {
			_ = c.ours.Close()
			go func() { _ = cmd.Wait() }()
			return
		}
	}
	// Without a cat, the writers are kept going for as long as this process lives.
	go func() {
		dest := io.Discard
		if file, ok := c.Dest.(*os.File); ok {
			dest = file
		}
		_, _ = io.Copy(dest, c.ours)
		_ = c.ours.Close()
	}()
}
