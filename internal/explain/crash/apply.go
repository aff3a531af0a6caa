package crash

import (
	"slices"

	"github.com/tfwrap/tfwrap/internal/record/outcome"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
	"github.com/tfwrap/tfwrap/internal/terraform/planfile"
)

// progress says how far a failed apply came, or returns nil if it never got past its plan.
// A replacement that is half done counts as failed.
func progress(in Input) *report.Apply {
	resources := in.Resources
	if !slices.ContainsFunc(resources, func(r outcome.Resource) bool { return r.Begun.Has(terraform.Changes) }) {
		return nil
	}
	var saved map[string]terraform.Actions
	if plan := in.Inv.SavedPlan(); plan != "" {
		saved = planfile.Changes(args.Resolve(in.Dir, plan)) // Terraform does not print a saved plan
	}
	var apply report.Apply
	for _, r := range resources {
		wanted := (r.Planned | saved[r.Address] | r.Begun) & terraform.Changes
		delete(saved, r.Address)
		switch {
		case r.Failed || r.Begun.Has(terraform.Changes) && wanted&^r.Done != 0:
			apply.Failed = append(apply.Failed, r.Address)
		case r.Begun.Has(terraform.Changes):
			apply.Completed = append(apply.Completed, r.Address)
		case wanted != 0:
			apply.NotStarted = append(apply.NotStarted, r.Address)
		}
	}
	for address := range saved {
		apply.NotStarted = append(apply.NotStarted, address)
	}
	for _, list := range [][]string{apply.Completed, apply.Failed, apply.NotStarted} {
		slices.Sort(list)
	}
	return &apply
}
