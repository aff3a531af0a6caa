package providerhost

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"
)

// command is go-plugin's runner.Runner for a local program. Unlike go-plugin's own, it ties the
// program's life to tfwrap's, keeps its exit status, and does not wait for what it left running.
type command struct {
	cmd *exec.Cmd
	// started is told the process id, and then log is given the program's stderr.
	started func(pid int)
	log     io.Writer
	// abort kills the program when it is done.
	abort context.Context

	stdout *pipe
	// ended is closed when the program has exited and log has all that it wrote.
	ended chan struct{}
	// killed is set if tfwrap ended the program.
	killed atomic.Bool
}

func (c *command) Start(context.Context) error {
	stdout, stdoutEnd, err := newPipe()
	if err != nil {
		return err
	}
	defer func() { _ = stdoutEnd.Close() }()
	stderr, stderrEnd, err := newPipe()
	if err != nil {
		return errors.Join(err, stdout.Close())
	}
	defer func() { _ = stderrEnd.Close() }()

	c.cmd.Stdout, c.cmd.Stderr = stdoutEnd, stderrEnd
	exited, err := startTethered(c.cmd)
	if err != nil {
		return errors.Join(err, stdout.Close(), stderr.Close())
	}
	c.stdout, c.ended = stdout, make(chan struct{})
	c.started(c.cmd.Process.Pid)
	disarm := context.AfterFunc(c.abort, c.kill)
	go func() {
		<-exited
		disarm()
		stdout.finish()
		stderr.finish()
	}()
	go func() {
		copyInBatches(c.log, stderr)
		<-exited
		close(c.ended)
	}()
	return nil
}

// copyInBatches lets a log pile up for a moment between reads. A provider may write dozens of
// lines for each call, and waking for each of them costs more than passing the call on.
func copyInBatches(dst io.Writer, src io.Reader) {
	const pipeSize = 16 << 10 // the least among the systems that tfwrap runs on
	buffer := make([]byte, 4*pipeSize)
	for {
		n, err := src.Read(buffer)
		if err != nil {
			return
		}
		_, _ = dst.Write(buffer[:n])
		if n < pipeSize {
			time.Sleep(time.Millisecond)
		}
	}
}

func (c *command) kill() {
	// A program whose stdout has ended is on its way out for a reason of its own.
	if !c.stdout.drained.Load() {
		c.killed.Store(true)
	}
	_ = c.cmd.Process.Kill()
}

func (c *command) Kill(context.Context) error {
	c.kill()
	return nil
}

func (c *command) Wait(context.Context) error {
	<-c.ended
	return nil
}

func (c *command) ID() string {
	if c.cmd.Process == nil {
		return ""
	}
	return strconv.Itoa(c.cmd.Process.Pid)
}

func (c *command) Name() string                    { return c.cmd.Path }
func (c *command) Diagnose(context.Context) string { return "" }
func (c *command) Stdout() io.ReadCloser           { return c.stdout }
func (c *command) Stderr() io.ReadCloser           { return io.NopCloser(strings.NewReader("")) }

func (c *command) PluginToHost(network, address string) (string, string, error) {
	return network, address, nil
}

func (c *command) HostToPlugin(network, address string) (string, string, error) {
	return network, address, nil
}

// pipe is the reading end of a program's output. It closes itself at the end.
type pipe struct {
	file    *os.File
	drained atomic.Bool
}

func newPipe() (*pipe, *os.File, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, nil, fmt.Errorf("capture the provider's output: %w", err)
	}
	return &pipe{file: r}, w, nil
}

// finish makes the pipe end once it is empty, though a child of the program still holds it open.
func (p *pipe) finish() { _ = p.file.SetReadDeadline(time.Now()) }

func (p *pipe) Read(buffer []byte) (int, error) {
	n, err := p.file.Read(buffer)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		if raw, err := p.file.SyscallConn(); err == nil {
			_ = raw.Control(func(fd uintptr) { n, _ = syscall.Read(int(fd), buffer) })
		}
	}
	if n > 0 {
		return n, nil
	}
	p.drained.Store(true)
	_ = p.Close()
	return 0, io.EOF
}

func (p *pipe) Close() error { return p.file.Close() }
