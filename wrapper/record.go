package wrapper

import (
	"slices"
	"time"

	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/execute/watch"
	"github.com/tfwrap/tfwrap/internal/prepare"
	"github.com/tfwrap/tfwrap/internal/prepare/preflight"
	"github.com/tfwrap/tfwrap/internal/publish/delivery"
	"github.com/tfwrap/tfwrap/internal/record/journal"
	"github.com/tfwrap/tfwrap/internal/record/redact"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/proc"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
	"github.com/tfwrap/tfwrap/internal/terraform/datadir"
)

// memoryEvery is how stale the journal's figure for memory may be.
const memoryEvery = 2 * time.Second

// record is the report of a run as it grows, and its entry in the journal.
type record struct {
	report.Report
	run     *run
	secrets redact.Run
	// shown are the summaries of the findings that were printed before Terraform ran.
	shown []string
	// noTarget is why the report cannot go to the pull request that the environment names.
	noTarget error
	begun    bool
	entry    *journal.Run // nil for a run that the journal does not keep
}

func newRecord(r *run) *record {
	now := time.Now().UTC()
	rec := &record{run: r, Report: report.Report{
		Schema: report.Schema, ID: journal.NewID(now), Command: r.inv.Command, Started: now,
		Mode: report.Direct, ModeReason: "the command did not start", Project: r.identify(),
	}}
	rec.secrets = redact.ForRun(r.secretSources)
	rec.PullRequest, rec.noTarget = delivery.Target(r.env, r.inv.Dir(r.cwd))
	return rec
}

func (rec *record) redactor() redact.Run { return rec.secrets }

func (r *run) secretSources() redact.Sources {
	sources := redact.Sources{Env: r.env, Inv: r.inv}
	if r.project != nil {
		sources.Module = r.project.Module
	}
	return sources
}

func (r *run) identify() report.Project {
	dir := r.inv.Dir(r.cwd)
	project := report.Project{Dir: dir, Workspace: datadir.Workspace(datadir.Locate(dir, r.env), r.env)}
	if root := prepare.Root(r.env, dir); root != "" {
		project.Dir = config.PathInRepo(root, dir)
	}
	if r.job != nil {
		project.Name, project.Workspace = r.job.Project, r.job.Workspace
	}
	return project
}

// journalled is false for a run that is part of another, or only answers a question of its caller.
func (r *run) journalled() bool {
	return r.outer == "" && !r.inv.Informational() && !r.probing()
}

// probing reports whether the command is one that Atlantis and Terragrunt run to find their way,
// and whose failure they expect.
func (r *run) probing() bool {
	return r.options.Shim != "" && r.inv.Has(args.Probes)
}

func (r *run) journal() *journal.Journal {
	return journal.Open(prepare.Home(r.env, r.cwd).Journal())
}

// begin writes the journal's entry. A run goes on without one if it must.
func (rec *record) begin() {
	r := rec.run
	if rec.begun || !r.journalled() {
		return
	}
	rec.begun = true
	runDir := ""
	if r.project != nil {
		runDir = r.project.RunDir
	}
	guard(r.streams.notes, func() { rec.entry, _ = r.journal().Begin(rec.redactor().Report(rec.Report), runDir) })
}

// interim returns the report that stands if the run dies in this phase. Hosted providers and the
// modules that init installs may yet show a value to be secret, so until then a finding keeps no text.
func (rec *record) interim(phase string, mode report.Mode) redact.Report {
	started := rec.Report
	started.Mode, started.ModeReason = mode, ""
	if mode == report.Hosted || rec.run.inv.Command != phase || phase == "init" {
		started.Findings = slices.Clone(rec.Findings)
		for i, f := range rec.Findings {
			if f.Item == "" { // an open item's text was redacted by the run that left it
				started.Findings[i] = report.Finding{
					Cause: f.Cause, Severity: f.Severity, Rule: f.Rule, Fix: "Run `tfwrap doctor` to see it.",
					Summary: "a check before the run found a problem, whose details are kept only when the run ends",
				}
			}
		}
	}
	return rec.redactor().Report(started)
}

// follow records that a command has started, and returns the function that records its progress.
func (rec *record) follow(phase string, mode report.Mode, pid int) func(watch.Snapshot) {
	if rec.entry == nil {
		return func(watch.Snapshot) {}
	}
	sofar := rec.interim(phase, mode)
	terraform, _ := proc.Identify(pid)
	var last watch.Snapshot
	var written time.Time
	update := func(now watch.Snapshot) {
		same := slices.Equal(now.InFlight, last.InFlight) && slices.Equal(now.Processes, last.Processes)
		if same && time.Since(written) < memoryEvery {
			return
		}
		last, written = now, time.Now()
		_ = rec.entry.Update(sofar, journal.Progress{
			Phase: phase, InFlight: now.InFlight, Creating: now.Creating,
			RSSBytes: now.RSSBytes, LimitBytes: now.LimitBytes, Terraform: terraform, Processes: now.Processes,
			SocketDir: proc.SocketDir(rec.run.project.Env),
		})
	}
	update(last)
	return update
}

func (rec *record) add(finding report.Finding) { rec.Findings = append(rec.Findings, finding) }

// adopt makes a command's result the run's, and returns errFailed if it is a failure.
func (rec *record) adopt(res *result) error {
	rec.ExitCode, rec.Failed = res.Code, res.failed
	rec.Findings = preflight.Settle(res.findings, rec.Findings)
	rec.MaybeOrphaned, rec.Apply = res.maybeOrphaned, res.apply
	if res.failed {
		return errFailed
	}
	return nil
}
