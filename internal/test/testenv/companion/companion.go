// Package companion runs `tfwrap sidecar` for tests, as a process of its own on a free loopback port.
package companion

import (
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfwrap/tfwrap/internal/sys/proc"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
	"github.com/tfwrap/tfwrap/internal/test/testenv/family"
)

// Sidecar is a sidecar that is serving. It is killed when the test ends.
type Sidecar struct {
	URL string
	ID  proc.ID

	t     testing.TB
	cmd   *exec.Cmd
	log   string
	ended chan struct{}
}

// Start adds the sidecar's arguments to a command that runs tfwrap, and starts it.
func Start(t testing.TB, tfwrap *exec.Cmd) *Sidecar {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "sidecar.log"))
	testenv.Must(t, err)
	defer log.Close()
	tfwrap.Args, tfwrap.Stderr = append(tfwrap.Args, "sidecar", "--listen=127.0.0.1:0"), log
	testenv.Must(t, tfwrap.Start())
	s := &Sidecar{t: t, cmd: tfwrap, log: log.Name(), ended: make(chan struct{})}
	s.ID, _ = proc.Identify(tfwrap.Process.Pid) // one that has ended already fails the test below
	go func() {
		_ = tfwrap.Wait()
		close(s.ended)
	}()
	t.Cleanup(func() {
		family.Kill(s.ID)
		if <-s.ended; t.Failed() {
			t.Logf("the log of sidecar %d:\n%s", s.ID.PID, s.Log())
		}
	})
	testenv.Eventually(t, "the sidecar to start", func() bool {
		if s.Ended() {
			t.Fatal("the sidecar ended at once")
		}
		_, rest, _ := strings.Cut(s.Log(), " url=")
		url, _, found := strings.Cut(rest, " ")
		s.URL = url
		return found
	})
	return s
}

// Ended reports whether the process has ended.
func (s *Sidecar) Ended() bool {
	select {
	case <-s.ended:
		return true
	default:
		return false
	}
}

// Stop sends a signal, waits for the process to end, and returns its exit code.
func (s *Sidecar) Stop(signal os.Signal) int {
	_ = s.cmd.Process.Signal(signal) // it may have ended already
	<-s.ended
	return s.cmd.ProcessState.ExitCode()
}

// Log returns what the sidecar has logged so far.
func (s *Sidecar) Log() string { return testenv.ReadFile(s.t, s.log) }

// Get returns a page, whose status must be 200.
func (s *Sidecar) Get(path string) string {
	s.t.Helper()
	response, err := http.Get(s.URL + path)
	testenv.Must(s.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		s.t.Fatalf("%s: %s, %v\n%s", path, response.Status, err, body)
	}
	return string(body)
}

// AwaitMetric waits until /metrics has this line.
func (s *Sidecar) AwaitMetric(line string) {
	s.t.Helper()
	testenv.Eventually(s.t, line, func() bool { return strings.Contains(s.Get("/metrics"), "\n"+line+"\n") })
}
