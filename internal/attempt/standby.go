package attempt

import (
	"io"
	"os"
	"os/exec"
	"syscall"
)

// standbyScript prints its input once that ends, which it does only if tfwrap is dead. tail reads to
// the end before it prints, and its count is above what a gate holds.
const standbyScript = `trap '' HUP INT TERM TTOU; exec tail -c 100000000`

// standby is a process that has a copy of what a stream holds back, and prints it if tfwrap is killed.
// The copy may hold secrets, so it is kept in that process and not in a file.
type standby struct {
	dest    io.Writer
	pending []byte
	cmd     *exec.Cmd
	input   io.Writer
}

func (s *standby) keep(text []byte) { s.pending = append(s.pending, text...) }

// flush hands over what keep was given. If it does not start, the run is no worse while tfwrap lives.
func (s *standby) flush() {
	text := s.pending
	s.pending = nil
	if file, ok := s.dest.(*os.File); ok && len(text) > 0 && (s.cmd != nil || s.start(file) == nil) {
		_, _ = s.input.Write(text)
	}
}

func (s *standby) start(dest *os.File) (err error) {
	cmd := exec.Command("/bin/sh", "-c", standbyScript, "tfwrap-standby")
	cmd.Env, cmd.Dir, cmd.Stdout = []string{"PATH=/bin:/usr/bin:" + os.Getenv("PATH")}, "/", dest
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if s.input, err = cmd.StdinPipe(); err != nil {
		return err
	}
	if err = cmd.Start(); err == nil {
		s.cmd = cmd
	}
	return err
}

func (s *standby) dismiss() {
	if s.pending = nil; s.cmd != nil {
		_ = s.cmd.Process.Kill()
		_ = s.cmd.Wait()
		s.cmd = nil
	}
}
