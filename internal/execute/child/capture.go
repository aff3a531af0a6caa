package child

import (
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
	"golang.org/x/term"

	"github.com/tfwrap/tfwrap/internal/sys/environ"
)

// Output is where one stream of a command goes.
type Output struct {
	// Dest is where the bare command would write.
	Dest io.Writer
	// Via, if set, is given the bytes in Dest's place. The command still sees a terminal if Dest is one.
	Via io.Writer
}

// SameDestination reports whether two streams end in one place, as on a terminal or after 2>&1.
// One capture must then carry both, or their order is lost.
func SameDestination(a, b io.Writer) bool {
	fileA, okA := a.(*os.File)
	fileB, okB := b.(*os.File)
	if !okA || !okB {
		return a == b
	}
	infoA, errA := fileA.Stat()
	infoB, errB := fileB.Stat()
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// capture is a pipe, or a pseudo-terminal, between the command and an Output.
type capture struct {
	Output
	ours, theirs *os.File
	resizes      chan os.Signal
	// exited is a pipe that ends when announceExit is closed.
	exited, announceExit *os.File
	// ended is closed when the copying is over. held then says that a process still has the command's end.
	ended chan struct{}
	held  bool
	// destPipe is set if the capture is to break when that loses its reader. letGo then ends the keeper,
	// which holds the capture open too.
	destPipe *os.File
	letGo    func()
}

// newCapture returns nil for an Output to which the command writes by itself.
func newCapture(out Output) (*capture, error) {
	if out.Via == nil {
		return nil, nil
	}
	c := &capture{Output: out, ended: make(chan struct{})}
	var err error
	if c.exited, c.announceExit, err = os.Pipe(); err != nil {
		return nil, err
	}
	if terminal, ok := out.Dest.(*os.File); ok && environ.IsTerminal(terminal) && c.openTerminal(terminal) == nil {
		return c, nil
	}
	if c.ours, c.theirs, err = os.Pipe(); err != nil {
		_, _ = c.exited.Close(), c.announceExit.Close()
		return nil, err
	}
	return c, nil
}

func (c *capture) openTerminal(terminal *os.File) (err error) {
	if c.ours, c.theirs, err = pty.Open(); err != nil {
		return err
	}
	// Raw, because the real terminal does the translation of line ends.
	_, _ = term.MakeRaw(int(c.theirs.Fd()))
	_ = pty.InheritSize(terminal, c.ours)
	c.resizes = make(chan os.Signal, 1)
	signal.Notify(c.resizes, syscall.SIGWINCH)
	go func() {
		for range c.resizes {
			_ = pty.InheritSize(terminal, c.ours)
		}
	}()
	return nil
}

// writer returns what the command is given as this stream.
func (c *capture) writer(out Output) io.Writer {
	if c == nil {
		return out.Dest
	}
	return c.theirs
}

// breakWithDest makes the command's writes fail once Dest, if that is a pipe, has no reader.
func (c *capture) breakWithDest(letGo func()) {
	if c == nil {
		return
	}
	if file, ok := c.Dest.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode()&(os.ModeNamedPipe|os.ModeSocket) != 0 {
			c.destPipe, c.letGo = file, letGo
		}
	}
}

// destIsBroken reports whether the capture is to break now.
func (c *capture) destIsBroken() bool {
	if c.destPipe == nil {
		return false
	}
	fds := []unix.PollFd{{Fd: int32(c.destPipe.Fd()), Events: unix.POLLOUT}}
	_, err := unix.Poll(fds, 0)
	return err == nil && fds[0].Revents&(unix.POLLERR|unix.POLLHUP) != 0
}

// start copies the command's output to Via. It ignores write errors: Terraform must be able to
// finish although nobody reads its output.
func (c *capture) start() {
	if c == nil {
		return
	}
	go func() {
		defer close(c.ended)
		buffer := make([]byte, 64<<10)
		for c.awaitOutput() {
			if _, open := c.copyOnce(buffer); !open {
				return
			}
			if c.destIsBroken() {
				c.letGo()
				_ = c.ours.Close()
				return
			}
		}
		c.held = c.drain(buffer)
	}()
}

// awaitOutput waits until there is something to read, and returns false once the command has ended.
// A read deadline would not do, since a file that is shared with the keeper is in blocking mode.
func (c *capture) awaitOutput() bool {
	fds := []unix.PollFd{pollIn(c.ours), pollIn(c.exited)}
	for {
		if _, err := unix.Poll(fds, -1); err != unix.EINTR {
			return fds[1].Revents == 0
		}
	}
}

func pollIn(file *os.File) unix.PollFd {
	return unix.PollFd{Fd: int32(file.Fd()), Events: unix.POLLIN}
}

func (c *capture) copyOnce(buffer []byte) (n int, open bool) {
	n, err := c.ours.Read(buffer)
	if n > 0 {
		_, _ = c.Via.Write(buffer[:n])
	}
	return n, err == nil
}

// finish waits for the rest of the command's output. Afterwards nothing more is written to Via.
func (c *capture) finish() {
	if c == nil {
		return
	}
	_ = c.theirs.Close()
	_ = c.announceExit.Close()
	<-c.ended
	if c.resizes != nil {
		signal.Stop(c.resizes)
		close(c.resizes)
	}
	_ = c.exited.Close()
	if c.held {
		c.handOver()
	} else {
		_ = c.ours.Close()
	}
}
