package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

// spyOnCLI puts a script in the CLI's place that notes each command, and returns the function that
// gives the commands since its last call. Questions about the version are left out.
func spyOnCLI(s *testenv.Sandbox) func() string {
	log, link := filepath.Join(s.Bin, "../commands"), filepath.Join(s.Bin, s.CLI.Name)
	testenv.Must(s.T, os.Remove(link))
	s.Write(link, fmt.Sprintf("#!/bin/sh\n[ \"$1\" = version ] || echo \"$*\" >>%q\nexec %q \"$@\"\n", log, s.CLI.Path(s.T)))
	return func() string {
		commands, _ := os.ReadFile(log)
		_ = os.Remove(log)
		return strings.ReplaceAll(strings.TrimSpace(string(commands)), "\n", "; ")
	}
}

func wantCommands(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("the CLI ran: %s\nwant: %s", got, want)
	}
}

const partialBackend = "terraform {\n  backend \"local\" {}\n}\n"

// twoEnvironments is a root module whose state is chosen by staging.hcl or prod.hcl.
func twoEnvironments(s *testenv.Sandbox) {
	s.Write("main.tf", partialBackend+`
variable "name" {}
resource "terraform_data" "x" { for_each = toset([var.name]) }`)
	for _, name := range []string{"staging", "prod"} {
		s.Write(name+".hcl", `path = "`+name+`.tfstate"`)
	}
}

func inEnvironment(s *testenv.Sandbox, name, options string) {
	s.Setenv("TF_VAR_name", name)
	s.Setenv("TF_CLI_ARGS_init", options+" -backend-config="+name+".hcl")
}

func wantOwnStates(t testing.TB, s *testenv.Sandbox) {
	t.Helper()
	for name, other := range map[string]string{"staging": "prod", "prod": "staging"} {
		testenv.Contains(t, strings.ReplaceAll(s.Read(name+".tfstate"), " ", ""), `"index_key":"`+name)
		testenv.Lacks(t, s.Read(name+".tfstate"), other)
	}
}

func TestASlowModuleFetchEndsAtTheTimeLimitOrASignal(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform)
	s.Write("main.tf", `module "m" { source = "git::file:///nowhere" }`)
	started := s.Path("../started")
	testenv.Must(t, os.Remove(s.Path("../bin/git")))
	s.Write("../bin/git", "#!/bin/sh\ntouch "+started+"\nsleep 600\n")

	job := testenv.Start(t, s.Command(testenv.Tfwrap(t), "plan"))
	testenv.Eventually(t, "git", func() bool { return testenv.Exists(started) })
	job.Signal(syscall.SIGTERM)
	job.Wait().Want(143)
	if got := s.Report().Findings; len(got) != 1 || got[0].Rule != "interrupted" {
		t.Errorf("want an interruption, got %+v", got)
	}

	s.Setenv("TFWRAP_CONFIG", s.Write("../operator.hcl", `policy { time_limits = { init = "1s" } }`))
	testenv.Start(t, s.Command(testenv.Tfwrap(t), "init")).Wait().Want(1)
	if got := s.Report(); len(got.Findings) != 1 || got.Findings[0].Rule != "time-limit" || got.Attempts != 1 {
		t.Errorf("want the time limit, and no second attempt, got %+v", got)
	}
}

func TestARunWithItsOwnDataDirectoryWaitsForNoOther(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform)
	twoEnvironments(s)
	inEnvironment(s, "staging", "")
	asking := testenv.StartOnTerminal(t, s.Command(testenv.Tfwrap(t), "apply"), 100)
	asking.Await("Enter a value:")
	inEnvironment(s, "prod", "")
	s.Setenv("TF_DATA_DIR", ".prod")
	testenv.Start(t, s.Command(testenv.Tfwrap(t), "apply", "-auto-approve")).Wait().Want(0)
	asking.Type("yes\n")
	asking.Wait().Want(0)
	wantOwnStates(t, s)
}

func TestDirectoriesThatShareADataDirectoryKeepTheirBackends(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform)
	twoEnvironments(s)
	s.Write("other/main.tf", s.Read("main.tf"))
	s.Write("other/prod.hcl", `path = "`+s.Path("prod.tfstate")+`"`)
	s.Setenv("TF_DATA_DIR", s.Path("../data"))
	inEnvironment(s, "staging", "-reconfigure")
	asking := testenv.StartOnTerminal(t, s.Command(testenv.Tfwrap(t), "apply"), 100)
	asking.Await("Enter a value:")
	inEnvironment(s, "prod", "-reconfigure")
	second := testenv.StartOnTerminal(t, s.Command(testenv.Tfwrap(t), "-chdir=other", "apply", "-auto-approve"), 200)
	second.Await("waiting for another run")
	asking.Type("yes\n")
	asking.Wait().Want(0)
	second.Wait().Want(0)
	wantOwnStates(t, s)
}
