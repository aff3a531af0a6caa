package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

func TestHelpAndVersion(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform)
	for args, want := range map[string]string{
		"":                "tfwrap's own commands",
		"--help":          "TFWRAP_OFF",
		"help":            "doctor",
		"help shim":       "--pin",
		"shim --help":     "--pin",
		"shim -help":      "--pin",
		"runs -json":      "[",
		"exec echo -help": "-help",
		"help plan":       "-detailed-exitcode",
		"plan --help":     "-detailed-exitcode",
		"-help":           "force-unlock",
		"--version":       "tfwrap ",
		"version":         "Terraform v1.15.5",
		"-version":        "Terraform v1.15.5",
		"completion zsh":  "#compdef tfwrap",
	} {
		testenv.Contains(t, s.Tfwrap(strings.Fields(args)...).Want(0).Stdout, want)
	}
	testenv.Contains(t, s.Tfwrap("docter").Want(1).Stderr, "did you mean `tfwrap doctor`?")
	testenv.Lacks(t, s.Tfwrap("paln").Want(1).Stderr, "tfwrap")
	testenv.Contains(t, s.Tfwrap("shim", "--nonsense").Want(1).Stderr, "unknown flag: --nonsense", "tfwrap shim --help")
}

func TestCompletionKnowsBothProgramsWords(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform)
	for line, want := range map[string]string{
		"do": "doctor", "pl": "plan", "work": "workspace", "-chdir=. ap": "apply",
		"workspace sel": "select", "init -upg": "-upgrade", "shim --p": "--pin",
	} {
		offered := s.Tfwrap(append([]string{"__completeNoDesc"}, strings.Fields(line)...)...).Want(0).Stdout
		testenv.Contains(t, "\n"+offered, "\n"+want+"\n")
	}
}

func TestOffIsTheBareCLIWhateverIsBroken(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform, testenv.Null)
	s.Write("main.tf", `resource "null_resource" "x" {}`)
	s.Write(".tfwrap.hcl", "not { hcl")
	s.Write(".terraform-version", "0.1.0")
	s.Setenv("TFWRAP_CONFIG", "missing.hcl")
	s.Setenv("TFWRAP_OFF", "1")
	shim := installShim(s, "../shim")

	bare := s.Bare("plan").Want(1) // for want of an init
	for _, off := range []testenv.Result{s.Tfwrap("plan"), shim("terraform", "plan"), s.Tfwrap("exec", "terraform", "plan")} {
		if off.Want(1).Stdout != bare.Stdout || off.Stderr != bare.Stderr {
			t.Errorf("got %+v, want %+v", off, bare)
		}
	}
	if testenv.Exists(s.Env.Get("TFWRAP_REPORT")) || testenv.Exists(filepath.Join(s.Home, "journal")) {
		t.Error("a run was recorded")
	}
}

func TestAHomeThatCannotBeWrittenChangesNoResult(t *testing.T) {
	t.Parallel()
	w := newTwins(t, testenv.Terraform, "")
	// Beneath a file, since permissions do not stop root.
	w.wrapped.Setenv("TFWRAP_HOME", filepath.Join(w.wrapped.Write("../file", ""), "home"))
	w.bare.Bare("init").Want(0)
	w.run(2, "", "plan", "-detailed-exitcode", "-out=saved")
	w.run(0, "", "apply", "saved")
	w.run(1, "", "apply", "saved")
	w.sameFile("terraform.tfstate")
	w.sameFile(".terraform.lock.hcl")
}

func TestTheReportIsWrittenWhateverTheOutcome(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform)
	s.Write("main.tf", `output "x" { value = 1 }`)
	s.Setenv("TFWRAP_REPORT", "new dir/report.json")
	s.Tfwrap("plan").Want(0)
	testenv.Contains(t, s.Read("new dir/report.json"),
		`"schema": 1`, `"command": "plan"`, `"exit_code": 0`, `"findings": []`, `"providers": []`, `"maybe_orphaned": []`)

	testenv.Must(t, os.Remove(filepath.Join(s.Bin, "terraform")))
	testenv.Contains(t, s.Tfwrap("plan").Want(1).Stderr, "terraform is not on PATH", "To fix:")
	testenv.Contains(t, s.Read("new dir/report.json"), `"exit_code": 1`, `"cause": "core-version"`)
}
