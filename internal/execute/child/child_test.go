package child_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tfwrap/tfwrap/internal/execute/child"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

// The test binary plays both parts: a relay, and beneath it a command that prints each signal.
func TestMain(m *testing.M) {
	switch os.Getenv("CHILD_TEST_PART") {
	case "relay":
		signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP) // undoes a nohup around the tests, which Listen would honour
		_, relay := child.Listen(context.Background())
		result, _ := relay.Run(child.Command{
			Path: os.Args[0], Env: []string{"CHILD_TEST_PART=counter"}, Stdout: child.Output{Dest: os.Stdout, Via: os.Stdout},
			Started: func(int) { fmt.Println("relaying") },
		})
		os.Exit(result.Code)
	case "counter":
		signals := make(chan os.Signal, 16)
		signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGUSR1)
		fmt.Println("counting")
		for n := 1; ; n++ {
			got := <-signals
			fmt.Printf("%d:%v\n", n, got)
			if got == syscall.SIGHUP {
				os.Exit(7)
			}
		}
	}
	os.Exit(m.Run())
}

func TestEachSignalArrivesOnce(t *testing.T) {
	t.Parallel()
	for name, send := range map[string]func(*testenv.Job){
		"interrupt to the relay":   func(job *testenv.Job) { job.Signal(syscall.SIGINT) },
		"terminated to the relay":  func(job *testenv.Job) { job.Signal(syscall.SIGTERM) },
		"interrupt to the group":   func(job *testenv.Job) { job.SignalGroup(syscall.SIGINT) },
		"terminated to the group":  func(job *testenv.Job) { job.SignalGroup(syscall.SIGTERM) },
		"quit to the relay":        func(job *testenv.Job) { job.Signal(syscall.SIGQUIT) },
		"user signal to the relay": func(job *testenv.Job) { job.Signal(syscall.SIGUSR1) },
		"user signal to the group": func(job *testenv.Job) { job.SignalGroup(syscall.SIGUSR1) },
		"interrupt by Ctrl-C":      func(job *testenv.Job) { job.Type("\x03") },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			cmd := exec.Command(os.Args[0])
			cmd.Env = []string{"CHILD_TEST_PART=relay"}
			job := testenv.StartOnTerminal(t, cmd, 80)
			job.Await("relaying")
			job.Await("counting")
			word, _, _ := strings.Cut(name, " ")
			for n := 1; n <= 2; n++ {
				send(job)
				job.Await(fmt.Sprintf("%d:%s", n, word))
				time.Sleep(time.Second) // time for a duplicate to show; a hand is no quicker
			}
			job.Signal(syscall.SIGHUP)
			testenv.Contains(t, job.Wait().Want(7).Stdout, "3:hangup")
		})
	}
}

func shell(script string, stdout, stderr *bytes.Buffer) child.Command {
	c := child.Command{Path: "/bin/sh", Args: []string{"-c", script}, Env: os.Environ()}
	c.Stdout = child.Output{Dest: stdout, Via: stdout}
	if stderr != nil {
		c.Stderr = child.Output{Dest: stderr, Via: stderr}
	}
	return c
}

func TestResults(t *testing.T) {
	for script, want := range map[string]child.Result{
		"exit 0":     {},
		"exit 2":     {Code: 2},
		"kill -9 $$": {Code: 137, Signal: syscall.SIGKILL},
	} {
		_, relay := child.Listen(t.Context())
		var stdout, stderr bytes.Buffer
		got, err := relay.Run(shell("echo out; echo err >&2; "+script, &stdout, &stderr))
		relay.Close()
		if err != nil || got != want || stdout.String() != "out\n" || stderr.String() != "err\n" {
			t.Errorf("%s: %+v, %v, %q, %q", script, got, err, &stdout, &stderr)
		}
	}
}

func TestOneCaptureKeepsTheOrder(t *testing.T) {
	_, relay := child.Listen(t.Context())
	defer relay.Close()
	var both bytes.Buffer
	_, err := relay.Run(shell("for n in 1 2 3; do echo o$n; echo e$n >&2; done", &both, nil))
	if want := "o1\ne1\no2\ne2\no3\ne3\n"; err != nil || both.String() != want {
		t.Errorf("got %q, %v", &both, err)
	}
}

// Run would never return if it waited for the pipe to close: the daemon ends only with the test.
func TestADaemonThatHoldsTheOutputDoesNotHoldTheRun(t *testing.T) {
	_, relay := child.Listen(t.Context())
	defer relay.Close()
	reader, writer, err := os.Pipe()
	testenv.Must(t, err)
	defer reader.Close()
	defer writer.Close()
	var output bytes.Buffer
	c := shell("exec 3<&0; cat <&3 & echo done", &output, nil)
	c.Stdin = reader
	if _, err := relay.Run(c); err != nil || output.String() != "done\n" {
		t.Errorf("got %q, %v", &output, err)
	}
}

// slowWriter takes longer over its first write than a capture waits for output that may still come.
type slowWriter struct{ bytes.Buffer }

func (w *slowWriter) Write(p []byte) (int, error) {
	if w.Len() == 0 {
		time.Sleep(200 * time.Millisecond)
	}
	return w.Buffer.Write(p)
}

func TestAllOfTheCommandsOutputIsSeenThoughAHelperNeverStopsWriting(t *testing.T) {
	_, relay := child.Listen(t.Context())
	defer relay.Close()
	reader, writer, err := os.Pipe()
	testenv.Must(t, err)
	testenv.Must(t, reader.Close()) // which ends the helper, once tfwrap is out of the way
	defer writer.Close()
	var seen slowWriter
	c := shell("echo first; yes & head -c 200000 /dev/zero; echo last", nil, nil)
	c.Stdout = child.Output{Dest: writer, Via: &seen}
	_, err = relay.Run(c)
	testenv.Must(t, err)
	if text := seen.String(); strings.Count(text, "\x00") != 200000 || !strings.Contains(text, "last") {
		t.Errorf("the output is incomplete: %d bytes", len(text))
	}
}

func TestNothingStartsAfterAnInterrupt(t *testing.T) {
	parent, cancel := context.WithCancel(t.Context())
	_, relay := child.Listen(parent)
	defer relay.Close()
	cancel()
	testenv.Eventually(t, "the interrupt", func() bool { return relay.Received() != nil })
	var output bytes.Buffer
	if _, err := relay.Run(shell("echo started", &output, nil)); !errors.Is(err, child.ErrInterrupted) || output.Len() > 0 {
		t.Errorf("got %q, %v", &output, err)
	}
}
