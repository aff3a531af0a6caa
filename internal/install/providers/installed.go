// Package providers puts the providers of a project into the store, shares them with the project, and
// leaves the lock file as a bare init would have.
package providers

import (
	"fmt"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
)

func mismatch(found string) error {
	return &report.Failure{
		Cause: report.LockfileMismatch,
		Err:   fmt.Errorf("its package for %s (%s) matches none of the checksums in %s", terraform.Platform, found, lockfile.Name),
		Fix: "If the lock file was written on another platform, run `tfwrap lock` there and commit the result.\n" +
			"Otherwise the package is not the one that was locked: find out why before you change the lock file.",
	}
}
