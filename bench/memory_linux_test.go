package main

import (
	"os/exec"
	"testing"

	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

func TestMemoryCountsTheProcessesBeneath(t *testing.T) {
	const held = 20 << 20
	// The inner shell holds the text until its input ends. The outer one holds next to nothing.
	cmd := exec.Command("sh", "-c", `sh -c 'text=$(yes | head -c 20971520); read -r line'; true`)
	input, err := cmd.StdinPipe()
	testenv.Must(t, err)
	testenv.Must(t, cmd.Start())
	testenv.Eventually(t, "the inner shell's memory to be counted", func() bool { return treeBytes(cmd.Process.Pid) >= held })
	testenv.Must(t, input.Close())
	testenv.Must(t, cmd.Wait())
	if left := treeBytes(cmd.Process.Pid); left != 0 {
		t.Errorf("a process that has ended holds %d bytes", left)
	}
}
