package wrapper

import (
	"context"
	"path/filepath"

	"github.com/tfwrap/tfwrap/internal/prepare"
	"github.com/tfwrap/tfwrap/internal/prepare/preflight"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/sys/filelock"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
	"github.com/tfwrap/tfwrap/internal/terraform/datadir"
)

// prepare does all that comes before the user's command.
func (r *run) prepare(ctx context.Context) error {
	if err := r.openProject(ctx); err != nil {
		return err
	}
	if r.inv.Has(args.RunsProgram) {
		return r.prepareProgram(ctx)
	}
	p := r.project
	if err := p.ResolveCLI(ctx); err != nil {
		return err
	}
	r.record.CLI = report.CLI{Name: p.CLI.Name, Version: p.CLI.Version.String()}
	if r.inv.Informational() || r.inv.Has(args.Standalone) {
		return nil
	}
	if err := r.initialise(ctx); err != nil {
		return err
	}
	return r.preflight(ctx)
}

func (r *run) openProject(ctx context.Context) (err error) {
	if r.step != nil {
		r.env = r.step.Env(r.env)
	}
	if r.runner, err = prepare.OpenRunner(r.env, r.cwd, r.options.Stderr); err != nil {
		return err
	}
	r.runner.Self, r.runner.ShimName = r.options.Tfwrap, r.options.Shim

	// After `atlantis cancel`, Atlantis starts a second run in a directory where the first goes on.
	// Elsewhere two runs must meet as they would without tfwrap: at the state lock.
	if r.job != nil && r.outer == "" && !r.inv.Informational() {
		r.turn = r.lock(ctx, filelock.Acquire, "turn")
	}
	if r.step != nil {
		argv, err := r.step.Args()
		if err != nil {
			return err
		}
		r.inv = args.Parse(argv, r.env)
	}
	if r.project, err = r.runner.Project(r.inv); err != nil {
		return err
	}
	r.record.begin()
	return nil
}

// lock waits for a lock on the project's directory. Where there can be none, the run does without.
func (r *run) lock(ctx context.Context, take func(context.Context, string, string, func()) (*filelock.Lock, error), purpose string) *filelock.Lock {
	dir := r.inv.Dir(r.cwd)
	locked := dir
	if physical, err := filepath.EvalSymlinks(dir); err == nil {
		locked = physical
	}
	if purpose == "backend" { // each data directory has its own
		locked = datadir.Locate(locked, r.env)
	}
	lock, _ := take(ctx, r.runner.Home.Locks(), purpose+" "+locked, func() {
		r.progress("waiting for another run in " + dir)
	})
	return lock
}

// progress tells a person at a terminal why nothing is happening.
func (r *run) progress(what string) {
	if environ.IsTerminal(r.streams.stderr.Dest) {
		r.note("%s", what)
	}
}

// preflight looks for what would fail at apply. Only the operator's policy makes that an error.
func (r *run) preflight(ctx context.Context) error {
	if !r.inv.Has(args.Plans) {
		return nil
	}
	var findings []report.Finding
	guard(r.streams.notes, func() { findings = preflight.Check(ctx, r.project.Preflight()) })
	r.record.Findings = append(r.record.Findings, findings...)
	if report.HasError(findings) {
		r.record.ExitCode, r.record.Failed = 1, true
		return errFailed
	}
	if !r.inv.Has(args.Previews) && environ.IsTerminal(r.streams.stderr.Dest) {
		r.showEarly(findings) // before the question, while the answer can still be no
	}
	return nil
}
