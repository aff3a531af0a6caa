package wrapper

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tfwrap/tfwrap/internal/explain/diagnose"
	"github.com/tfwrap/tfwrap/internal/prepare"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/sys/filelock"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
	"github.com/tfwrap/tfwrap/internal/terraform/datadir"
)

// initialise gives the directory the tools, modules, providers and workspace that the command needs.
func (r *run) initialise(ctx context.Context) error {
	if r.inv.Has(args.Installs) {
		return r.beforeTypedInit(ctx)
	}
	stepInit, err := r.stepInit()
	if err != nil {
		return err
	}
	if err := r.supply(ctx); err != nil {
		return err
	}
	installer, project := r.project.Providers(r.inv)
	installer.Say, installer.Warn = r.progress, r.record.add
	if err := installer.Restore(ctx, project); err != nil {
		return err
	}
	switch {
	case r.options.Shim != "":
		return nil
	case stepInit.Args != nil:
		err = r.runInit(ctx, stepInit)
	case r.step == nil || r.step.Inits():
		err = r.autoInit(ctx)
	default:
		err = r.runInit(ctx, prepare.ForSavedPlan(r.project))
	}
	if err != nil {
		return err
	}
	return r.selectWorkspace(ctx)
}

func (r *run) beforeTypedInit(ctx context.Context) error {
	if r.step != nil {
		upgrade, err := r.step.BeforeInit(r.project.Env)
		if err != nil {
			return err
		}
		if upgrade {
			head, own := r.inv.Split()
			r.inv = args.Parse(slices.Concat(head, []string{"-upgrade"}, own), r.env)
		}
	}
	return r.supply(ctx)
}

// stepInit returns the init that Atlantis's built-in steps would run now, if any.
func (r *run) stepInit() (prepare.Init, error) {
	if r.step == nil {
		return prepare.Init{}, nil
	}
	own := prepare.UseOwnInit(r.project, r.step.Job())
	if !r.step.Inits() {
		return prepare.Init{}, nil
	}
	if err := r.step.RemoveOldPlan(); err != nil {
		return prepare.Init{}, err
	}
	choose := prepare.ForStep
	switch own {
	case prepare.Undone:
		return prepare.Init{}, prepare.ErrBackendTaken()
	case prepare.JustRan:
		r.backendChosen = true
		return prepare.Init{}, nil
	case prepare.ChoseBackend:
		choose = prepare.KeepingBackend
	case prepare.NoOwnInit:
		if err := prepare.CheckUnseenInit(r.project); err != nil {
			return prepare.Init{}, err
		}
	}
	upgrade, err := r.step.BeforeInit(r.project.Env)
	return choose(r.project, upgrade), err
}

// supply applies the policy to what the configuration asks for, and supplies its tools.
func (r *run) supply(ctx context.Context) error {
	if err := r.project.CheckProviders(); err != nil {
		return err
	}
	return r.project.SupplyTools(ctx)
}

// autoInit runs init if the command needs one.
func (r *run) autoInit(ctx context.Context) error {
	p := r.project
	// Runs with different init arguments may share a directory. None may change the backend while
	// another relies on it. Under Atlantis they take turns anyway.
	guarded := r.turn == nil && r.outer == "" && prepare.AsksForBackend(p)
	if guarded {
		r.backend = r.lock(ctx, filelock.Share, "backend")
	}
	init, err := prepare.Needed(p, r.backendChosen)
	if err != nil || init.Args == nil {
		r.initAdvice = init.Advice
		return err
	}
	if guarded && init.SetsBackend {
		r.backend.Release()
		r.backend = r.lock(ctx, filelock.Acquire, "backend")
		defer r.backend.Downgrade()
	}
	defer r.lock(ctx, filelock.Acquire, "init").Release()
	p.LoadModule() // the run that held a lock may have done the work
	if init, err = prepare.Needed(p, r.backendChosen); err != nil {
		return err
	}
	return r.runInit(ctx, init)
}

func (r *run) runInit(ctx context.Context, init prepare.Init) error {
	if init.Args == nil {
		return nil
	}
	r.progress("running init: " + init.Reason)
	res, output, err := r.auxiliary(ctx, init.Args...)
	if err != nil {
		return err
	}
	// The modules that init has fetched may require another version of the CLI.
	if p := r.project; ctx.Err() == nil && p.ReconsiderCLI(ctx) {
		r.record.CLI.Version = p.CLI.Version.String()
		if res.failed && slices.ContainsFunc(res.findings, func(f report.Finding) bool { return f.Cause == report.CoreVersion }) {
			if res, output, err = r.auxiliary(ctx, init.Args...); err != nil {
				return err
			}
			p.LoadModule()
		}
	}
	if err := r.adoptQuiet(res, output); err != nil {
		return err
	}
	return r.supply(ctx)
}

// adviseInit says which init to run, where Terraform has asked for one that tfwrap would not guess.
func (r *run) adviseInit() {
	for i, finding := range r.record.Findings {
		if r.initAdvice != nil && finding.Cause == report.InitRequired {
			r.record.Findings[i] = diagnose.OwnFailure(r.initAdvice)
		}
	}
}

// selectWorkspace switches to the Atlantis project's workspace, and creates it at the first plan.
func (r *run) selectWorkspace(ctx context.Context) error {
	if r.step == nil {
		return nil
	}
	p := r.project
	wanted := r.step.Workspace()
	if wanted == "" || wanted == datadir.Workspace(p.DataDir, p.Env) {
		return nil
	}
	selected, _, err := r.auxiliary(ctx, prepare.WorkspaceArgs(p, "select", wanted)...)
	if err != nil || !selected.failed {
		return err
	}
	created, output, err := r.auxiliary(ctx, prepare.WorkspaceArgs(p, "new", wanted)...)
	if err != nil {
		return err
	}
	return r.adoptQuiet(created, output)
}

// adoptQuiet ends a command of tfwrap's choosing. If it failed, its output is shown and the run fails.
func (r *run) adoptQuiet(res *result, output []byte) error {
	if res.failed {
		_, _ = r.streams.stderr.Via.Write(output)
	}
	return r.record.adopt(res)
}

// auxiliary runs a command of tfwrap's choosing in the project, and keeps its output.
func (r *run) auxiliary(ctx context.Context, argv ...string) (*result, []byte, error) {
	if r.inv.Chdir != "" {
		argv = slices.Insert(argv, 0, "-chdir="+r.inv.Chdir)
	}
	var output bytes.Buffer
	s := mergedStreams(&output, &output)
	result, err := r.terraform(ctx, args.Parse(argv, r.env), s)
	return result, output.Bytes(), err
}

// withStore runs an init whose providers come from the store.
func (r *run) withStore(ctx context.Context, c command) (res *result, err error) {
	installer, project := r.project.Providers(c.inv)
	installer.Warn = r.record.add
	if !c.inv.Bool("json") { // in place of the progress lines that the CLI no longer has reason to print
		installer.Say = func(line string) { fmt.Fprintln(c.streams.stdout.Via, "-", r.record.redactor().String(line)) }
	}
	output := installer.NewOutput(c.streams.stdout.Via)
	defer output.Flush()
	c.streams.stdout.Via = output
	if r.inv.Has(args.Installs) { // typed, so its output is shown even if it succeeds
		installer.Output = output
	}
	job := ""
	if r.step != nil {
		job = r.step.Job()
	}
	ended := prepare.Stamp(r.project, c.inv, job, r.step != nil && r.inv.Has(args.Installs))
	defer func() { ended(res != nil && !res.failed) }()

	limited := ctx // the attempt has a timer of its own, which lets Terraform stop gracefully
	if !c.deadline.IsZero() {
		var cancel context.CancelFunc
		limited, cancel = context.WithDeadline(ctx, c.deadline)
		defer cancel()
	}
	_, storeErr := installer.Init(limited, project, func(env environ.Env) int {
		c.env = env
		if res, err = r.attempt(ctx, c); err != nil {
			return 1
		}
		return res.Code
	})
	switch {
	case err != nil:
		return nil, err
	case storeErr == nil:
		return res, nil
	case r.relay.Received() != nil:
		return nil, storeErr
	}
	res = ownFailure(storeErr)
	if errors.Is(limited.Err(), context.DeadlineExceeded) {
		waiting := &execution{command: c, waiting: "It was fetching modules or providers."}
		res.timedOut, res.findings[0] = true, timedOut(waiting, r.project.Operator.Policy.TimeLimits["init"].String())
	}
	return res, nil
}
