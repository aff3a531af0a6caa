package diagnose

import (
	"errors"

	"github.com/tfwrap/tfwrap/internal/record/report"
)

// OwnFailure turns an error of tfwrap's own into a finding: by the cause that it carries, or else by its wording.
func OwnFailure(err error) report.Finding {
	finding := report.Finding{Cause: report.Unknown, Severity: report.Error, Summary: err.Error()}
	if failure, ok := errors.AsType[*report.Failure](err); ok {
		finding.Cause, finding.Fix = failure.Cause, failure.Fix
	} else if found := Text(err.Error()); len(found) > 0 && found[0].Cause != report.Unknown {
		finding.Cause, finding.Fix, finding.Rule = found[0].Cause, found[0].Fix, found[0].Rule
	}
	return finding
}
