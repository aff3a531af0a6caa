package wrapper

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/tfwrap/tfwrap/internal/atlantis"
	"github.com/tfwrap/tfwrap/internal/execute/nested"
	"github.com/tfwrap/tfwrap/internal/prepare"
	"github.com/tfwrap/tfwrap/internal/publish/delivery"
	"github.com/tfwrap/tfwrap/internal/record/redact"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/atomicfile"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
)

// publish takes the report through redaction to the terminal, the journal, the outbox and GitHub.
func (r *run) publish(ctx context.Context) {
	final, settles := r.conclude()
	if r.outer != "" && r.outer.HandOver(final) == nil {
		return
	}
	r.record.begin() // for a run that failed before it had a project
	_ = r.record.entry.Finish(final)
	r.writeReportFile(final)
	r.show(final.View())
	if r.journalled() {
		r.deliver(ctx, final, settles)
	}
}

// conclude returns the final, redacted report. settles says that if the run passed, the project's
// earlier findings are resolved: a passing `output` or `init` proves no such thing.
func (r *run) conclude() (final redact.Report, settles bool) {
	rec := r.record
	rec.Finished = time.Now().UTC()
	var inner []report.Report
	if p := r.project; p != nil {
		rec.Store = p.Store.Use()
		inner = nested.Collect(p.RunDir)
		nested.Merge(&rec.Report, inner)
		guard(r.streams.notes, func() { r.concludeItems(inner) })
	}
	if r.probing() || r.options.Shim != "" && atlantis.RefusedToSavePlan(rec.Findings) {
		rec.Findings = nil
	}
	rank := map[report.Severity]int{report.Error: 0, report.Warning: 1, report.Info: 2}
	slices.SortStableFunc(rec.Findings, func(a, b report.Finding) int { return cmp.Compare(rank[a.Severity], rank[b.Severity]) })

	plans := func(r report.Report) bool { return slices.Contains([]string{"plan", "apply", "destroy"}, r.Command) }
	settles = plans(rec.Report) || r.inv.Has(args.RunsProgram) && (len(inner) == 0 || slices.ContainsFunc(inner, plans))
	rec.Partial = rec.Partial || r.inv.Has(args.RunsProgram) && !settles
	return rec.redactor().Report(rec.Report), settles
}

func (r *run) writeReportFile(final redact.Report) {
	path := r.env.Get("TFWRAP_REPORT")
	if path == "" {
		return
	}
	path = r.env.Abs(r.cwd, path)
	var document bytes.Buffer
	err := report.WriteJSON(&document, final.View())
	if info, statErr := os.Lstat(path); err == nil && statErr == nil && !info.Mode().IsRegular() {
		err = os.WriteFile(path, document.Bytes(), 0o644) // /dev/stderr, a pipe or a link is not replaced
	} else if err == nil {
		_ = os.MkdirAll(filepath.Dir(path), 0o755)
		err = atomicfile.Write(path, document.Bytes(), 0o644)
	}
	if err != nil {
		r.note("TFWRAP_REPORT: %v", err)
	}
}

// show prints the findings that have not been printed yet.
func (r *run) show(final report.Report) {
	final.Findings = slices.DeleteFunc(slices.Clone(final.Findings), func(f report.Finding) bool {
		return slices.Contains(r.record.shown, f.Summary)
	})
	if !r.inv.Has(args.Plans | args.RunsProgram) {
		final.Open = nil
	}
	if len(final.Findings)+len(final.Open) == 0 || r.silent() && !final.Failed {
		return
	}
	var text bytes.Buffer
	if final.Attempts > 0 { // set apart from Terraform's own output
		text.WriteString("\n")
	}
	colour := environ.IsTerminal(r.streams.stderr.Dest) && r.env.WantsColour() && !r.inv.Bool("no-color")
	_ = report.Text{Colour: colour}.Report(&text, final)
	_, _ = text.WriteTo(r.streams.notes)
}

// showEarly prints findings now, in place of at the end.
func (r *run) showEarly(findings []report.Finding) {
	if len(findings) == 0 {
		return
	}
	findings = r.record.redactor().Findings(findings)
	r.show(report.Report{Findings: findings})
	for _, f := range findings {
		r.record.shown = append(r.record.shown, f.Summary)
	}
}

// deliver posts the report, together with those of runs that died before they could.
func (r *run) deliver(ctx context.Context, final redact.Report, settles bool) {
	publisher := delivery.Publisher{Env: r.env, Home: prepare.Home(r.env, r.cwd)}
	if r.runner != nil {
		publisher.Operator = r.runner.Operator
	}
	_, _ = r.journal().Reap(publisher.Enqueue)
	if r.runner != nil {
		_ = r.journal().Trim(r.runner.Operator.Journal)
	}
	if view := final.View(); !report.HasProblem(view.Findings) && (view.Failed || !settles) && len(view.Open)+len(view.Closed) == 0 {
		return
	}
	if r.record.noTarget != nil {
		r.note("nothing is posted: %v", r.record.noTarget)
	}
	if err := publisher.Publish(ctx, final); err != nil {
		r.note("%v", err)
	}
}
