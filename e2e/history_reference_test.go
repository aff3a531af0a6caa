package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

// command runs a random command in both worlds, and compares them.
func (h *history) command(p *project) {
	if h.how == onLaptop {
		h.typeCommand(p, pick(h,
			[]string{"plan", "-no-color"}, []string{"plan", "-no-color"}, []string{"apply", "-auto-approve"}, []string{"apply", "-auto-approve"},
			[]string{"init"}, []string{"init", "-upgrade", "-reconfigure"},
			[]string{"init", "-reconfigure", "-backend-config=path=../states/typed.tfstate"},
		)...)
		return
	}
	// An apply without a plan is rare, and tells little.
	stage := "plan"
	if odds := h.random.IntN(10); odds == 0 || odds < 7 && testenv.Exists(h.reference.planFile(p)) {
		stage = "apply"
	}
	h.t.Logf("%s: atlantis %s", p.name, stage)
	want, wrapped := h.builtInSteps(h.reference, p, stage), h.builtInSteps
	if h.how == asRunStep {
		wrapped = h.runSteps
	}
	h.compare(want, wrapped(h.wrapped, p, stage), stage == "plan")
}

func (w world) planFile(p *project) string {
	return w.Path(filepath.Join(p.dir, p.name+"-"+p.workspace+".tfplan"))
}

func (w world) run(p *project, more []string, args ...string) testenv.Result {
	cmd := w.Command(w.program, args...)
	cmd.Dir, cmd.Env = w.Path(p.dir), slices.Concat(w.Env, more)
	for name, value := range p.env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	return testenv.Run(w.T, cmd)
}

// stepEnv is what Atlantis gives every step.
func (w world) stepEnv(p *project) []string {
	return []string{"DIR=" + w.Path(p.dir), "WORKSPACE=" + p.workspace, "ATLANTIS_TERRAFORM_VERSION=" + w.CLI.Version}
}

func (h *history) runSteps(w world, p *project, stage string) testenv.Result {
	env := append(w.stepEnv(p), "PROJECT_NAME="+p.name, "PLANFILE="+w.planFile(p), "REPO_REL_DIR="+p.dir, "COMMENT_ARGS=",
		"ATLANTIS_TERRAFORM_DISTRIBUTION="+w.CLI.Name, fmt.Sprintf("HEAD_COMMIT=%040d", h.commit))
	if stage == "plan" && p.ownInit != nil {
		if init := w.run(p, env, append([]string{"init"}, p.ownInit...)...); init.Code != 0 {
			_ = os.Remove(w.planFile(p)) // Atlantis refuses a plan once a later one has failed
			return init
		}
	}
	return w.run(p, env, stage)
}

// builtInSteps does what Atlantis does by itself.
func (h *history) builtInSteps(w world, p *project, stage string) testenv.Result {
	env, planFile := append(w.stepEnv(p), "TF_IN_AUTOMATION=true"), w.planFile(p)
	if stage == "apply" {
		result := w.run(p, env, "apply", "-input=false", planFile)
		if result.Code == 0 {
			testenv.Must(h.t, os.Remove(planFile))
		}
		return result
	}
	_ = os.Remove(planFile)
	init, lockFile := []string{"init", "-input=false"}, w.Path(p.dir+"/.terraform.lock.hcl")
	if w.git(w.Dir, "ls-files", lockFile) == "" {
		_ = os.Remove(lockFile)
		init = append(init, "-upgrade")
	}
	if result := w.run(p, env, append(init, p.ownInit...)...); result.Code != 0 {
		return result
	}
	if strings.TrimSpace(w.run(p, env, "workspace", "show").Stdout) != p.workspace && w.run(p, env, "workspace", "select", p.workspace).Code != 0 {
		if result := w.run(p, env, "workspace", "new", p.workspace); result.Code != 0 {
			return result
		}
	}
	plan := []string{"plan", "-no-color", "-input=false", "-refresh", "-out", planFile}
	if file := w.Path(p.dir + "/env/" + p.workspace + ".tfvars"); testenv.Exists(file) {
		plan = append(plan, "-var-file", file)
	}
	return w.run(p, env, plan...)
}

// typeCommand runs a command on a laptop.
func (h *history) typeCommand(p *project, args ...string) {
	h.t.Logf("%s: %s", p.name, strings.Join(args, " "))
	h.compare(h.carefulPerson(p, args), h.wrapped.run(p, nil, args...), args[0] == "plan")
}

// notInstalled is how the CLIs say that a module or a provider is missing.
var notInstalled = regexp.MustCompile(`Module not installed|Module source has changed|Required plugins are not installed|no version is selected|Missing required provider`)

// carefulPerson is the reference on a laptop: the bare command, after an init where the shell's
// TF_CLI_ARGS_init asks for another backend than at the last one, or where something is missing.
func (h *history) carefulPerson(p *project, args []string) testenv.Result {
	w := h.reference
	read := func(name string) string {
		content, _ := os.ReadFile(w.Path(p.dir + "/" + name))
		return string(content)
	}
	options, asked, _ := strings.Cut(p.env["TF_CLI_ARGS_init"], "-backend-config=")
	if strings.HasSuffix(asked, ".hcl") {
		asked += read(asked)
	}
	init := func(args ...string) testenv.Result {
		result := w.run(p, nil, args...)
		if result.Code == 0 && !slices.Contains(args, "-backend=false") {
			h.initialisedFor[p.dir] = asked
		}
		return result
	}
	if args[0] == "init" {
		return init(args...)
	}

	hasBlock, isSetUp := read("backend.tf") != "", strings.Contains(read(".terraform/terraform.tfstate"), `"type": "local"`)
	changed := isSetUp && asked != h.initialisedFor[p.dir] && (asked != "" || strings.Contains(options, "-reconfigure"))
	var first []string
	switch {
	case (changed || !isSetUp) && hasBlock && asked == "" && !strings.Contains(read("backend.tf"), "path"):
		return testenv.Result{Code: 1} // only a person knows where the state is
	case changed || hasBlock && !isSetUp:
		first = []string{"init", "-input=false"}
	default:
		// A command that lacks something may have begun its work before it says so, and these have not.
		probe := w.run(p, nil, "validate", "-no-color")
		if args[0] == "workspace" {
			probe = w.run(p, nil, "workspace", "list", "-no-color")
		}
		if !notInstalled.MatchString(probe.Stderr) && !strings.Contains(probe.Stderr, "there is no package for") {
			break
		}
		if first = []string{"init", "-input=false"}; isSetUp && p.env["TF_CLI_ARGS_init"] != "" {
			first = append(first, "-backend=false")
		}
	}
	if first != nil {
		if result := init(first...); result.Code != 0 {
			return result
		}
	}
	return w.run(p, nil, args...)
}
