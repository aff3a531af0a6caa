package proc

import (
	"os"

	"golang.org/x/sys/unix"
)

func all() ([]int, error) {
	processes, err := unix.SysctlKinfoProcSlice("kern.proc.uid", os.Getuid())
	var pids []int
	for i := range processes {
		pids = append(pids, int(processes[i].Proc.P_pid))
	}
	return pids, err
}

// environment returns the arguments and the environment that a process was started with, or nothing
// if it has ended.
func environment(pid int) []byte {
	block, _ := unix.SysctlRaw("kern.procargs2", pid)
	return block
}
