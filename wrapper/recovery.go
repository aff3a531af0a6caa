package wrapper

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tfwrap/tfwrap/internal/execute/child"
	"github.com/tfwrap/tfwrap/internal/explain/crash"
	"github.com/tfwrap/tfwrap/internal/record/journal"
	"github.com/tfwrap/tfwrap/internal/record/recovery"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
	"github.com/tfwrap/tfwrap/internal/terraform/planfile"
)

// usesState reports whether a command locks or writes the state.
func usesState(inv args.Invocation) bool {
	return !inv.Informational() && inv.Has(args.LocksState|args.Unlocks)
}

func applies(inv args.Invocation) bool { return !inv.Informational() && inv.Has(args.Applies) }

// limited reports whether a command's options keep it to a part of the project.
func limited(inv args.Invocation) bool {
	return inv.Bool("refresh-only") || slices.ContainsFunc(inv.Flags, func(flag args.Flag) bool {
		return slices.Contains([]string{"target", "target-file", "exclude", "exclude-file", "invoke"}, flag.Name)
	})
}

// stateCommand describes a command to package recovery.
func (r *run) stateCommand(inv args.Invocation) recovery.Command {
	rec := r.record
	names := report.Report{ID: rec.ID, Command: inv.Command, CLI: rec.CLI, Project: rec.Project, PullRequest: rec.PullRequest}
	c := recovery.Command{
		Backend: r.project.State(inv), Report: rec.redactor().Report(names), Redact: rec.redactor().Field,
		Run: cmp.Or(journal.Owner(string(r.outer)), r.record.ID), Applies: applies(inv), Partial: limited(inv),
	}
	_, lockSet := inv.Value("lock")
	c.Locks = (!lockSet || inv.Bool("lock")) && !inv.Bool("dry-run") && !inv.Has(args.Unlocks)
	if timeout, set := inv.Value("lock-timeout"); set && c.Locks {
		c.LockTimeout, _ = time.ParseDuration(timeout)
	}
	if inv.Has(args.Imports) && len(inv.Operands) > 0 {
		c.Imports = inv.Operands[:1]
	}
	if plan := inv.SavedPlan(); plan != "" {
		plan = args.Resolve(r.project.Dir, plan)
		settings, _ := planfile.ReadSettings(plan)
		c.Partial = c.Partial || settings.Partial
		for address, actions := range planfile.Changes(plan) {
			if actions == terraform.Create|terraform.Delete {
				c.Replaced = append(c.Replaced, address)
			}
		}
	}
	return c
}

// beginTrail looks at what earlier applies left open in the command's state, and starts to record what
// this one leaves. It returns errFailed for an apply that would create things twice.
func (r *run) beginTrail(ctx context.Context, e *execution) error {
	if !usesState(e.inv) {
		return nil
	}
	store, c := recovery.Open(r.project.Home), r.stateCommand(e.inv)
	r.record.Partial = c.Partial
	if e.inv.Has(args.Plans) {
		standing, err := store.Check(ctx, c)
		r.record.stand(standing)
		if err != nil {
			r.note("what earlier applies left open could not all be read or recorded: %v", err)
		}
		if refusals := unsavedFindings(standing.Open, report.Error); c.Applies && len(refusals) > 0 {
			for i := range refusals {
				refusals[i].Summary = "the " + e.inv.Command + " was not started: " + refusals[i].Summary
			}
			r.record.Findings = slices.Concat(refusals, r.record.Findings)
			r.record.ExitCode, r.record.Failed = 1, true
			return errFailed
		}
	}
	e.trail, _ = store.Begin(c) // on a disk that fails it stays in memory, and endTrail says what is lost
	return nil
}

// leaveTrail lets the keeper go on with the trail if tfwrap is killed.
func (e *execution) leaveTrail(care *child.Aftercare) {
	if script, args, lock := e.trail.Keeper(); lock != nil {
		care.Script, care.Args, care.Locks = script, args, append(care.Locks, lock)
	}
}

// endTrail records what the command left open, and makes its findings say so.
func (r *run) endTrail(e *execution, res *result) {
	if e.trail == nil {
		return
	}
	result, err := e.trail.End(recovery.Ending{
		Failed: res.failed, Killed: res.failed && crash.Died(res.Code, res.Signal, res.findings), Orphans: res.maybeOrphaned, Apply: res.apply,
	})
	r.record.stand(result.Standing)
	for i := range res.findings {
		if res.findings[i].Cause == report.StateLocked {
			e.trail.ExplainLock(&res.findings[i], e.inv.Chdir)
		}
	}
	own := unsavedFindings(result.Left, report.Error)
	if len(result.Lost) > 0 {
		own = append(own, notRecorded(err, result.Lost[0].Kind, r.project.Dir))
	}
	if len(own) > 0 && own[0].Cause == report.StateNotSaved { // it takes the place of the one from Terraform's output
		res.findings = slices.DeleteFunc(res.findings, func(f report.Finding) bool {
			if f.Cause == report.StateNotSaved {
				own[0].Evidence = append(own[0].Evidence, reasons(f.Evidence)...)
			}
			return f.Cause == report.StateNotSaved
		})
	}
	res.findings = slices.Concat(own, res.findings)
}

// reasons keeps why the backend refused, and leaves out Terraform's own instructions, which are for
// a directory that may be gone.
func reasons(evidence []string) []string {
	return slices.DeleteFunc(strings.Split(strings.Join(evidence, "\n"), "\n"), func(line string) bool {
		return !strings.Contains(line, "Error saving state")
	})
}

// notRecorded says that tfwrap could not store the items that a command left.
func notRecorded(err error, worst report.OpenKind, dir string) report.Finding {
	if worst != report.UnsavedState {
		return report.Finding{
			Cause: report.Unknown, Severity: report.Warning, Rule: "not-recorded", Evidence: []string{err.Error()},
			Summary: "tfwrap could not record what this run left open, so `tfwrap recover` will not list it",
		}
	}
	return report.Finding{
		Cause: report.StateNotSaved, Severity: report.Error, Rule: "rescue-failed", Evidence: []string{err.Error()},
		Summary: "the state was not saved to the backend, and tfwrap COULD NOT KEEP A COPY of it",
		Fix: "Copy " + filepath.Join(dir, "errored.tfstate") + " to a safe place now, or the state in the output if Terraform " +
			"printed it. Let nobody apply until you have corrected what stopped the backend, and run:\n  tfwrap state push errored.tfstate",
	}
}

func unsavedFindings(items []report.OpenItem, severity report.Severity) (findings []report.Finding) {
	for _, it := range items {
		if it.Kind == report.UnsavedState {
			findings = append(findings, recovery.Finding(it, severity))
		}
	}
	return findings
}

// stand takes over how the items of the run's state stand now.
func (rec *record) stand(standing recovery.Standing) {
	rec.Open, rec.Closed = standing.Open, append(rec.Closed, standing.Closed...)
}

// concludeItems completes the report's items, with those of the runs beneath it, and its findings.
func (r *run) concludeItems(inner []report.Report) {
	rec, store := r.record, recovery.Open(r.project.Home)
	if usesState(r.inv) && rec.Attempts == 0 && len(rec.Open) == 0 { // it failed before its command
		rec.Open, rec.Partial = store.At(r.project.State(r.inv).Location), rec.Partial || limited(r.inv)
	}
	if r.inv.Has(args.RunsProgram) && r.outer == "" { // an inner tfwrap that was killed has handed nothing in
		_ = store.Sweep()
		aftermath := store.Aftermath(rec.ID)
		inner = append(slices.Clone(inner), report.Report{Open: aftermath.Open, Closed: aftermath.Closed})
		store.Forget(rec.ID)
	}
	for _, run := range inner {
		rec.Open, rec.Closed = append(rec.Open, run.Open...), append(rec.Closed, run.Closed...)
		rec.Partial = rec.Partial || run.Partial
		rec.Applies = rec.Applies || r.inv.Has(args.RunsProgram) && (run.Applies || run.Command == "apply" || run.Command == "destroy")
	}
	rec.Open, rec.Closed = report.Latest(rec.Open, rec.Closed)
	if r.inv.Has(args.Previews | args.RunsProgram) {
		for _, warning := range unsavedFindings(rec.Open, report.Warning) {
			if !slices.ContainsFunc(rec.Findings, func(f report.Finding) bool { return f.Item == warning.Item }) {
				rec.add(warning)
			}
		}
	}
	rec.Findings = report.OneWayForward(rec.Findings)
}
