// Package policy holds the operator's decisions: what may be installed, restarted and retried.
// Every decision is a pure function.
package policy

import (
	"fmt"
	"time"
)

// Policy is the policy block of the operator's file. Its zero value denies no installation, and
// repeats nothing. Start from Default.
type Policy struct {
	// CLIs, Providers, Tools and Hosts say what may be used, and where it may be downloaded from.
	CLIs, Providers, Tools, Hosts Rules
	// CatalogueOnly keeps a repository from giving a tool a URL of its own.
	CatalogueOnly bool
	// PreflightFails turns the warnings of the checks before a plan or an apply into errors.
	PreflightFails bool
	// Defects are the provider versions that are known to be bad.
	Defects []Defect
	// Repeatable lists what may be read twice besides what is known to be harmless, and NeverRepeat,
	// which wins, what may not. An entry is a type or, if it has a slash, a provider's source.
	// * matches any characters but a slash.
	Repeatable, NeverRepeat []string
	// Restarts is how often a provider may be started again within a run, for each of its configurations.
	Restarts int
	// Attempts is how often an init or a plan may be run, the first time included.
	Attempts int
	// RetryBudget is the age of a run past which no further attempt starts. Zero means no bound.
	RetryBudget time.Duration
	// TimeLimits holds, by command, the time after which it is interrupted. Zero means no limit.
	TimeLimits map[string]time.Duration
}

// Default is the policy where the operator has set none.
func Default() Policy {
	return Policy{
		Defects:     confirmedDefects(),
		Restarts:    3,
		Attempts:    3,
		RetryBudget: 10 * time.Minute,
	}
}

// Verdict is a decision.
type Verdict struct {
	Allowed bool
	// Rule names what refused, as the operator's file spells it, and Reason says why in a sentence.
	// Both are empty when the answer is yes.
	Rule, Reason string
}

func allow() Verdict { return Verdict{Allowed: true} }

func refuse(rule, format string, args ...any) Verdict {
	return Verdict{Rule: rule, Reason: fmt.Sprintf(format, args...)}
}
