package execute

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tfwrap/tfwrap/internal/execute/gate"
	"github.com/tfwrap/tfwrap/internal/execute/providerhost"
	"github.com/tfwrap/tfwrap/internal/record/outcome"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/proc"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
	"github.com/tfwrap/tfwrap/internal/terraform/module"
	"github.com/tfwrap/tfwrap/policy"
)

// repeats decides whether a command that failed is run again: as a retry, or direct because hosting
// may be to blame. Either needs proof that the first attempt did and left nothing that matters.
type repeats struct {
	*Executor
	inv   args.Invocation
	began time.Time
	// lockOutlives is set if a lock on the state would outlive the process that took it.
	lockOutlives bool
	// mark finds the programs that an attempt left running. It is set only if the operator lets
	// calls with possible effects be repeated.
	mark proc.Mark
}

// newRepeats readies a command for a second attempt or, if there may be none, for doing without.
func (x *Executor) newRepeats(c *Command) *repeats {
	rs := &repeats{Executor: x, inv: c.Inv, began: time.Now()}
	c.startFirst = true
	if !rs.repeatable() {
		return rs
	}
	retries, hosts := rs.mayRetry(1), false
	if c.Inv.Has(args.Previews) {
		harmless := rs.Policy.MayRepeatCalls(configuredCalls(rs.Module, rs.Dir)...).Allowed
		rs.lockOutlives = lockOutlives(c.Inv, rs.DataDir, c.Env)
		c.startFirst = !harmless || rs.lockOutlives || mayAsk(c.Inv, c.Env, c.Streams.Stdin)
		retries, hosts = retries && harmless, c.Env.Get("TFWRAP_HOST") != "off"
	}
	if !retries && !hosts {
		return rs
	}
	if len(rs.Policy.Repeatable) > 0 {
		rs.mark, c.Env = proc.NewMark(c.Env)
	}
	c.gate = gate.NewGate()
	s := &c.Streams
	s.Stdout.Via = c.gate.Stream(s.Stdout.Via, s.Stdout.Dest)
	if !s.Merged {
		s.Stderr.Via = c.gate.Stream(s.Stderr.Via, s.Stderr.Dest)
	}
	return rs
}

// repeatable reports whether tfwrap knows all that the command would do, and can give it the same
// input twice.
func (rs *repeats) repeatable() bool {
	if !repeatableCommand(rs.inv, rs.Dir) || rs.CLI.TooNew() || rs.Module.Doubt != "" {
		return false
	}
	// A remote plan is a run on another machine, with its own tasks and notifications.
	return rs.inv.Has(args.Installs) || !rs.Module.Incomplete && !rs.Module.Backend.Remote()
}

// mayRetry reports whether any failure of the attempt with this number could be retried.
func (rs *repeats) mayRetry(number int) bool { return !rs.Attended && number < rs.Policy.Attempts }

// safe reports whether an attempt failed in a way that a second one can follow.
func (rs *repeats) safe(ctx context.Context, c Command, res Result) bool {
	// A Terraform that was killed may still hold the state's lock.
	if !res.Failed || res.TimedOut || res.Signal != nil || ctx.Err() != nil || c.gate == nil || !c.gate.CanDiscard() {
		return false
	}
	evidence := c.gate.Evidence()
	planned := evidence.Planned || slices.ContainsFunc(c.ledger.Calls(), func(call policy.Call) bool {
		return call.Method == "Configure" || call.Method == "ConfigureProvider"
	})
	if evidence.LockError || rs.lockOutlives && !planned {
		return false
	}
	return rs.Policy.MayRepeatCalls(rs.calls(c, res)...).Allowed
}

// calls returns what an attempt asked of providers: exactly if they were hosted, and otherwise all
// that it may have.
func (rs *repeats) calls(c Command, res Result) []policy.Call {
	switch {
	case !rs.inv.Has(args.Previews):
		return nil
	case res.Mode == report.Hosted:
		return append(c.ledger.Calls(), builtInCalls(rs.Module)...)
	}
	var seen seenCalls
	for _, provider := range res.Providers {
		seen.Providers = append(seen.Providers, provider.Source)
	}
	for _, resource := range res.Resources {
		if name, isData := resource.Type(); !isData {
			seen.ResourceTypes = append(seen.ResourceTypes, name)
		}
	}
	return possibleCalls(rs.Module, rs.Dir, rs.inv, seen)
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
func (rs *repeats) worthwhile(res Result) bool {
	var causes []string
	for _, finding := range res.Findings {
		if finding.Severity != report.Error {
			continue
		}
		if finding.Cause == report.ProcessKilled && res.Mode == report.Hosted { // it has had its restarts
			return false
		}
		causes = append(causes, string(finding.Cause))
	}
	return len(causes) > 0 && rs.mayRetry(res.Attempts) && rs.Policy.MayRetry(policy.Attempt{
		Command: rs.inv.Command, Cause: causes[0], OtherCauses: causes[1:], Number: res.Attempts, Elapsed: time.Since(rs.began),
	}).Allowed
}

// backOff waits before a retry, and reports whether there is to be one.
func (rs *repeats) backOff(ctx context.Context, c Command, res Result) bool {
	wait := rs.Policy.Backoff(res.Attempts, rand.Float64())
	return !c.overdue(wait) && proc.Sleep(ctx, wait)
}

// awaitPrograms waits for the programs that a dead provider left running, if the next attempt
// would start them again. It reports whether they have ended.
func (rs *repeats) awaitPrograms(ctx context.Context, c Command, res Result) bool {
	if !slices.ContainsFunc(rs.calls(c, res), func(call policy.Call) bool { return !call.Harmless() }) {
		return true
	}
	return rs.mark.Await(providerhost.ProgramLimit, func() bool { return ctx.Err() != nil || c.overdue(0) })
}

// overdue reports whether the operator's time limit will have ended after so long.
func (c Command) overdue(after time.Duration) bool {
	return !c.Deadline.IsZero() && time.Until(c.Deadline) <= after
}
