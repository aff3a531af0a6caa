//go:build !linux

package providerhost

import (
	"fmt"
	"os/exec"
	"strconv"
)

// maxRSSUnit is the size in bytes of the unit of Rusage.Maxrss.
const maxRSSUnit = 1

// guardScript kills a process when its own stdin ends.
const guardScript = `trap '' HUP INT QUIT TERM; read -r line; kill -9 "$1"`

// startTethered starts a program that dies when tfwrap does, and waits for it in the background.
// Only Linux can promise that by itself; here a shell waits on a pipe that tfwrap alone holds.
func startTethered(cmd *exec.Cmd) (<-chan struct{}, error) {
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	guard := exec.Command("/bin/sh", "-c", guardScript, "tfwrap-guard", strconv.Itoa(cmd.Process.Pid))
	_, err := guard.StdinPipe()
	if err == nil {
		err = guard.Start()
	}
	if err != nil {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		return nil, fmt.Errorf("start the provider's guard: %w", err)
	}
	exited := make(chan struct{})
	go func() {
		defer close(exited)
		_ = cmd.Wait()
		_ = guard.Process.Kill()
		_ = guard.Wait()
	}()
	return exited, nil
}
