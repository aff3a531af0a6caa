package wrapper

import (
	"context"
	"math/rand/v2"
	"os"
	"slices"
	"time"

	"github.com/tfwrap/tfwrap/internal/execute"
	"github.com/tfwrap/tfwrap/internal/execute/gate"
	"github.com/tfwrap/tfwrap/internal/execute/providerhost"
	"github.com/tfwrap/tfwrap/internal/prepare"
	"github.com/tfwrap/tfwrap/internal/record/outcome"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/sys/proc"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
	"github.com/tfwrap/tfwrap/internal/terraform/module"
	"github.com/tfwrap/tfwrap/policy"
)

// repeats decides whether a command that failed is run again: as a retry, or direct because hosting
// may be to blame. Either needs proof that the first attempt did and left nothing that matters.
type repeats struct {
	project *prepare.Project
	policy  policy.Policy
	inv     args.Invocation
	began   time.Time
	// attended is set if a person waits at a terminal.
	attended bool
	// lockOutlives is set if a lock on the state would outlive the process that took it.
	lockOutlives bool
	// mark finds the programs that an attempt left running. It is set only if the operator lets
	// calls with possible effects be repeated.
	mark proc.Mark
}

// newRepeats readies a command for a second attempt or, if there may be none, for doing without.
func (r *run) newRepeats(c *command) *repeats {
	p := r.project
	stdin, _ := r.options.Stdin.(*os.File)
	rs := &repeats{
		project: p, policy: p.Operator.Policy, inv: c.inv, began: time.Now(),
		attended: environ.IsTerminal(r.options.Stdout) || environ.IsTerminal(r.options.Stderr) || stdin != nil && environ.IsTerminal(stdin),
	}
	c.startFirst = true
	if !rs.repeatable() {
		return rs
	}
	retries, hosts := rs.mayRetry(1), false
	if c.inv.Has(args.Previews) {
		harmless := rs.policy.MayRepeatCalls(execute.ConfiguredCalls(p.Module, p.Dir)...).Allowed
		rs.lockOutlives = execute.LockOutlives(c.inv, p.DataDir, c.env)
		c.startFirst = !harmless || rs.lockOutlives || execute.MayAsk(c.inv, c.env, c.streams.stdin)
		retries, hosts = retries && harmless, c.env.Get("TFWRAP_HOST") != "off"
	}
	if !retries && !hosts {
		return rs
	}
	if len(rs.policy.Repeatable) > 0 {
		rs.mark, c.env = proc.NewMark(c.env)
	}
	c.gate = gate.NewGate()
	s := &c.streams
	s.stdout.Via = c.gate.Stream(s.stdout.Via, s.stdout.Dest)
	if !s.merged {
		s.stderr.Via = c.gate.Stream(s.stderr.Via, s.stderr.Dest)
	}
	return rs
}

// repeatable reports whether tfwrap knows all that the command would do, and can give it the same
// input twice.
func (rs *repeats) repeatable() bool {
	p := rs.project
	if !execute.Repeatable(rs.inv, p.Dir) || p.CLI.TooNew() || p.Module.Doubt != "" {
		return false
	}
	// A remote plan is a run on another machine, with its own tasks and notifications.
	return rs.inv.Has(args.Installs) || !p.Module.Incomplete && !p.Module.Backend.Remote()
}

// mayRetry reports whether any failure of the attempt with this number could be retried.
func (rs *repeats) mayRetry(number int) bool { return !rs.attended && number < rs.policy.Attempts }

// safe reports whether an attempt failed in a way that a second one can follow.
func (rs *repeats) safe(ctx context.Context, c command, res *result) bool {
	// A Terraform that was killed may still hold the state's lock.
	if !res.failed || res.timedOut || res.Signal != nil || ctx.Err() != nil || c.gate == nil || !c.gate.CanDiscard() {
		return false
	}
	evidence := c.gate.Evidence()
	planned := evidence.Planned || slices.ContainsFunc(c.ledger.Calls(), func(call policy.Call) bool {
		return call.Method == "Configure" || call.Method == "ConfigureProvider"
	})
	if evidence.LockError || rs.lockOutlives && !planned {
		return false
	}
	return rs.policy.MayRepeatCalls(rs.calls(c, res)...).Allowed
}

// calls returns what an attempt asked of providers: exactly if they were hosted, and otherwise all
// that it may have.
func (rs *repeats) calls(c command, res *result) []policy.Call {
	p := rs.project
	switch {
	case !rs.inv.Has(args.Previews):
		return nil
	case res.mode == report.Hosted:
		return append(c.ledger.Calls(), execute.BuiltInCalls(p.Module)...)
	}
	var seen execute.Seen
	for _, provider := range res.outcome.Providers {
		seen.Providers = append(seen.Providers, provider.Source)
	}
	for _, resource := range res.outcome.Resources {
		if name, isData := resource.Type(); !isData {
			seen.ResourceTypes = append(seen.ResourceTypes, name)
		}
	}
	return execute.PossibleCalls(p.Module, p.Dir, rs.inv, seen)
}

// memoryDoubt blames hosting for a provider that the kernel killed for good, if there are several
// provider configurations: Terraform would have ended each when it was done, and the host cannot.
func memoryDoubt(deaths []outcome.Death, module *module.Module) string {
	for _, death := range deaths {
		if death.Hosted && death.GaveUp != nil && death.Memory.OOMKill && len(module.ProviderBlocks()) > 1 {
			return death.Source + " ran out of memory, of which hosted providers hold more at once"
		}
	}
	return ""
}

// worthwhile reports whether every error of the attempt may pass by itself, and a retry is left.
func (rs *repeats) worthwhile(res *result) bool {
	var causes []string
	for _, finding := range res.findings {
		if finding.Severity != report.Error {
			continue
		}
		if finding.Cause == report.ProcessKilled && res.mode == report.Hosted { // it has had its restarts
			return false
		}
		causes = append(causes, string(finding.Cause))
	}
	return len(causes) > 0 && rs.mayRetry(res.attempts) && rs.policy.MayRetry(policy.Attempt{
		Command: rs.inv.Command, Cause: causes[0], OtherCauses: causes[1:], Number: res.attempts, Elapsed: time.Since(rs.began),
	}).Allowed
}

// backOff waits before a retry, and reports whether there is to be one.
func (rs *repeats) backOff(ctx context.Context, c command, res *result) bool {
	wait := rs.policy.Backoff(res.attempts, rand.Float64())
	if c.overdue(wait) {
		return false
	}
	select {
	case <-ctx.Done():
		return false
	case <-time.After(wait):
		return true
	}
}

// outwaitPrograms waits for the programs that a dead provider left running, if the next attempt
// would start them again. It reports whether they have ended.
func (rs *repeats) outwaitPrograms(ctx context.Context, c command, res *result) bool {
	if !slices.ContainsFunc(rs.calls(c, res), func(call policy.Call) bool { return !call.Harmless() }) {
		return true
	}
	return rs.mark.Outwait(providerhost.ProgramLimit, func() bool { return ctx.Err() != nil || c.overdue(0) })
}

// overdue reports whether the operator's time limit will have ended after so long.
func (c command) overdue(after time.Duration) bool {
	return !c.deadline.IsZero() && time.Until(c.deadline) <= after
}
