package proc

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

func TestALifeAndItsEnd(t *testing.T) {
	shell := exec.Command("/bin/sh", "-c", "sleep 600 & echo $!; wait")
	out, err := shell.StdoutPipe()
	testenv.Must(t, err)
	testenv.Must(t, shell.Start())
	var pid int
	_, err = fmt.Fscan(bufio.NewReader(out), &pid)
	testenv.Must(t, err)
	id, err := Identify(pid)
	testenv.Must(t, err)
	defer func() { _ = id.Kill() }()

	testenv.Eventually(t, "the shell to become sleep", func() bool { return Program(pid) == "sleep" && MemoryOf(pid).PeakBytes > 0 })
	if Parent(pid) != shell.Process.Pid || !slices.Contains(Children(os.Getpid()), shell.Process.Pid) || id.Orphaned() {
		t.Errorf("parent %d, children %v, orphaned %v", Parent(pid), Children(os.Getpid()), id.Orphaned())
	}

	earlier, elsewhere := id, id
	earlier.Start--
	elsewhere.Scope = "another boot"
	for _, other := range []ID{earlier, elsewhere} {
		testenv.Must(t, other.Kill())
		if other.Alive() || !id.Alive() {
			t.Fatalf("%v was taken for %v", other, id)
		}
	}

	testenv.Must(t, shell.Process.Kill())
	_ = shell.Wait()
	if !id.Orphaned() {
		t.Errorf("not an orphan, with parent %d", Parent(pid))
	}
	testenv.Must(t, id.Kill())
	testenv.Eventually(t, "the kill", func() bool { return !id.Alive() })
	if id.Orphaned() || MemoryOf(pid) != (Memory{}) {
		t.Error("a process that has ended still has properties")
	}
}
