package wrapper

import (
	"context"
	"io"
	"os"
	"slices"
	"syscall"
	"time"

	"github.com/tfwrap/tfwrap/internal/execute/child"
	"github.com/tfwrap/tfwrap/internal/execute/providerhost"
	"github.com/tfwrap/tfwrap/internal/execute/watch"
	"github.com/tfwrap/tfwrap/internal/explain"
	"github.com/tfwrap/tfwrap/internal/explain/diagnose"
	"github.com/tfwrap/tfwrap/internal/record/recovery"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
)

const (
	// recordEvery is how stale the journal's list of resources in flight may be.
	recordEvery = 100 * time.Millisecond
	// readGrace is how long a command that changes nothing may ignore the interrupt at its time limit.
	readGrace = time.Minute
)

// execution is one attempt at a command, and all that observes it.
type execution struct {
	command
	watcher  *watch.Watcher
	host     *providerhost.Host // nil in direct mode
	scanners []*diagnose.Scanner
	tail     explain.Tail
	trail    *recovery.Trail // nil for a command that uses no state
	// waiting is what the command was waiting for when it was interrupted.
	waiting string
}

// attempt runs a command once and explains how it ended. An error means that it never started.
func (r *run) attempt(ctx context.Context, c command) (*result, error) {
	p := r.project
	e := &execution{command: c, watcher: watch.New(watch.Options{
		Cwd: p.Cwd, RunDir: p.RunDir, Stderr: c.streams.notes, Reduce: diagnose.Reduce,
	})}
	res := &result{mode: report.Direct}
	cmd := child.Command{
		Path: c.path, Args: c.inv.Args, Env: c.env, Dir: p.Cwd, Stdin: c.streams.stdin,
		Aftercare:  child.Aftercare{TempDir: p.RunDir, Locks: r.heldLocks()},
		BreakPipes: c.inv.Has(args.RunsProgram), // a Terraform beneath the program has a tfwrap of its own
	}
	var refusal error
	if guard(r.streams.notes, func() { refusal = r.beginTrail(ctx, e) }); refusal != nil {
		return res, refusal
	}
	e.leaveTrail(&cmd.Aftercare)
	if e.connect(&cmd) {
		guard(r.streams.notes, func() { r.arrangeProviders(ctx, e, &cmd, res) })
	} else {
		res.modeReason = "the command has the terminal to itself"
	}

	ended := make(chan struct{})
	supervised := make(chan struct{})
	cmd.Started = func(pid int) {
		e.trail.Started(pid)
		go func() {
			defer close(supervised)
			guard(r.streams.notes, func() { r.supervise(ctx, e, pid, ended, res) })
		}()
	}
	var err error
	exited := c.gate.Follow()
	res.Result, err = r.relay.Run(cmd)
	exited()
	close(ended)
	if err == nil {
		<-supervised
	}
	res.failed = err != nil || res.Code != 0 && (res.Code != 2 || !c.inv.Bool("detailed-exitcode"))

	explained := guard(r.streams.notes, func() {
		if e.host != nil {
			e.host.Close(res.failed)
			res.doubt = e.host.Doubt()
			r.record.redactor().Add(e.host.Secrets()...)
		}
		res.outcome = e.watcher.Finish()
		// A program that ends because its reader has left needs no diagnosis. A shell gives none either.
		if err == nil && (!cmd.BreakPipes || res.Signal != syscall.SIGPIPE) {
			r.explain(ctx, e, res)
		}
	})
	if !explained && res.failed && len(res.findings) == 0 {
		res.findings = unexplained(e, res.Code)
	}
	guard(r.streams.notes, func() { r.endTrail(e, res) })
	return res, err
}

// connect leads the command's output past the observers, and reports whether it could.
func (e *execution) connect(cmd *child.Command) bool {
	s := e.streams
	if stdin, _ := s.stdin.(*os.File); e.inv.Has(args.EditsLines) && stdin != nil && environ.IsTerminal(stdin) {
		// Its line editor needs the input and the output to be one terminal.
		cmd.Stdout, cmd.Stderr = child.Output{Dest: s.stdout.Dest}, child.Output{Dest: s.stderr.Dest}
		return false
	}
	observed := func(out child.Output, more ...io.Writer) child.Output {
		scanner := diagnose.NewScanner()
		e.scanners = append(e.scanners, scanner)
		out.Via = newTee(out.Via, append(more, scanner, e.watcher.Output())...)
		if e.trail != nil { // first, so that what has been shown is on record however tfwrap ends
			out.Via = io.MultiWriter(newTee(io.Discard, e.trail.Output()), out.Via)
		}
		return out
	}
	if s.merged {
		cmd.Stdout = observed(s.stdout, &e.tail)
	} else {
		cmd.Stdout, cmd.Stderr = observed(s.stdout), observed(s.stderr, &e.tail)
	}
	return true
}

// arrangeProviders hosts the providers if that is safe, and otherwise listens to their log.
func (r *run) arrangeProviders(ctx context.Context, e *execution, cmd *child.Command, res *result) {
	p := r.project
	if e.inv.Has(args.RunsProgram) {
		res.modeReason = "another program runs Terraform"
		return
	}
	if !e.inv.Has(args.StartsProviders) {
		res.modeReason = "the command starts no provider"
		return
	}
	if res.modeReason = e.direct; e.direct == "" {
		hosted, err := providerhost.Start(ctx, providerhost.Options{
			Env: e.env, Cwd: p.Cwd, Dir: p.Dir, DataDir: p.DataDir, RunDir: p.RunDir, Memo: p.Home.Memo(),
			Inv: e.inv, CLI: p.CLI, Module: p.Module, Policy: p.Operator.Policy, Events: e.watcher.Observe,
			Ledger: e.ledger, StartFirst: e.startFirst,
		})
		if err == nil {
			e.host, cmd.Env = hosted, hosted.Env()
			res.mode, res.modeReason = report.Hosted, "the command changes nothing, and every provider is locked and verified"
			return
		}
		res.modeReason = err.Error()
	}
	if env, fifo, err := e.watcher.Tap(e.env); err == nil {
		cmd.Env, cmd.Aftercare.FIFO = env, fifo
	}
}

// heldLocks are those that must stay held if Terraform outlives tfwrap.
func (r *run) heldLocks() []*os.File {
	locks := slices.Concat(r.runner.Store.Leases(), r.record.entry.Leases())
	if r.turn != nil {
		locks = append(locks, r.turn.File)
	}
	return locks
}

// supervise keeps the journal up to date and enforces the time limit, until the command has ended.
func (r *run) supervise(ctx context.Context, e *execution, pid int, ended <-chan struct{}, res *result) {
	e.watcher.Follow(pid)
	progress := r.record.follow(e.inv.Command, res.mode, pid)
	ticker := time.NewTicker(recordEvery)
	defer ticker.Stop()
	var limit <-chan time.Time
	if !e.deadline.IsZero() {
		limit = time.After(time.Until(e.deadline))
	}
	for interrupted := ctx.Done(); ; {
		select {
		case <-ended:
			return
		case <-ticker.C:
			progress(e.watcher.Snapshot())
		case <-interrupted:
			e.waiting, interrupted = e.watcher.Waiting(), nil
		case <-limit:
			limit = nil
			if ctx.Err() != nil { // it is stopping already, and a second signal would abort it
				continue
			}
			if !res.timedOut {
				e.waiting, res.timedOut = e.watcher.Waiting(), true
				if e.inv.Has(args.Abortable) {
					limit = time.After(readGrace)
				}
			}
			r.relay.Interrupt()
		}
	}
}
