package testenv

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/creack/pty"
)

// Job is a command that runs in the background, in a process group of its own.
type Job struct {
	t   testing.TB
	cmd *exec.Cmd
	// Terminal is the user's side of the job's terminal, if it has one.
	Terminal *os.File
	// ended is closed once the output has been read to its end.
	ended chan struct{}

	mu     sync.Mutex
	output bytes.Buffer
}

// Start starts a command whose stdout and stderr go to one pipe, unless it has a stdout already.
// Whatever is left of its process group when the test ends is killed.
func Start(t testing.TB, cmd *exec.Cmd) *Job {
	t.Helper()
	reader, writer, err := os.Pipe()
	Must(t, err)
	defer writer.Close()
	if cmd.Stderr = writer; cmd.Stdout == nil {
		cmd.Stdout = writer
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	Must(t, cmd.Start())
	return follow(t, cmd, reader)
}

// StartOnTerminal starts a command as a shell would, on a terminal of this many columns.
func StartOnTerminal(t testing.TB, cmd *exec.Cmd, columns uint16) *Job {
	t.Helper()
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 40, Cols: columns})
	Must(t, err)
	job := follow(t, cmd, terminal)
	job.Terminal = terminal
	return job
}

func follow(t testing.TB, cmd *exec.Cmd, output *os.File) *Job {
	job := &Job{t: t, cmd: cmd, ended: make(chan struct{})}
	go func() {
		defer close(job.ended)
		_, _ = io.Copy(job, output)
	}()
	t.Cleanup(func() {
		if cmd.ProcessState == nil { // not yet reaped, so the number is still ours
			_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
			_ = cmd.Wait()
		}
		_ = output.Close()
	})
	return job
}

func (j *Job) Write(p []byte) (int, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.output.Write(p)
}

// PID returns the number of the command's process.
func (j *Job) PID() int { return j.cmd.Process.Pid }

// Output returns all that the job has printed so far.
func (j *Job) Output() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.output.String()
}

// Await waits until the job has printed text.
func (j *Job) Await(text string) {
	j.t.Helper()
	Eventually(j.t, "the output "+text, func() bool {
		select {
		case <-j.ended:
			if output := j.Output(); !strings.Contains(output, text) {
				j.t.Fatalf("the output ended without %q:\n%s", text, output)
			}
		default:
		}
		return strings.Contains(j.Output(), text)
	})
}

// Type sends keys to the job's terminal.
func (j *Job) Type(keys string) {
	j.t.Helper()
	_, err := j.Terminal.WriteString(keys)
	Must(j.t, err)
}

// Signal signals the command alone.
func (j *Job) Signal(signal syscall.Signal) {
	j.t.Helper()
	Must(j.t, j.cmd.Process.Signal(signal))
}

// SignalGroup signals the command and all that it started, as a terminal or a CI runner does.
func (j *Job) SignalGroup(signal syscall.Signal) {
	j.t.Helper()
	Must(j.t, syscall.Kill(-j.cmd.Process.Pid, signal))
}

// Wait waits until the command has ended and nothing holds its output open. All output is in Stdout.
func (j *Job) Wait() Result {
	j.t.Helper()
	Eventually(j.t, "the end of the output", func() bool {
		select {
		case <-j.ended:
			return true
		default:
			return false
		}
	})
	_ = j.cmd.Wait()
	return Result{t: j.t, command: strings.Join(j.cmd.Args, " "), Stdout: j.Output(), Code: j.cmd.ProcessState.ExitCode()}
}
