package providerhost

import (
	"os/exec"
	"runtime"
	"syscall"
)

// maxRSSUnit is the size in bytes of the unit of Rusage.Maxrss.
const maxRSSUnit = 1024

// startTethered starts a program that dies when tfwrap does, and waits for it in the background.
func startTethered(cmd *exec.Cmd) (<-chan struct{}, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	started, exited := make(chan error), make(chan struct{})
	go func() {
		// The signal comes when the thread that forked ends, so that thread is kept for the wait.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(exited)
		err := cmd.Start()
		started <- err
		if err == nil {
			_ = cmd.Wait()
		}
	}()
	return exited, <-started
}
