package testenv

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
)

// shellTools are all that a sandbox sees of the machine's PATH, which may hold an aws or a terraform.
var shellTools = []string{
	"sh", "bash", "cat", "cp", "dirname", "echo", "env", "false", "git", "grep", "ls", "mkdir", "mv",
	"printf", "rm", "sed", "sleep", "sort", "touch", "true", "uname", "wc",
}

// Sandbox is a project directory with its own HOME, PATH and TFWRAP_HOME, and a CLI configuration
// whose only sources are local.
type Sandbox struct {
	T   testing.TB
	CLI CLI
	// Dir is where commands start. Bin is the only directory on PATH. Home is TFWRAP_HOME.
	Dir, Bin, Home string
	Env            environ.Env
}

// New makes a sandbox with one CLI on PATH, and these providers in filesystem mirrors.
func New(t testing.TB, cli CLI, providers ...Provider) *Sandbox {
	t.Helper()
	root := ShortTempDir(t)
	s := &Sandbox{
		T: t, CLI: cli,
		Dir: filepath.Join(root, "project"), Bin: filepath.Join(root, "bin"), Home: filepath.Join(root, "tfwrap"),
	}
	user, temp := filepath.Join(root, "user"), filepath.Join(root, "tmp")
	for _, dir := range []string{s.Dir, s.Bin, user, temp} {
		Must(t, os.Mkdir(dir, 0o755))
	}
	s.Link(cli.Path(t))
	for _, tool := range shellTools {
		s.Link(System(t, tool))
	}
	s.Env = environ.Env{
		"HOME=" + user, "PATH=" + s.Bin, "TMPDIR=" + temp, "TFWRAP_HOME=" + s.Home,
		"CHECKPOINT_DISABLE=1", "AWS_EC2_METADATA_DISABLED=true",
		"TF_CLI_CONFIG_FILE=" + filepath.Join(root, "cli.tfrc"),
		"TFWRAP_REPORT=" + filepath.Join(root, "report.json"),
	}
	mirrors := []string{user} // an empty mirror, lest a sandbox without providers fall back to a registry
	for _, provider := range providers {
		mirrors = append(mirrors, provider.Mirror(t))
	}
	s.UseMirrors(mirrors...)
	return s
}

// UseMirrors makes these filesystem mirrors the only sources of providers.
func (s *Sandbox) UseMirrors(dirs ...string) {
	s.T.Helper()
	config := "provider_installation {\n"
	for _, dir := range dirs {
		config += fmt.Sprintf("  filesystem_mirror {\n    path = %q\n  }\n", dir)
	}
	s.Write(s.Env.Get("TF_CLI_CONFIG_FILE"), config+"}\n")
}

// Link puts a program on PATH.
func (s *Sandbox) Link(program string) {
	s.T.Helper()
	Must(s.T, os.Symlink(program, filepath.Join(s.Bin, filepath.Base(program))))
}

// Setenv sets a variable for later commands.
func (s *Sandbox) Setenv(name, value string) { s.Env = s.Env.With(name, value) }

// Path returns the absolute path of a name that is relative to Dir.
func (s *Sandbox) Path(name string) string { return s.Env.Abs(s.Dir, name) }

// Write writes a file of the project and returns its path.
func (s *Sandbox) Write(name, content string) string {
	s.T.Helper()
	return WriteFile(s.T, s.Path(name), content)
}

// Read returns a file of the project.
func (s *Sandbox) Read(name string) string {
	s.T.Helper()
	return ReadFile(s.T, s.Path(name))
}

// Report returns the report of the last tfwrap run.
func (s *Sandbox) Report() report.Report {
	s.T.Helper()
	var r report.Report
	Must(s.T, json.Unmarshal([]byte(s.Read(s.Env.Get("TFWRAP_REPORT"))), &r))
	return r
}

// Command prepares any program to run in the sandbox.
func (s *Sandbox) Command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = s.Dir, s.Env
	return cmd
}

// Bare runs the CLI itself.
func (s *Sandbox) Bare(args ...string) Result {
	s.T.Helper()
	return Run(s.T, s.Command(s.CLI.Path(s.T), args...))
}

// Tfwrap runs tfwrap.
func (s *Sandbox) Tfwrap(args ...string) Result {
	s.T.Helper()
	return Run(s.T, s.Command(Tfwrap(s.T), args...))
}

// Result is a command that has ended.
type Result struct {
	t              testing.TB
	command        string
	Stdout, Stderr string
	Code           int
}

// Run runs a command to its end. Only a command that cannot start fails the test.
func Run(t testing.TB, cmd *exec.Cmd) Result {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return Result{t, strings.Join(cmd.Args, " "), stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// Want ends the test unless the command exited with this code.
func (r Result) Want(code int) Result {
	r.t.Helper()
	if r.Code != code {
		r.t.Fatalf("%s: exit code %d, want %d\nstdout:\n%s\nstderr:\n%s", r.command, r.Code, code, r.Stdout, r.Stderr)
	}
	return r
}
