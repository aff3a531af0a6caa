package preflight

import (
	"slices"
	"strings"

	"github.com/tfwrap/tfwrap/internal/record/report"
)

// Settle returns a command's findings followed by those from before it, less each warning that came
// true. Such a warning gives the error its evidence, and its fix, which knows the configuration.
func Settle(result, before []report.Finding) []report.Finding {
	settled := slices.Clone(result)
	for _, warning := range before {
		i := slices.IndexFunc(result, func(f report.Finding) bool { return fulfils(f, warning) })
		if i < 0 {
			settled = append(settled, warning)
		} else if settled[i].Cause == warning.Cause {
			settled[i].Evidence, settled[i].Fix = slices.Concat(settled[i].Evidence, warning.Evidence), warning.Fix
		}
	}
	return settled
}

func fulfils(f, warning report.Finding) bool {
	switch {
	case f.Severity != report.Error || warning.Sign == "":
		return false
	case warning.Cause == report.ProviderBug: // a crash's fix quotes the known fault
		return f.Cause == report.ProviderPanic && strings.Contains(f.Fix, warning.Sign)
	}
	words := strings.FieldsFunc(f.Summary, func(r rune) bool { return strings.ContainsRune(" ,()", r) })
	return f.Cause == warning.Cause && slices.Contains(words, warning.Sign)
}
