package proc_test

import (
	"net"
	"os"
	"testing"
	"time"

	"github.com/tfwrap/tfwrap/internal/sys/proc"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

func TestOnlyTheDeadSocketsOfARunsProvidersAreSwept(t *testing.T) {
	dir, started := testenv.ShortTempDir(t), time.Now()
	const dead, alive, earlier, other = "/plugin1", "/plugin2", "/plugin3", "/agent4"
	for _, name := range []string{dead, alive, earlier, other} {
		listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: dir + name})
		testenv.Must(t, err)
		defer listener.Close()
		if listener.SetUnlinkOnClose(false); name != alive {
			testenv.Must(t, listener.Close())
		}
	}
	testenv.Must(t, os.Chtimes(dir+earlier, time.Time{}, started.Add(-time.Hour)))
	testenv.WriteFile(t, dir+"/plugin5", "a file")
	proc.SweepSockets(dir, started)
	if left, _ := os.ReadDir(dir); len(left) != 4 || testenv.Exists(dir+dead) {
		t.Errorf("left %v", left)
	}
}
