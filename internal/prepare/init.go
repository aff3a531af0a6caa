package prepare

import (
	"context"
	"slices"

	"github.com/tfwrap/tfwrap/internal/atlantis"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/filelock"
	"github.com/tfwrap/tfwrap/internal/sys/files"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
	"github.com/tfwrap/tfwrap/internal/terraform/datadir"
)

// Initialiser gives a project the tools, modules, providers and workspace that its command needs.
type Initialiser struct {
	// Step is nil unless the run replaces one of Atlantis's built-in steps.
	Step *atlantis.Step
	// Nested says that the run is beneath another, which may hold the directory's locks.
	Nested bool
	// Run runs a command of tfwrap's choosing, and keeps its output. An error means that it never started.
	Run      func(ctx context.Context, p Ready, inv args.Invocation) (Quiet, error)
	Progress func(string)
	Warn     func(report.Finding)
}

// Quiet is how a command of tfwrap's choosing has ended.
type Quiet struct {
	Failed   bool
	Findings []report.Finding
	// Adopt makes that the run's result. For a failure it shows the output, and returns an error.
	Adopt func() error
}

// Initialised is a project after its init, or as far as that came.
type Initialised struct {
	Ready
	// Advice is set in place of an init that only a person can word. The command will fail without it.
	Advice *report.Failure
	// BackendLock keeps other runs from changing the directory's backend. It may be nil.
	BackendLock *filelock.Lock
}

// Initialise applies the policy, supplies the tools, and runs init and chooses the workspace where that is tfwrap's job.
func (i Initialiser) Initialise(ctx context.Context, p Project) (Initialised, error) {
	failed := Initialised{Ready: Ready{Project: p}}
	if p.Inv.Has(args.Installs) {
		return i.beforeTypedInit(ctx, p)
	}
	stepInit, backendChosen, err := i.stepInit(p)
	if err != nil {
		return failed, err
	}
	done, err := supply(ctx, p)
	if err != nil {
		return done, err
	}
	installer, project := done.Providers(p.Inv)
	installer.Say, installer.Warn = i.Progress, i.Warn
	if err := installer.Restore(ctx, project); err != nil || p.ShimName != "" {
		return done, err
	}
	switch {
	case stepInit.Args != nil:
		done.Ready, err = i.runInit(ctx, done.Ready, stepInit)
	case i.Step == nil || i.Step.Inits():
		done, err = i.initIfNeeded(ctx, done, backendChosen)
	default:
		done.Ready, err = i.runInit(ctx, done.Ready, forSavedPlan(done.Project))
	}
	if err != nil {
		return done, err
	}
	return done, i.selectWorkspace(ctx, done.Ready)
}

// supply applies the policy to what the configuration asks for, and supplies its tools.
func supply(ctx context.Context, p Project) (Initialised, error) {
	ready, err := Ready{Project: p}, p.CheckProviders()
	if err == nil {
		ready, err = p.WithTools(ctx)
	}
	return Initialised{Ready: ready}, err
}

func (i Initialiser) beforeTypedInit(ctx context.Context, p Project) (Initialised, error) {
	if i.Step != nil {
		upgrade, err := i.Step.BeforeInit(p.Env)
		if err != nil {
			return Initialised{Ready: Ready{Project: p}}, err
		}
		if upgrade {
			head, own := p.Inv.Split()
			p.Inv = args.Parse(slices.Concat(head, []string{"-upgrade"}, own), p.Env)
		}
	}
	return supply(ctx, p)
}

// stepInit returns the init that Atlantis's built-in steps would run now, if any. backendChosen says
// that the workflow's own init step has just run in its place.
func (i Initialiser) stepInit(p Project) (init autoInit, backendChosen bool, err error) {
	if i.Step == nil {
		return init, false, nil
	}
	own := useOwnInit(p, i.Step.Job())
	if !i.Step.Inits() {
		return init, false, nil
	}
	if err := i.Step.RemoveOldPlan(); err != nil {
		return init, false, err
	}
	choose := forStep
	switch own {
	case undone:
		return init, false, errBackendTaken()
	case justRan:
		return init, true, nil
	case choseBackend:
		choose = keepingBackend
	case noOwnInit:
		if err := checkUnseenInit(p); err != nil {
			return init, false, err
		}
	}
	upgrade, err := i.Step.BeforeInit(p.Env)
	return choose(p, upgrade), false, err
}

func (i Initialiser) initIfNeeded(ctx context.Context, p Initialised, backendChosen bool) (_ Initialised, err error) {
	// Runs with different init arguments may share a data directory. None may change its backend while
	// another relies on it. Under Atlantis they take turns anyway.
	guarded := p.Job == nil && !i.Nested && asksForBackend(p.Project)
	lockBackend := func(take lockFunc) *filelock.Lock {
		return p.lock(ctx, take, "backend "+datadir.Locate(files.Physical(p.Dir), p.Env), p.Dir, i.Progress)
	}
	if guarded {
		p.BackendLock = lockBackend(filelock.Share)
	}
	init, err := needed(p.Project, backendChosen)
	if err != nil || init.Args == nil {
		p.Advice = init.Advice
		return p, err
	}
	if guarded && init.SetsBackend {
		p.BackendLock.Release()
		p.BackendLock = lockBackend(filelock.Acquire)
		defer p.BackendLock.Downgrade()
	}
	defer p.lock(ctx, filelock.Acquire, "init "+files.Physical(p.Dir), p.Dir, i.Progress).Release()
	p.Project = p.Reloaded() // the run that held a lock may have done the work
	if init, err = needed(p.Project, backendChosen); err == nil {
		p.Ready, err = i.runInit(ctx, p.Ready, init)
	}
	return p, err
}

func (i Initialiser) runInit(ctx context.Context, p Ready, init autoInit) (Ready, error) {
	if init.Args == nil {
		return p, nil
	}
	i.Progress("running init: " + init.Reason)
	ended, err := i.run(ctx, p, init.Args)
	if err != nil {
		return p, err
	}
	p.Project = p.Reloaded()
	if cli, better := p.betterCLI(ctx); better {
		p.CLI = cli
		if ended.Failed && slices.ContainsFunc(ended.Findings, func(f report.Finding) bool { return f.Cause == report.CoreVersion }) {
			if ended, err = i.run(ctx, p, init.Args); err != nil {
				return p, err
			}
			p.Project = p.Reloaded()
		}
	}
	if err := ended.Adopt(); err != nil {
		return p, err
	}
	supplied, err := supply(ctx, p.Project) // init may have brought more modules
	return supplied.Ready, err
}

// selectWorkspace switches to the Atlantis project's workspace, and creates it at the first plan.
func (i Initialiser) selectWorkspace(ctx context.Context, p Ready) error {
	if i.Step == nil || !i.Step.Inits() || p.Job.Workspace == datadir.Workspace(p.DataDir, p.Env) {
		return nil
	}
	selected, err := i.run(ctx, p, workspaceArgs(p.Project, "select", p.Job.Workspace))
	if err != nil || !selected.Failed {
		return err
	}
	created, err := i.run(ctx, p, workspaceArgs(p.Project, "new", p.Job.Workspace))
	if err != nil {
		return err
	}
	return created.Adopt()
}

func (i Initialiser) run(ctx context.Context, p Ready, argv []string) (Quiet, error) {
	if p.Inv.Chdir != "" {
		argv = slices.Insert(argv, 0, "-chdir="+p.Inv.Chdir)
	}
	return i.Run(ctx, p, args.Parse(argv, p.Env))
}
