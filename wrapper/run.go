package wrapper

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/tfwrap/tfwrap/internal/atlantis"
	"github.com/tfwrap/tfwrap/internal/execute/child"
	"github.com/tfwrap/tfwrap/internal/execute/nested"
	"github.com/tfwrap/tfwrap/internal/explain/diagnose"
	"github.com/tfwrap/tfwrap/internal/prepare"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/sys/filelock"
	"github.com/tfwrap/tfwrap/internal/sys/proc"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
)

// execCommand is the command of a run that Exec makes.
const execCommand = "exec"

// errFailed ends a run whose exit code and findings are in the report already.
var errFailed = errors.New("failed")

// run is the state of one run.
type run struct {
	options Options
	env     environ.Env
	cwd     string
	inv     args.Invocation
	streams streams
	relay   *child.Relay

	job   *atlantis.Job  // nil outside Atlantis
	step  *atlantis.Step // nil unless the run replaces a built-in step
	outer nested.Outer   // "" unless the run is beneath another

	// Preparation sets these one by one, so a run that fails early lacks the later ones.
	runner  *prepare.Runner
	turn    *filelock.Lock
	project *prepare.Project
	// backend keeps other runs from changing the directory's backend.
	backend *filelock.Lock
	// backendChosen says that the workflow's own init step has just set up the backend.
	backendChosen bool
	// initAdvice is the init that a person must run first.
	initAdvice *report.Failure

	record   *record
	diagnose func(...*diagnose.Scanner) []report.Finding
}

func newRun(options Options, otherProgram bool) *run {
	r := &run{options: options, diagnose: diagnose.Findings}
	r.cwd, _ = filepath.Abs(options.Dir)
	r.outer, r.env = nested.Join(options.Env)
	r.job = atlantis.Detect(r.env)
	if otherProgram {
		r.inv = args.Invocation{Command: execCommand, Args: options.Args}
		r.inv.Flags = args.Parse(options.Args, r.env).Flags // for secrets, and for -detailed-exitcode
	} else {
		r.inv = args.Parse(options.Args, r.env)
	}
	if options.Shim == "" && r.outer == "" {
		r.step = r.job.Step(r.inv, r.inv.Dir(r.cwd))
	}
	r.streams = newStreams(options, r.step)
	r.record = newRecord(r)
	return r
}

func (r *run) main(parent context.Context) int {
	ctx, relay := child.Listen(parent)
	r.relay = relay
	defer relay.Close()
	defer r.close()

	err := r.prepare(ctx)
	if err == nil {
		err = r.execute(ctx)
		r.adviseInit()
	}
	err = errors.Join(err, r.endStep(err != nil))
	if err != nil && !errors.Is(err, errFailed) {
		r.failOnOwnError(err)
	}
	guard(r.streams.notes, func() { r.publish(context.WithoutCancel(ctx)) })
	return r.record.ExitCode
}

// endStep does what a built-in step does once Terraform has ended.
func (r *run) endStep(failed bool) error {
	if r.step == nil {
		return nil
	}
	if err := r.streams.step.End(failed); err != nil || failed {
		return err
	}
	if err := r.step.Succeeded(); err != nil { // the apply is done, and must not be called a failure
		r.note("the plan file could not be removed: %v", err)
	}
	return nil
}

// failOnOwnError records a failure that is not Terraform's.
func (r *run) failOnOwnError(err error) {
	finding, code := diagnose.OwnFailure(err), 1
	if signal := r.relay.Received(); signal != nil {
		finding, code = interrupted(signal, "tfwrap was still preparing, and Terraform had not started."), child.ExitCode(signal)
	} else if r.inv.Has(args.RunsProgram) && errors.Is(err, os.ErrNotExist) {
		code = 127 // as a shell would
	}
	r.record.ExitCode, r.record.Failed = code, true
	r.record.Findings = slices.Insert([]report.Finding(r.record.Findings), 0, finding)
}

func (r *run) close() {
	if r.project != nil {
		if r.record.Failed || len(r.record.Findings) > 0 {
			proc.SweepSockets(proc.SocketDir(r.project.Env), r.record.Started)
		}
		_ = r.project.Close()
	}
	r.backend.Release()
	r.turn.Release()
	if r.runner != nil {
		_ = r.runner.Close()
	}
	_ = r.record.entry.Close() // last, so that what a kill leaves behind is still on record
}
