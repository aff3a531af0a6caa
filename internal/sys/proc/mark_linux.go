package proc

import (
	"os"
	"strconv"
)

func all() ([]int, error) {
	entries, err := os.ReadDir("/proc")
	var pids []int
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			pids = append(pids, pid)
		}
	}
	return pids, err
}

// environment returns what a process was started with, or nothing if it has ended or is another user's.
func environment(pid int) []byte {
	block, _ := os.ReadFile(file(pid, "environ"))
	return block
}
