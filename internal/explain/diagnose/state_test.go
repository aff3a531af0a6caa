package diagnose_test

import (
	"fmt"
	"testing"

	"github.com/tfwrap/tfwrap/internal/explain/diagnose"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

func TestAnUnsavedStateHasOneInstruction(t *testing.T) {
	findings := diagnose.Text(`Error: Failed to save state

Error saving state: failed to upload state: operation error S3: PutObject, api error ExpiredToken: The provided token has expired.

Error: Failed to persist state to backend

The state has been written to the file "errored.tfstate" in the current working directory.
`)
	if len(findings) != 2 || findings[0].Cause != report.StateNotSaved || findings[1].Cause != report.CredentialsExpired || findings[1].Fix != "" {
		t.Errorf("the findings are %+v", findings)
	}
}

func TestTheLockToReleaseIsTheHoldersAndNotTheAskers(t *testing.T) {
	findings := diagnose.Text(`Error: Error acquiring the state lock

Error message: HTTP remote state already locked:
ID=0c1f7e52-holder
Lock Info:
  ID:        9a9a9a9a-asker
  Path:
  Operation: OperationTypePlan
  Who:       me@laptop
  Version:   1.5.7
`)
	said := fmt.Sprint(findings[0].Summary, findings[0].Fix)
	testenv.Contains(t, said, "force-unlock 0c1f7e52-holder")
	testenv.Lacks(t, said, "asker", "me@laptop")
}
