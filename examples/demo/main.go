// Command demo runs a real plan and a real provider crash through tfwrap. It needs no cloud account:
// AWS is a stand-in on loopback. `make demo` runs it from the top of the repository.
package main

import (
	"errors"
	"fmt"
	"net"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/tfwrap/tfwrap/internal/test/standin/inspector"
)

func main() {
	if err := demonstrate(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

// demo is a scratch directory, and an environment in which nothing of the user's is read or changed.
type demo struct {
	tfwrap, dir string
	env         []string
}

func demonstrate(args []string) error {
	if len(args) != 2 {
		return errors.New("usage: demo TFWRAP PROGRAMS, or `make demo`")
	}
	dir, err := os.MkdirTemp("", "tfwrap-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	d := demo{tfwrap: args[0], dir: dir}
	if err := d.setUp(args[1]); err != nil {
		return err
	}

	fmt.Println("1. A plan in a fresh directory. tfwrap runs init, and adds nothing to the output.")
	if err := d.run("hello", 0, "plan"); err != nil {
		return err
	}

	aws := httptest.NewServer(&inspector.Service{})
	defer aws.Close()
	d.env = append(d.env, fmt.Sprintf("TF_VAR_port=%d", aws.Listener.Addr().(*net.TCPAddr).Port))
	fmt.Println("\n2. An apply in which AWS denies a permission, and the aws provider 4.67.0 panics over it.")
	fmt.Println("   Terraform's output never mentions the denial. tfwrap's diagnosis comes after it.")
	return d.run("aws-crash", 1, "apply", "-auto-approve")
}

func (d *demo) setUp(programs string) error {
	mirrors, _ := filepath.Glob(filepath.Join(programs, "terraform-provider-*", "plugins"))
	config := "provider_installation {\n"
	for _, mirror := range mirrors {
		config += fmt.Sprintf("  filesystem_mirror {\n    path = %q\n  }\n", mirror)
	}
	configFile := filepath.Join(d.dir, "cli.tfrc")
	d.env = []string{
		"HOME=" + d.dir, "TF_CLI_CONFIG_FILE=" + configFile, "CHECKPOINT_DISABLE=1", "AWS_EC2_METADATA_DISABLED=true",
		"PATH=" + filepath.Join(programs, "terraform-1.15.5", "bin") + ":/usr/bin:/bin",
		"TERM=" + os.Getenv("TERM"), "NO_COLOR=" + os.Getenv("NO_COLOR"),
	}
	return os.WriteFile(configFile, []byte(config+"}\n"), 0o644)
}

// run runs tfwrap in a copy of an example, and wants this exit code.
func (d *demo) run(example string, code int, args ...string) error {
	cmd := exec.Command(d.tfwrap, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = filepath.Join(d.dir, example), d.env, os.Stdout, os.Stderr
	source, err := os.ReadFile(filepath.Join("examples", example, "main.tf"))
	if err == nil {
		err = errors.Join(os.Mkdir(cmd.Dir, 0o755), os.WriteFile(filepath.Join(cmd.Dir, "main.tf"), source, 0o644))
	}
	if err != nil {
		return err
	}
	fmt.Printf("\n$ cd examples/%s && tfwrap %s\n", example, strings.Join(args, " "))
	if err := cmd.Run(); cmd.ProcessState == nil {
		return err
	}
	if got := cmd.ProcessState.ExitCode(); got != code {
		return fmt.Errorf("tfwrap %s exited with code %d, not %d", args[0], got, code)
	}
	return nil
}
