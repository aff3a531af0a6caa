package main

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/tfwrap/tfwrap/internal/sys/proc"
)

const sampleEvery = 40 * time.Millisecond

// watchMemory samples a process and all beneath it. The function that it returns ends the sampling
// and gives the highest sum.
func watchMemory(pid int) func() (int64, error) {
	stop, result := make(chan struct{}), make(chan int64)
	go func() {
		var peak int64
		for {
			select {
			case <-stop:
				result <- peak
				return
			case <-time.After(sampleEvery):
				peak = max(peak, treeBytes(pid))
			}
		}
	}()
	return func() (int64, error) {
		close(stop)
		if peak := <-result; peak > 0 {
			return peak, nil
		}
		return 0, errors.New("the memory rows need Linux's /proc: leave them out with -rows")
	}
}

// treeBytes adds up proportional set sizes, in which ten processes of one binary count its pages once.
func treeBytes(pid int) int64 {
	var kilobytes int64
	rollup, _ := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", pid))
	if _, rest, found := strings.Cut(string(rollup), "\nPss:"); found {
		_, _ = fmt.Sscan(rest, &kilobytes)
	}
	total := kilobytes << 10
	for _, child := range proc.Children(pid) {
		total += treeBytes(child)
	}
	return total
}
