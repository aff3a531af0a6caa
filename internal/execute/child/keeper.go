package child

import (
	"io"
	"os"
	"os/exec"
	"syscall"

	"github.com/tfwrap/tfwrap/internal/sys/environ"
)

// keeperScript does nothing until its stdin ends, which means that tfwrap is dead. Then it passes
// the command's output on (3 and 4), or discards it if nobody listens, and empties the provider log
// (5). Without a reader Terraform would die of SIGPIPE, or block, in the middle of an apply.
// The output also reaches the caller's observe, through a tee that survives the loss of either reader.
const keeperScript = `
trap '' HUP INT TERM PIPE TTOU
read -r line
umask 077
temp=$1 script=$2
shift 2
observe() { cat; }
conclude() { :; }
eval "$script"
pass() {
	{ { tee /dev/fd/6 6>&1 >&7 || cat >&7 || cat >/dev/null; } | observe >/dev/null; } 7>&1 2>/dev/null
}
cat <&5 >/dev/null 2>&1 &
log=$!
pass <&4 >&2 &
errors=$!
pass <&3
wait $errors
conclude >/dev/null 2>&1
[ -z "$temp" ] || rm -rf "$temp"
kill -9 $log 2>/dev/null
`

// Aftercare says what the command needs for as long as it runs, even if tfwrap is killed.
type Aftercare struct {
	// FIFO is a named pipe to which the command writes, or "".
	FIFO string
	// Locks are open files whose locks must outlast tfwrap.
	Locks []*os.File
	// TempDir is removed once the command has ended without tfwrap.
	TempDir string
	// Script is run by the shell with Args, once tfwrap is dead. It may define two functions: observe,
	// which reads a stream of the command's output, and conclude, which is called at the output's end.
	Script string
	Args   []string
}

// startKeeper starts the process that takes over if tfwrap is killed, and returns the function that ends it.
// It is a shell and not a second tfwrap because that costs a millisecond, and works for a program
// that embeds the wrapper.
func startKeeper(care Aftercare, stdout, stderr *capture) (dismiss func(), err error) {
	null, err := os.Open(os.DevNull)
	if err != nil {
		return nil, err
	}
	defer null.Close()
	log := null
	if care.FIFO != "" {
		// Open for writing too, so that reading it neither blocks here nor ends early there.
		if log, err = os.OpenFile(care.FIFO, os.O_RDWR, 0); err != nil {
			return nil, err
		}
		defer log.Close()
	}

	cmd := exec.Command("/bin/sh", append([]string{"-c", keeperScript, "tfwrap-keeper", care.TempDir, care.Script}, care.Args...)...)
	cmd.Env, cmd.Dir = systemPath(), "/"
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.ExtraFiles = append([]*os.File{null, null, log}, care.Locks...)
	if stdout != nil {
		cmd.ExtraFiles[0], cmd.Stdout = stdout.ours, fileOrNil(stdout.Dest)
	}
	if stderr != nil {
		cmd.ExtraFiles[1], cmd.Stderr = stderr.ours, fileOrNil(stderr.Dest)
	}
	if _, err := cmd.StdinPipe(); err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}, nil
}

func fileOrNil(w io.Writer) io.Writer {
	if file, ok := w.(*os.File); ok {
		return file
	}
	return nil
}

// systemPath finds the keeper's tools whatever a project has put on PATH.
func systemPath() environ.Env {
	return environ.Env{"PATH=/bin:/usr/bin:" + os.Getenv("PATH")}
}
