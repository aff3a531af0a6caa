package watch

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"syscall"

	"golang.org/x/sys/unix"
)

// maxLeft is more than a pipe holds. What comes after that much is not the ended Terraform's.
const maxLeft = 1 << 20

// fifo reads a named pipe until Terraform has ended, and never leaves a writer blocked. It uses
// descriptors, because on macOS the Go runtime cannot interrupt the reading of a FIFO.
type fifo struct {
	path string
	// holder keeps the pipe open for writing, so that reading does not end before Terraform opens it.
	reader, holder int
	// idle is called before each wait for more.
	idle func()

	ending  atomic.Bool
	late    int
	drained bool
}

func newFIFO(parent string, idle func()) (*fifo, error) {
	dir, err := os.MkdirTemp(parent, "log")
	if err != nil {
		return nil, err
	}
	f := &fifo{path: filepath.Join(dir, "fifo"), idle: idle}
	if err := unix.Mkfifo(f.path, 0o600); err != nil {
		return nil, err
	}
	if f.reader, err = unix.Open(f.path, unix.O_RDONLY|unix.O_NONBLOCK|unix.O_CLOEXEC, 0); err != nil {
		return nil, err
	}
	if f.holder, err = unix.Open(f.path, unix.O_WRONLY|unix.O_CLOEXEC, 0); err != nil {
		return nil, errors.Join(err, unix.Close(f.reader))
	}
	return f, nil
}

// Read ends once end has been called and all that was written before has been read.
func (f *fifo) Read(p []byte) (int, error) {
	for {
		ending := f.ending.Load()
		n, err := unix.Read(f.reader, p)
		switch {
		case n > 0 && f.late < maxLeft:
			if ending {
				f.late += n
			}
			return n, nil
		case errors.Is(err, unix.EINTR):
		case errors.Is(err, unix.EAGAIN) && !ending:
			f.idle()
			const milliseconds = 100 // matters only if another writer keeps end from waking it
			_, _ = unix.Poll([]unix.PollFd{{Fd: int32(f.reader), Events: unix.POLLIN}}, milliseconds)
		default:
			f.drained = n == 0
			return 0, io.EOF
		}
	}
}

// end says that Terraform will write no more.
func (f *fifo) end() {
	f.ending.Store(true)
	_ = unix.Close(f.holder)
}

// shut sends whoever opens the path from now on to the null device. It is not removed, since
// Terraform would create a file in its place.
func (f *fifo) shut() {
	if link := f.path + ".next"; os.Symlink(os.DevNull, link) == nil {
		_ = os.Rename(link, f.path)
	}
}

// close is called after the last Read. If a Terraform that a provisioner left in the background
// still has the pipe open, a cat empties it for as long as that one lives.
func (f *fifo) close() {
	_ = unix.SetNonblock(f.reader, false)
	pipe := os.NewFile(uintptr(f.reader), f.path)
	defer pipe.Close()
	if f.drained {
		return
	}
	cat := exec.Command("/bin/sh", "-c", "PATH=/bin:/usr/bin:$PATH exec cat")
	cat.Stdin, cat.Dir, cat.Env = pipe, "/", []string{"PATH=" + os.Getenv("PATH")}
	cat.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if cat.Start() == nil {
		go func() { _ = cat.Wait() }()
	}
}
