package prepare

import (
	"errors"
	"slices"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
	"github.com/tfwrap/tfwrap/internal/terraform/datadir"
)

// autoInit is an init that must come before the command. Its zero value is none.
//
// A run step inits whenever Atlantis's built-in steps would. Elsewhere an init is run where something
// is missing, or where the directory is not known to have the backend that TF_CLI_ARGS_init asks for.
// Where something else has changed or fails a check, such as the backend block, a locked version or a
// checksum, an init would have to upgrade or migrate: Terraform is left to say so.
type autoInit struct {
	// Reason says what it is for.
	Reason string
	Args   []string
	// SetsBackend says that it may leave the directory with another backend.
	SetsBackend bool
	// Advice is set in place of an init that only a person can word. The command will fail without it.
	Advice *report.Failure
}

// forStep returns the init of the built-in step.
func forStep(p Project, upgrade bool) autoInit {
	var options []string
	if upgrade {
		options = append(options, "-upgrade")
	}
	return autoInit{Reason: "the built-in step would", Args: initArgs(p, options...), SetsBackend: true}
}

// keepingBackend returns the init of the built-in step, for a project whose workflow has chosen the backend.
func keepingBackend(p Project, upgrade bool) autoInit {
	init := forStep(p, upgrade)
	init.Args, init.SetsBackend = append(init.Args, "-backend=false"), false
	return init
}

// forSavedPlan is for the steps before which Atlantis runs no init. It only brings back the locked
// providers if they are gone, since a plan does not apply with any other lock file.
func forSavedPlan(p Project) autoInit {
	if reason := missingLocked(p); reason != "" {
		return autoInit{Reason: reason, Args: initArgs(p, "-backend=false", "-upgrade=false", "-lockfile=readonly")}
	}
	return autoInit{}
}

// needed returns the init without which the command would fail, or would use the wrong backend.
// backendChosen says that a workflow's own init step has settled that. An error means that the command
// must not run.
func needed(p Project, backendChosen bool) (autoInit, error) {
	if !needsDirectory(p.Inv) {
		return autoInit{}, nil
	}
	asked := initArguments(p)
	record := datadir.ReadRecord(p.DataDir)
	isSetUp := record.Backend.Type != "" || record.Unreadable // one that cannot be read is not ours to replace
	if usesBackend(p) && isSetUp && !backendChosen && record.Backend.Type != "cloud" && asksForAnotherBackend(p, asked) {
		if advice := incompleteBackend(p); advice != nil {
			return autoInit{}, advice
		}
		return autoInit{Reason: "TF_CLI_ARGS_init may ask for another backend", Args: initArgs(p, noCopy(asked)...), SetsBackend: true}, nil
	}
	if hasSyntaxError(p) {
		return autoInit{}, nil // the command reports that better than init does
	}
	if usesBackend(p) && p.Module.Backend != nil && !isSetUp {
		if advice := incompleteBackend(p); advice != nil {
			return autoInit{Advice: advice}, nil
		}
		return autoInit{Reason: "the " + p.Module.Backend.Type + " backend is not set up", Args: initArgs(p, noCopy(asked)...), SetsBackend: true}, nil
	}
	reason := missing(p)
	switch {
	case reason == "":
		return autoInit{}, nil
	case !usesBackend(p) || isSetUp && slices.ContainsFunc(asked.Flags, isBackendOption):
		// Those options would replace a backend that an init with further arguments has set up.
		return autoInit{Reason: reason, Args: initArgs(p, "-backend=false")}, nil
	}
	return autoInit{Reason: reason, Args: initArgs(p)}, nil
}

// noCopy turns off the environment's options that copy a state, which is never a side effect of a plan.
func noCopy(asked args.Invocation) (options []string) {
	for _, name := range []string{"migrate-state", "force-copy"} {
		if asked.Bool(name) {
			options = append(options, "-"+name+"=false")
		}
	}
	return options
}

// errBackendTaken refuses a step whose workflow's init has been undone.
func errBackendTaken() error {
	return &report.Failure{
		Cause: report.InitRequired,
		Err:   errors.New("another project gave this directory a different backend after this project's init step"),
		Fix: "Plan this project again by itself, and give each stage of its workflow the init step. To plan projects of one directory in parallel, " +
			"give each its own TF_DATA_DIR, or pass -backend-config in TF_CLI_ARGS_init and drop the init step.",
	}
}

// initArguments returns what the environment adds to every init.
func initArguments(p Project) args.Invocation { return args.Parse([]string{"init"}, p.Env) }

func isBackendOption(flag args.Flag) bool {
	return slices.Contains([]string{"backend-config", "reconfigure", "migrate-state", "force-copy"}, flag.Name)
}

// initArgs returns an init that asks no questions.
func initArgs(p Project, options ...string) []string {
	args := append([]string{"init", "-input=false"}, options...)
	if p.Inv.Bool("no-color") || p.Inv.Bool("json") {
		args = append(args, "-no-color")
	}
	// From these releases on, variables can choose a module or a backend.
	if p.CLI.EvaluatesBackend() || p.CLI.Name == terraform.Terraform && p.CLI.AtLeast("1.15.0") {
		args = append(args, p.Inv.Variables(p.Dir)...)
	}
	return args
}

// workspaceArgs returns `workspace select` or `workspace new`. OpenTofu evaluates the backend block for
// them, so they need the command's variables. Terraform's take none.
func workspaceArgs(p Project, subcommand, name string) []string {
	args := []string{"workspace", subcommand}
	if p.CLI.EvaluatesBackend() {
		args = append(args, p.Inv.Variables(p.Dir)...)
	}
	return append(args, name)
}
