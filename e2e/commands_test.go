package e2e

import (
	"path/filepath"
	"testing"

	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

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
