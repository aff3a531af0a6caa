package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/test/faulty"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

// inRunStep gives a sandbox the directory and the variables of a run step in a workspace. It covers
// what the oldest Atlantis, which the server's test uses, does not have.
func inRunStep(t *testing.T, workspace string, providers ...testenv.Provider) *testenv.Sandbox {
	return asStep(testenv.New(t, testenv.Terraform, providers...), workspace)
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

// commentWith sets COMMENT_ARGS as Atlantis does.
func commentWith(s *testenv.Sandbox, args ...string) {
	for i, arg := range args {
		args[i] = `\` + strings.Join(strings.Split(arg, ""), `\`)
	}
	s.Setenv("COMMENT_ARGS", strings.Join(args, ","))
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

const stepConfig = `
variable "a" { default = "default" }
variable "b" { default = "default" }
variable "c" { default = "default" }
resource "null_resource" "x" { triggers = { all = "${var.a} ${var.b} ${var.c} in ${terraform.workspace}" } }
resource "null_resource" "y" {}
`

func TestAStepPlansShowsAndAppliesAsTheBuiltInOnesDo(t *testing.T) {
	t.Parallel()
	s := inRunStep(t, "staging", testenv.Null)
	s.Write("main.tf", stepConfig)
	s.Write("env/staging.tfvars", "b = \"file\"\nc = \"file\"\n")
	commentWith(s, "-var", "a=com,ment", "-var=b=comment")

	plan := runStep(s, 0, "plan", "-var=c=workflow")
	testenv.Contains(t, plan, "com,ment file workflow in staging", "\n+ resource \"null_resource\" \"x\"")
	testenv.Lacks(t, plan, "\x1b", "Initializing", "workspace \"staging\"", "tfwrap")
	if strings.Count(plan, "Plan: 2 to add") != 1 {
		t.Errorf("the summary must be there once:\n%s", plan)
	}
	if got, want := s.Report().Project, (report.Project{Workspace: "staging", Dir: "stack"}); got != want {
		t.Errorf("project %+v, want %+v", got, want)
	}

	commentWith(s)
	if shown := runStep(s, 0, "show"); shown != "" || !strings.HasPrefix(s.Read("staging.json"), `{"format_version"`) {
		t.Errorf("show printed %q, and wrote %.80q", shown, s.Read("staging.json"))
	}

	commentWith(s, "-target=null_resource.x")
	testenv.Contains(t, runStep(s, 1, "apply"), "cannot run apply with -target")
	commentWith(s)
	testenv.Contains(t, runStep(s, 0, "apply"), "Apply complete! Resources: 2 added")
	testenv.Contains(t, s.Read("terraform.tfstate.d/staging/terraform.tfstate"), "com,ment file workflow")
	testenv.Contains(t, runStep(s, 1, "apply"), "no plan found", "[plan-stale]")

	testenv.Lacks(t, runStep(s, 0, "plan"), "Refreshing state")
	commentWith(s, "null_resource.y")
	testenv.Contains(t, runStep(s, 0, "state", "rm"), "Removed null_resource.y")
	if testenv.Exists(s.Env.Get("PLANFILE")) {
		t.Error("a plan that state rm outdated is still there")
	}
}

func TestAStepImports(t *testing.T) {
	t.Parallel()
	s := inRunStep(t, "staging", testenv.Random)
	s.Write("main.tf", `resource "random_string" "x" { length = 3 }`)
	commentWith(s, "random_string.x", "abc")
	testenv.Contains(t, runStep(s, 0, "import"), "Import successful")
	testenv.Contains(t, s.Read("terraform.tfstate.d/staging/terraform.tfstate"), `"abc"`)
}

func TestAFailedStepLeavesNoPlanAndNeverAsks(t *testing.T) {
	t.Parallel()
	s := inRunStep(t, "default")
	s.Write("main.tf", `resource "terraform_data" "x" {}`)
	runStep(s, 0, "plan")
	s.Write("more.tf", `variable "unset" {}`)

	output := runStep(s, 1, "plan")
	if said, explained := strings.Index(output, "No value for required variable"), strings.Index(output, "tfwrap: "); said < 0 || explained < said {
		t.Errorf("want Terraform's error, then the diagnosis:\n%s", output)
	}
	if testenv.Exists(s.Env.Get("PLANFILE")) {
		t.Error("the earlier plan could still be applied")
	}

	s.Setenv("COMMENT_ARGS", `\-\v\a\r\=\u\n\s\e\t\=\Ã`)
	testenv.Contains(t, runStep(s, 1, "plan"), "non-ASCII", "-var-file")
}

func TestAStepKeepsALockFileOnlyIfItIsCommitted(t *testing.T) {
	t.Parallel()
	const outdated = "provider \"registry.terraform.io/hashicorp/null\" {\n  version = \"1.0.0\"\n}\n"
	s := inRunStep(t, "default", testenv.Null)
	s.Write("main.tf", stepConfig)
	s.Write(".terraform.lock.hcl", outdated)
	runStep(s, 0, "plan")
	testenv.Contains(t, s.Read(".terraform.lock.hcl"), testenv.Null.Version)

	s.Write(".terraform.lock.hcl", outdated)
	testenv.Run(t, s.Command(testenv.System(t, "git"), "add", ".terraform.lock.hcl")).Want(0)
	runStep(s, 1, "plan")
	if s.Read(".terraform.lock.hcl") != outdated {
		t.Error("a committed lock file was changed")
	}
}

func TestTwoStepsInOneDirectoryTakeTurns(t *testing.T) {
	t.Parallel()
	s := inRunStep(t, "default")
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

// asProject makes later steps those of a named project.
func asProject(s *testenv.Sandbox, name string) {
	s.Setenv("PROJECT_NAME", name)
	s.Setenv("PLANFILE", s.Path(name+"-default.tfplan"))
	s.Setenv("TF_VAR_name", name)
}

func TestAWorkflowsOwnInitStepDecidesTheBackend(t *testing.T) {
	t.Parallel()
	s := inRunStep(t, "default")
	commands := spyOnCLI(s)
	twoEnvironments(s)
	s.Setenv("TF_CLI_ARGS_init", "-reconfigure") // by itself it would choose the default state
	for _, name := range []string{"staging", "prod"} {
		asProject(s, name)
		runStep(s, 0, "init", "-backend-config="+name+".hcl")
		runStep(s, 0, "plan")
		if ran := commands(); strings.Count(ran, "init ") != 1 {
			t.Errorf("want one init: %s", ran)
		}
	}
	runStep(s, 0, "plan") // a second plan step of the same workflow
	for _, name := range []string{"staging", "prod"} {
		asProject(s, name)
		runStep(s, 0, "apply")
	}
	wantOwnStates(t, s)

	t.Log("the steps of two projects interleave")
	for _, name := range []string{"staging", "prod"} {
		asProject(s, name)
		runStep(s, 0, "init", "-backend-config="+name+".hcl")
	}
	asProject(s, "staging")
	testenv.Contains(t, runStep(s, 1, "plan"), "another project", "[init-required]")
	asProject(s, "prod")
	testenv.Contains(t, runStep(s, 0, "plan"), "No changes.")

	t.Log("a later stage has no init step, and the directory has the other project's backend")
	s.Setenv("TF_CLI_ARGS_init", "")
	asProject(s, "staging")
	testenv.Contains(t, runStep(s, 1, "state", "rm", "terraform_data.x"), "another project")
	wantOwnStates(t, s)

	t.Log("the other project's init fails after it has changed the backend")
	runStep(s, 0, "init", "-reconfigure", "-backend-config=staging.hcl")
	asProject(s, "prod")
	s.Write("prod.tfstate", `{"version": 99}`)
	runStep(s, 1, "init", "-reconfigure", "-backend-config=prod.hcl")
	asProject(s, "staging")
	testenv.Contains(t, runStep(s, 1, "plan"), "another project")
}

func TestAStepDoesNotDropTheBackendOfABuiltInInit(t *testing.T) {
	t.Parallel()
	s := inRunStep(t, "default")
	twoEnvironments(s)
	asProject(s, "prod")
	s.Setenv("TF_CLI_ARGS_init", "-reconfigure")
	s.Bare("init", "-backend-config=prod.hcl").Want(0)
	testenv.Contains(t, runStep(s, 1, "plan"), "gave the backend a path", "[init-required]")

	s.Setenv("TF_CLI_ARGS_init", "")
	runStep(s, 0, "plan")
	runStep(s, 0, "apply")
	testenv.Contains(t, s.Read("prod.tfstate"), `"prod"`)
}

func TestAStepGivesOpenTofusWorkspaceCommandsItsVariables(t *testing.T) {
	t.Parallel()
	s := asStep(testenv.New(t, testenv.Tofu), "dev")
	s.Write("main.tf", `
variable "states" {}
terraform {
  backend "local" { workspace_dir = var.states }
}
resource "terraform_data" "x" {}`)
	s.Write("dev.tfvars", `states = "kept"`)
	testenv.Contains(t, runStep(s, 0, "plan", "-var-file=dev.tfvars"), "Plan: 1 to add")
	runStep(s, 0, "apply")
	testenv.Contains(t, s.Read("kept/dev/terraform.tfstate"), "terraform_data")
}
