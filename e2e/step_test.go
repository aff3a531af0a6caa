package e2e

import (
	"os"
	"testing"

	"github.com/tfwrap/tfwrap/internal/test/faulty"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

// inRunStep gives a sandbox the directory and the variables of a run step. It covers
// what the oldest Atlantis, which the server's test uses, does not have.
func inRunStep(t *testing.T, providers ...testenv.Provider) *testenv.Sandbox {
	return asStep(testenv.New(t, testenv.Terraform, providers...), "default")
}

func asStep(s *testenv.Sandbox, workspace string) *testenv.Sandbox {
	t := s.T
	s.Dir = s.Path("../data/repos/acme/infra/7/" + workspace + "/stack")
	s.Write("../README", "")
	testenv.Must(t, os.Mkdir(s.Dir, 0o755))
	testenv.Run(t, s.Command(testenv.System(t, "git"), "init", "-q", "..")).Want(0)
	for name, value := range map[string]string{
		"DIR": s.Dir, "REPO_REL_DIR": "stack", "WORKSPACE": workspace, "COMMENT_ARGS": "",
		"PLANFILE": s.Path(workspace + ".tfplan"), "SHOWFILE": s.Path(workspace + ".json"),
		"ATLANTIS_TERRAFORM_VERSION": s.CLI.Version, "ATLANTIS_TERRAFORM_DISTRIBUTION": s.CLI.Name,
		"BASE_REPO_OWNER": "acme", "BASE_REPO_NAME": "infra", "PULL_NUM": "7",
	} {
		s.Setenv(name, value)
	}
	return s
}

// runStep runs tfwrap with a stdin that never ends, and wants everything on stdout.
func runStep(s *testenv.Sandbox, code int, args ...string) string {
	s.T.Helper()
	reader, writer, err := os.Pipe()
	testenv.Must(s.T, err)
	defer reader.Close()
	defer writer.Close()
	cmd := s.Command(testenv.Tfwrap(s.T), args...)
	cmd.Stdin = reader
	result := testenv.Run(s.T, cmd).Want(code)
	if result.Stderr != "" {
		s.T.Errorf("a step wrote to stderr: %s", result.Stderr)
	}
	return result.Stdout
}

func TestTwoStepsInOneDirectoryTakeTurns(t *testing.T) {
	t.Parallel()
	s := inRunStep(t)
	provider := faulty.Use(s)
	s.Write("main.tf", faulty.Require+`data "faulty_echo" "x" { name = "x" }`)
	provider.Always("Read x", faulty.Hang)
	first := testenv.Start(t, s.Command(testenv.Tfwrap(t), "plan"))
	provider.Await("Read x")

	// On a terminal, a run says that it waits.
	second := testenv.StartOnTerminal(t, s.Command(testenv.Tfwrap(t), "plan"), 200)
	second.Await("waiting for another run")
	provider.Heal("Read x")
	first.Wait().Want(0)
	second.Wait().Want(0)
}
