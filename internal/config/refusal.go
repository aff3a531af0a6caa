package config

import (
	"fmt"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/policy"
)

// Refusal returns nil for a verdict that allows, and otherwise a failure that names the rule.
func Refusal(v policy.Verdict) error {
	if v.Allowed {
		return nil
	}
	return &report.Failure{
		Cause: report.PolicyDenied,
		Err:   fmt.Errorf("%s (rule %s)", v.Reason, v.Rule),
		Fix: "Use what the policy allows, or ask the operator to change " + v.Rule +
			" in the file that TFWRAP_CONFIG names. A repository's files cannot change it.",
	}
}
