package atlantis

import (
	"errors"
	"slices"

	"github.com/tfwrap/tfwrap/internal/record/report"
)

// remotePlanHeader starts the text that Atlantis saves in place of a plan that ran remotely.
const remotePlanHeader = "Atlantis: this plan was created by remote ops\n"

// RefusedToSavePlan reports whether a plan failed because it runs remotely and was given -out.
// Atlantis's built-in step expects that, and plans again without.
func RefusedToSavePlan(findings []report.Finding) bool {
	return slices.ContainsFunc(findings, func(f report.Finding) bool { return f.Rule == "remote-plan-not-saved" })
}

// ErrRemoteOperations refuses what only the built-in steps can do.
func ErrRemoteOperations() error {
	return &report.Failure{
		Cause: report.ConfigError,
		Err:   errors.New("this workspace uses remote operations, which a run step cannot drive"),
		Fix: "Give this project Atlantis's default workflow, with `tfwrap shim` for tfwrap's part, " +
			"or set the workspace's execution mode to local.",
	}
}
