package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

const historyConfig = `
variable "owner" {}
variable "size" { default = "small" }
resource "terraform_data" "thing" {
  for_each = toset([var.owner])
  input    = "${var.size} in ${terraform.workspace}"
}
`

// start gives a project a state of its own, in the usual way of two that share a directory.
func (h *history) start(p *project) {
	h.write(p, "main.tf", historyConfig)
	h.write(p, "backend.tf", "terraform {\n  backend \"local\" {}\n}\n")
	h.write(p, p.name+".hcl", stateAt(p.name))
	for _, name := range []string{"red", "blue"} {
		h.write(p, name+"/main.tf", moduleSaying(name))
	}
	p.env["TF_VAR_owner"] = p.name
	p.env["TF_CLI_ARGS_init"] = "-reconfigure -backend-config=" + p.name + ".hcl"
	if h.random.IntN(3) > 0 {
		h.write(p, "provider.tf", nullProvider(">= 3.0"))
		h.commitLockFile(p)
	}
}

func stateAt(name string) string {
	return fmt.Sprintf("path = \"../states/%[1]s.tfstate\"\nworkspace_dir = \"../states/%[1]s\"\n", name)
}

func moduleSaying(word string) string {
	return fmt.Sprintf("resource \"terraform_data\" \"word\" { input = %q }\n", word)
}

func nullProvider(constraint string) string {
	return fmt.Sprintf("terraform {\n  required_providers {\n    null = { version = %q }\n  }\n}\nresource \"null_resource\" \"x\" {}\n", constraint)
}

func (h *history) write(p *project, name, content string) {
	h.t.Logf("%s/%s: %q", p.dir, name, content)
	h.both(func(w world) { w.Write(filepath.Join(p.dir, name), content) })
}

func (h *history) remove(p *project, name string) {
	h.t.Logf("rm -r %s/%s", p.dir, name)
	h.both(func(w world) { testenv.Must(h.t, os.RemoveAll(w.Path(filepath.Join(p.dir, name)))) })
}

func (h *history) setenv(p *project, name string, values ...string) {
	p.env[name] = strings.ReplaceAll(pick(h, values...), "NAME", p.name)
	h.t.Logf("%s: %s=%q", p.name, name, p.env[name])
}

// edit changes one thing that a pull request, a workflow or a person can change.
func (h *history) edit(p *project) {
	h.commit++
	backend := func(body string) string { return "terraform {\n  backend \"local\" {\n" + body + "  }\n}\n" }
	module := func(source string) string { return fmt.Sprintf("module \"m\" { source = %q }\n", source) }
	remote := "git::file://" + h.modules
	moduleEdit := func() {
		h.write(p, "module.tf", pick(h, "", module("./red"), module("./blue"), module(remote+"?ref=main"), module(remote+"?ref=main"), module(remote+"?ref=v1")))
	}
	initArguments := func() {
		const own = "-backend-config=NAME.hcl"
		h.setenv(p, "TF_CLI_ARGS_init", "", "-reconfigure", own, "-reconfigure "+own, "-reconfigure -upgrade "+own,
			"-upgrade -reconfigure "+own, "-reconfigure -backend-config=path=../states/NAME-inline.tfstate")
	}
	pick(h,
		func() {
			h.write(p, "backend.tf", pick(h, "", backend(""), backend(stateAt("block")), backend(stateAt("moved"))))
		},
		func() { h.write(p, p.name+".hcl", stateAt(pick(h, p.name, p.name+"-moved"))) },
		moduleEdit, moduleEdit, h.moveModuleBranch,
		func() {
			h.write(p, "provider.tf", pick(h, "", nullProvider(">= 3.0"), nullProvider(">= 3.0"), nullProvider("3.1.0")))
		},
		func() { h.commitLockFile(p) },
		func() { h.dropLockFile(p) },
		func() { h.clean(p) },
		func() { h.changeWorkspace(p) },
		func() {
			h.write(p, pick(h, "terraform.tfvars", "env/dev.tfvars", "env/default.tfvars"), pick(h, "", `size = "large"`, `size = "huge"`))
		},
		initArguments, initArguments,
		func() { h.setenv(p, "TF_CLI_ARGS_plan", "", "-var=size=odd", "-destroy", "-refresh=false") },
		func() { h.setenv(p, "TF_CLI_ARGS", "", "-no-color") },
		func() {
			p.ownInit = pick(h, nil, []string{}, []string{"-reconfigure", "-backend-config=path=../states/" + p.name + "-own.tfstate"})
			h.t.Logf("%s: the init step is %#v", p.name, p.ownInit)
		},
	)()
}

// clean removes what init made. Under Atlantis that is a new clone, which has no plans either.
func (h *history) clean(p *project) {
	h.remove(p, ".terraform")
	plans, _ := filepath.Glob(h.reference.Path(p.dir + "/*.tfplan"))
	for _, plan := range plans {
		h.remove(p, filepath.Base(plan))
	}
}

func (h *history) moveModuleBranch() {
	h.t.Log("the module's branch moves")
	testenv.WriteFile(h.t, filepath.Join(h.modules, "main.tf"), moduleSaying(fmt.Sprint("commit ", h.commit)))
	h.reference.git(h.modules, "add", ".")
	h.reference.git(h.modules, "commit", "-q", "--message=change")
}

// commitLockFile does what a developer does on another machine: lock the providers, and commit that.
func (h *history) commitLockFile(p *project) {
	elsewhere := testenv.ShortTempDir(h.t)
	providers, _ := os.ReadFile(h.reference.Path(p.dir + "/provider.tf"))
	testenv.WriteFile(h.t, filepath.Join(elsewhere, "main.tf"), string(providers))
	h.reference.Bare("-chdir="+elsewhere, "init").Want(0)
	lock, err := os.ReadFile(filepath.Join(elsewhere, ".terraform.lock.hcl"))
	if err != nil {
		h.dropLockFile(p) // there are no providers
		return
	}
	h.t.Logf("%s: a lock file is committed", p.dir)
	h.both(func(w world) { w.git(w.Dir, "add", w.Write(p.dir+"/.terraform.lock.hcl", string(lock))) })
}

func (h *history) dropLockFile(p *project) {
	h.both(func(w world) { w.git(w.Dir, "rm", "-qf", "--cached", "--ignore-unmatch", p.dir+"/.terraform.lock.hcl") })
	h.remove(p, ".terraform.lock.hcl")
}

func (h *history) changeWorkspace(p *project) {
	p.workspace = pick(h, "default", "dev")
	h.t.Logf("%s: workspace %s", p.name, p.workspace)
	if h.how == onLaptop {
		h.typeCommand(p, "workspace", "select", "-or-create", p.workspace)
	}
}
