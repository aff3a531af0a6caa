package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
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

func TestInitRunsWhenItIsNeededAndNotOtherwise(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform, testenv.Null, testenv.Random)
	commands := spyOnCLI(s)
	step := func(want string, args ...string) {
		t.Helper()
		result := s.Tfwrap(args...).Want(0)
		wantCommands(t, commands(), want)
		testenv.Lacks(t, result.Stdout, "Initializing")
		if result.Stderr != "" {
			t.Errorf("a clean run printed: %s", result.Stderr)
		}
	}

	s.Write("main.tf", `resource "terraform_data" "built_in" {}`)
	step("plan", "plan")
	s.Write("null.tf", `resource "null_resource" "x" {}`)
	step("fmt", "fmt")
	step("init -input=false; plan", "plan")
	step("plan", "plan")

	s.Write("call.tf", `module "m" { source = "./m" }`)
	s.Write("m/main.tf", `resource "random_pet" "x" {}`)
	step("init -input=false -backend=false; validate", "validate")
	step("plan", "plan")

	s.Write("backend.tf", "terraform {\n  backend \"local\" { path = \"elsewhere.tfstate\" }\n}\n")
	step("init -input=false; plan -out=saved", "plan", "-out=saved")

	lock := s.Read(".terraform.lock.hcl")
	testenv.Must(t, os.RemoveAll(s.Path(".terraform")))
	step("init -input=false -backend=false; apply saved", "apply", "saved")
	step("init -input=false; state list", "state", "list")
	if s.Read(".terraform.lock.hcl") != lock {
		t.Error("the lock file changed")
	}
}

func TestInitNeverMigratesUnasked(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform)
	s.Write("main.tf", `resource "terraform_data" "x" {}`)
	s.Tfwrap("apply", "-auto-approve").Want(0)
	state := s.Read("terraform.tfstate")

	s.Write("backend.tf", "terraform {\n  backend \"local\" { path = \"new.tfstate\" }\n}\n")
	testenv.Contains(t, s.Tfwrap("plan", "-no-color").Want(1).Stderr, "migration")
	if s.Read("terraform.tfstate") != state || testenv.Exists(s.Path("new.tfstate")) {
		t.Fatal("the state was moved")
	}

	s.Tfwrap("init", "-force-copy").Want(0)
	s.Write("backend.tf", "terraform {\n  backend \"local\" { path = \"third.tfstate\" }\n}\n")
	testenv.Contains(t, s.Tfwrap("plan", "-no-color").Want(1).Stderr, "Backend initialization required")
	if testenv.Exists(s.Path("third.tfstate")) {
		t.Fatal("the state was moved")
	}
}

func TestInitNeverRewritesALockFileToGetPastIt(t *testing.T) {
	t.Parallel()
	for name, spoil := range map[string]func(string) string{
		"a wrong hash": func(lock string) string {
			return regexp.MustCompile(`h1:.{8}`).ReplaceAllString(lock, "h1:AAAAAAAA")
		},
		"a version outside the constraint": strings.NewReplacer(`"3.3.0"`, `"2.0.0"`).Replace,
		"bad syntax":                       func(lock string) string { return lock + "}" },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := testenv.New(t, testenv.Terraform, testenv.Null)
			s.Write("main.tf", "terraform {\n  required_providers {\n    null = { version = \">= 3.0.0\" }\n  }\n}\n")
			s.Tfwrap("plan").Want(0)
			spoilt := spoil(s.Read(".terraform.lock.hcl"))
			s.Write(".terraform.lock.hcl", spoilt)

			s.Tfwrap("plan").Want(1)
			testenv.Must(t, os.RemoveAll(s.Path(".terraform")))
			if result := s.Tfwrap("plan").Want(1); strings.Contains(result.Stdout, "Initializing") {
				t.Errorf("init's output is on stdout:\n%s", result.Stdout)
			}
			if got := s.Read(".terraform.lock.hcl"); got != spoilt {
				t.Errorf("the lock file became:\n%s", got)
			}
		})
	}
}

func TestRunsThatStartTogetherInitOnce(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform, testenv.Null)
	commands := spyOnCLI(s)
	s.Write("main.tf", `resource "null_resource" "x" {}`)
	var jobs []*testenv.Job
	for range 3 {
		jobs = append(jobs, testenv.Start(t, s.Command(testenv.Tfwrap(t), "validate")))
	}
	for _, job := range jobs {
		job.Wait().Want(0)
	}
	wantCommands(t, commands(), "init -input=false -backend=false; validate; validate; validate")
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

func wantOwnStates(t *testing.T, s *testenv.Sandbox) {
	t.Helper()
	for name, other := range map[string]string{"staging": "prod", "prod": "staging"} {
		testenv.Contains(t, strings.ReplaceAll(s.Read(name+".tfstate"), " ", ""), `"index_key":"`+name)
		testenv.Lacks(t, s.Read(name+".tfstate"), other)
	}
}

func TestABackendThatMayBeIncompleteIsNotSetUpOnAGuess(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform)
	commands := spyOnCLI(s)
	twoEnvironments(s)
	s.Setenv("TF_VAR_name", "prod")
	testenv.Contains(t, s.Tfwrap("plan", "-no-color").Want(1).Stderr,
		"Backend initialization required", "does not give path", "tfwrap init -backend-config=FILE", "[init-required]")
	wantCommands(t, commands(), "plan -no-color")

	s.Tfwrap("init", "-backend-config=prod.hcl").Want(0)
	s.Tfwrap("apply", "-auto-approve").Want(0)
	testenv.Contains(t, s.Read("prod.tfstate"), `"prod"`)
}

func TestACommandUsesTheBackendThatTheInitArgumentsAskFor(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform)
	commands := spyOnCLI(s)
	twoEnvironments(s)
	for _, name := range []string{"staging", "prod"} {
		inEnvironment(s, name, "-reconfigure")
		s.Tfwrap("apply", "-auto-approve").Want(0)
	}
	wantOwnStates(t, s)
	commands()
	testenv.Contains(t, s.Tfwrap("state", "list").Want(0).Stdout, "prod")
	wantCommands(t, commands(), "state list")

	t.Log("the file changes, and then a bare init changes the backend")
	s.Write("prod.hcl", `path = "staging.tfstate"`)
	testenv.Contains(t, s.Tfwrap("state", "list").Want(0).Stdout, "staging")
	s.Bare("init", "-backend-config=path=prod.tfstate").Want(0)
	testenv.Contains(t, s.Tfwrap("state", "list").Want(0).Stdout, "staging")

	t.Log("arguments that would copy one state over the other")
	s.Write("prod.hcl", `path = "prod.tfstate"`)
	inEnvironment(s, "prod", "-force-copy")
	testenv.Contains(t, s.Tfwrap("plan").Want(1).Stderr, "Backend configuration changed")
	wantOwnStates(t, s)
}

func TestRunsForTwoBackendsMayStartTogetherInOneDirectory(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform)
	twoEnvironments(s)
	var jobs []*testenv.Job
	for _, name := range []string{"staging", "prod"} {
		inEnvironment(s, name, "-reconfigure")
		jobs = append(jobs, testenv.Start(t, s.Command(testenv.Tfwrap(t), "apply", "-auto-approve")))
	}
	for _, job := range jobs {
		job.Wait().Want(0)
	}
	wantOwnStates(t, s)
}

func TestAnInitForAModuleKeepsTheBackendThatWasTyped(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform)
	twoEnvironments(s)
	s.Setenv("TF_VAR_name", "prod")
	s.Setenv("TF_CLI_ARGS_init", "-reconfigure")
	s.Bare("init", "-backend-config=prod.hcl").Want(0)
	s.Write("call.tf", `module "m" { source = "./m" }`)
	s.Write("m/main.tf", "")
	s.Tfwrap("apply", "-auto-approve").Want(0)
	testenv.Contains(t, s.Read("prod.tfstate"), `"prod"`)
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

func TestTheFirstInitCopiesNoState(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform)
	s.Write("main.tf", `resource "terraform_data" "leftover" {}`)
	s.Bare("apply", "-auto-approve").Want(0)
	local := s.Read("terraform.tfstate")
	twoEnvironments(s)
	prod := strings.Replace(local, "leftover", "precious", 1)
	s.Write("prod.tfstate", prod)
	inEnvironment(s, "prod", "-force-copy")
	s.Tfwrap("plan").Want(1)
	if s.Read("prod.tfstate") != prod || s.Read("terraform.tfstate") != local {
		t.Error("a plan copied one state over another")
	}
}

func TestOpenTofusBackendFileMayUseAVariable(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Tofu)
	twoEnvironments(s)
	s.Write("any.hcl", `path = "${var.name}.tfstate"`)
	s.Setenv("TF_CLI_ARGS_init", "-reconfigure -backend-config=any.hcl")
	for _, name := range []string{"staging", "prod"} {
		s.Tfwrap("apply", "-auto-approve", "-var=name="+name).Want(0)
	}
	wantOwnStates(t, s)
}

func TestInitArgumentsThatDoNotLocateTheStateAreNotEnough(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform)
	twoEnvironments(s)
	s.Write("common.hcl", `workspace_dir = "states"`)
	inEnvironment(s, "common", "-reconfigure")
	testenv.Contains(t, s.Tfwrap("plan").Want(1).Stderr, "does not give path, nor does")

	s.Tfwrap("init", "-backend-config=prod.hcl").Want(0)
	s.Tfwrap("apply", "-auto-approve").Want(0)
	s.Write("common.hcl", `workspace_dir = "other-states"`)
	testenv.Contains(t, s.Tfwrap("apply", "-auto-approve").Want(1).Stderr, "[init-required]")
	if !testenv.Exists(s.Path("prod.tfstate")) || testenv.Exists(s.Path("terraform.tfstate")) {
		t.Error("an apply used the default state")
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
