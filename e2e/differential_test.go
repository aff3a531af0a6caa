package e2e

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

// The chain of dependencies fixes the order of the progress lines.
const differentialConfig = `
variable "name" { default = "world" }

module "child" {
  source = "./child"
  name   = var.name
}

resource "local_file" "greeting" {
  filename = "greeting-${terraform.workspace}.txt"
  content  = module.child.greeting
}

resource "null_resource" "after" {
  triggers = { file = local_file.greeting.id }
}

output "greeting" { value = module.child.greeting }
`

const differentialChild = `
variable "name" {}
output "greeting" { value = "hello ${var.name}" }
`

// byChance matches what differs between two bare runs: times, durations and random identifiers.
var byChance = regexp.MustCompile(`\d{4}-\d\d-\d\dT[\d:.]+(Z|[+-][\d:]+)|after \d+s|"elapsed_seconds":\d+|\d{15,19}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)

// twins are two copies of a project. The CLI runs in one, and tfwrap in the other.
type twins struct {
	t             *testing.T
	bare, wrapped *testenv.Sandbox
}

func newTwins(t *testing.T, cli testenv.CLI, dir string) twins {
	w := twins{t, testenv.New(t, cli, testenv.Local, testenv.Null), testenv.New(t, cli, testenv.Local, testenv.Null)}
	w.write(filepath.Join(dir, "main.tf"), differentialConfig)
	w.write(filepath.Join(dir, "child/main.tf"), differentialChild)
	return w
}

func (w twins) write(name, content string) {
	w.bare.Write(name, content)
	w.wrapped.Write(name, content)
}

func (w twins) setenv(name, value string) {
	w.bare.Setenv(name, value)
	w.wrapped.Setenv(name, value)
}

func (w twins) equal(what, bare, wrapped string) {
	w.t.Helper()
	steady := func(s *testenv.Sandbox, text string) string {
		return byChance.ReplaceAllString(strings.ReplaceAll(text, filepath.Dir(s.Dir), ""), "…")
	}
	if bare, wrapped = steady(w.bare, bare), steady(w.wrapped, wrapped); bare != wrapped {
		w.t.Errorf("%s differs\nbare:\n%s\ntfwrap:\n%s", what, bare, wrapped)
	}
}

func (w twins) sameFile(name string) {
	w.t.Helper()
	w.equal(name, w.bare.Read(name), w.wrapped.Read(name))
}

// run wants the same exit code, stdout and stderr. After a failure tfwrap may add to stderr.
func (w twins) run(code int, stdin string, args ...string) string {
	w.t.Helper()
	in := func(s *testenv.Sandbox, program string) testenv.Result {
		cmd := s.Command(program, args...)
		cmd.Stdin = strings.NewReader(stdin)
		return testenv.Run(w.t, cmd).Want(code)
	}
	bare, wrapped := in(w.bare, w.bare.CLI.Path(w.t)), in(w.wrapped, testenv.Tfwrap(w.t))
	if w.wrapped.Report().Failed {
		wrapped.Stderr, _, _ = strings.Cut(wrapped.Stderr, "\ntfwrap: ")
	}
	w.equal("stdout of "+strings.Join(args, " "), bare.Stdout, wrapped.Stdout)
	w.equal("stderr of "+strings.Join(args, " "), bare.Stderr, wrapped.Stderr)
	return wrapped.Stdout
}

func TestResultsEqualTheBareCommands(t *testing.T) {
	t.Parallel()
	for _, cli := range testenv.CLIs {
		t.Run(cli.String(), func(t *testing.T) {
			t.Parallel()
			w := newTwins(t, cli, "")
			w.bare.Bare("init").Want(0) // tfwrap's own init must leave no trace in the output

			testenv.Contains(t, w.run(2, "", "plan", "-detailed-exitcode", "-out=saved"), "\x1b[", "2 to add")
			w.sameFile(".terraform.lock.hcl")
			w.run(0, "", "show", "-json", "saved")
			w.run(0, "", "apply", "saved")
			w.sameFile("terraform.tfstate")
			w.run(1, "", "apply", "saved") // stale by now
			w.run(0, "", "plan", "-detailed-exitcode", "-no-color")
			w.run(0, "", "plan", "-json", "-var", "name=a b")
			testenv.Contains(t, w.run(0, "upper(var.name)\n", "console"), "WORLD")
			w.run(1, "no\n", "apply", "-var=name=declined")
			testenv.Contains(t, w.run(0, "yes\n", "apply", "-var=name=é日"), "hello é日")
			w.run(0, "", "output", "-raw", "greeting")
			w.run(0, "", "state", "list")
			w.run(0, "", "version")
			w.run(0, "", "plan", "-help")
			w.run(1, "", "plan", "-no-such-flag")

			w.write("broken.tf", "output \"x\" {\nvalue = var.missing\n}\n")
			w.run(1, "", "plan")
			w.run(1, "", "validate", "-json")
			w.run(3, "", "fmt", "-check")
			w.write("broken.tf", "")
			w.run(0, "", "destroy", "-auto-approve")
			w.sameFile("terraform.tfstate")
		})
	}
}

func TestVariablesAndChdirMeanWhatTheyDoBare(t *testing.T) {
	t.Parallel()
	for _, cli := range testenv.CLIs {
		t.Run(cli.String(), func(t *testing.T) {
			t.Parallel()
			const chdir = "-chdir=my stack é"
			w := newTwins(t, cli, "my stack é")
			w.setenv("TF_DATA_DIR", "data")
			w.bare.Bare(chdir, "init").Want(0)
			w.run(0, "", chdir, "workspace", "new", "prod")
			w.run(0, "", chdir, "workspace", "select", "default")

			w.setenv("TF_WORKSPACE", "prod")
			w.setenv("TF_VAR_name", "variable")
			w.setenv("TF_CLI_ARGS", "-no-color")
			w.setenv("TF_CLI_ARGS_plan", "-detailed-exitcode -out 'my plan'")
			testenv.Contains(t, w.run(2, "", chdir, "plan"), "hello variable", "greeting-prod.txt")
			w.run(0, "", chdir, "apply", "my plan")
			w.sameFile("my stack é/terraform.tfstate.d/prod/terraform.tfstate")
			w.sameFile("my stack é/.terraform.lock.hcl")
			w.run(1, "", "-chdir=nowhere", "plan")
		})
	}
}

func TestOldTerraformRunsToo(t *testing.T) {
	t.Parallel()
	for _, cli := range []testenv.CLI{testenv.Terraform013, testenv.Terraform139} {
		t.Run(cli.String(), func(t *testing.T) {
			t.Parallel()
			w := newTwins(t, cli, "")
			w.bare.Bare("init").Want(0)
			w.run(2, "", "plan", "-detailed-exitcode", "-out=saved")
			w.run(0, "", "apply", "saved")
			w.run(0, "", "output")
		})
	}
}

func TestTerraformGetsTheEnvironmentLessTfwrapsToken(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform)
	s.Write("main.tf", `resource "terraform_data" "x" {
  provisioner "local-exec" { command = "env > seen" }
}`)
	s.Setenv("TFWRAP_GITHUB_TOKEN", "for-tfwrap-alone")
	s.Setenv("GITHUB_TOKEN", "for-the-github-provider")
	s.Setenv("ODD", "a=b 'c'")
	s.Tfwrap("apply", "-auto-approve").Want(0)

	seen := s.Read("seen")
	testenv.Lacks(t, seen, "for-tfwrap-alone", "TF_IN_AUTOMATION", "TF_REATTACH_PROVIDERS")
	for _, entry := range s.Env.Without("TFWRAP_GITHUB_TOKEN") {
		testenv.Contains(t, seen, entry+"\n")
	}
}
