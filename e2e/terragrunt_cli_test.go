package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

const statefulConfig = `terraform {
  required_version = ">= 1.0"
  backend "local" {}
}
output "x" { value = 1 }`

// terragruntRepo returns a repository with Terraform and Terragrunt on PATH.
func terragruntRepo(t *testing.T) (s *testenv.Sandbox, terragrunt string) {
	s = testenv.New(t, testenv.Terraform)
	terragrunt = testenv.Program(t, "terragrunt-1.0.6", "terragrunt")
	s.Link(terragrunt)
	s.Write(".git/HEAD", "")
	return s, terragrunt
}

// addUnit writes a unit whose state lies beside its terragrunt.hcl.
func addUnit(s *testenv.Sandbox, dir, settings string) {
	s.Write(dir+"/main.tf", statefulConfig)
	s.Write(dir+"/terragrunt.hcl", settings+`
remote_state {
  backend = "local"
  config  = { path = "${get_terragrunt_dir()}/state" }
}`)
}

func wantWrittenBy(s *testenv.Sandbox, state string, cli testenv.CLI) {
	s.T.Helper()
	testenv.Contains(s.T, strings.ReplaceAll(s.Read(state), " ", ""), `"terraform_version":"`+cli.Version+`"`)
}

func TestTerragruntRunsThePinUnlessItsUserChose(t *testing.T) {
	t.Parallel()
	const apply = "terragrunt apply -auto-approve"
	for name, tt := range map[string]struct {
		variable, settings, script string
		want                       testenv.CLI
	}{
		"no choice":                    {"", "", apply, testenv.Terraform157},
		"a copy outside":               {"TG_DOWNLOAD_DIR=../copies", "", apply, testenv.Terraform157},
		"the variable":                 {"TG_TF_PATH=tofu", "", apply, testenv.Tofu},
		"the old variable":             {"TERRAGRUNT_TFPATH=tofu", "", apply, testenv.Tofu},
		"the old variable in a script": {"", "", "TERRAGRUNT_TFPATH=tofu " + apply, testenv.Tofu},
		"the flag":                     {"", "", apply + " --tf-path tofu", testenv.Tofu},
		"terraform_binary":             {"", `terraform_binary = "tofu"`, apply, testenv.Tofu},
		"only a mention of it":         {"", `# terraform_binary = "tofu"`, apply, testenv.Terraform157},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, _ := terragruntRepo(t)
			s.Link(testenv.Tofu.Path(t))
			testenv.Must(t, os.Symlink(testenv.Terraform157.Path(t), filepath.Join(s.Bin, "terraform1.5.7")))
			s.Write(".tfwrap.hcl", `cli "terraform" { version = "1.5.7" }`)
			addUnit(s, ".", tt.settings)
			if name, value, ok := strings.Cut(tt.variable, "="); ok {
				s.Setenv(name, value)
			}
			s.Tfwrap("exec", "--", "/bin/sh", "-c", tt.script).Want(0)
			wantWrittenBy(s, "state", tt.want)
		})
	}
}

func TestEachTerragruntUnitRunsItsOwnPin(t *testing.T) {
	t.Parallel()
	s, _ := terragruntRepo(t)
	s.Link(testenv.Tofu.Path(t))
	addUnit(s, "pinned", "")
	addUnit(s, "free", "")
	s.Write("pinned/.terraform-version", testenv.Terraform.Version)
	s.Tfwrap("exec", "--", "terragrunt", "run", "--all", "--non-interactive", "apply").Want(0)
	wantWrittenBy(s, "pinned/state", testenv.Terraform)
	wantWrittenBy(s, "free/state", testenv.Tofu) // as without tfwrap
}

func TestTheShimOffersNoCLIThatNobodyAskedFor(t *testing.T) {
	t.Parallel()
	s, terragrunt := terragruntRepo(t)
	site := withReleaseSite(s, "")
	addUnit(s, ".", "")
	// An init container has no CLI, and makes both links as every release has.
	path := s.Env.Get("PATH")
	s.Setenv("PATH", "")
	s.Tfwrap("shim", "../shim").Want(0)
	s.Setenv("PATH", s.Path("../shim")+":"+path)

	testenv.Run(t, s.Command(terragrunt, "apply", "-auto-approve")).Want(0)
	wantWrittenBy(s, "state", testenv.Terraform)
	testenv.Contains(t, testenv.Run(t, s.Command(s.Path("../shim/tofu"), "plan")).Want(1).Stderr, "tofu is not on PATH")
	if requests := site.Requests(""); requests > 0 {
		t.Errorf("the release site got %d requests", requests)
	}

	s.Tfwrap("shim", "../shim").Want(0)
	if testenv.Exists(s.Path("../shim/tofu")) || !testenv.Exists(s.Path("../shim/terraform")) {
		t.Error("want a link for Terraform alone")
	}
	testenv.Contains(t, s.Tfwrap("shim", "../shim", "--pin=tofu").Want(0).Stderr, "terraform, tofu")
}
