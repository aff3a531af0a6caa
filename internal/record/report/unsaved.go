package report

import "slices"

// OneWayForward leaves the findings of a run that could not save its state with a single instruction.
// The others still say why, but their advice ends in running again, which would create things twice.
func OneWayForward(findings []Finding) []Finding {
	unsaved := slices.ContainsFunc(findings, func(f Finding) bool {
		return f.Cause == StateNotSaved && f.Severity == Error && f.Rule != "state-digest"
	})
	for i := range findings {
		if unsaved && findings[i].Cause != StateNotSaved {
			findings[i].Fix = ""
		}
	}
	return findings
}
