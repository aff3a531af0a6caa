package wrapper

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/tfwrap/tfwrap/internal/atlantis"
	"github.com/tfwrap/tfwrap/internal/execute/gate"
	"github.com/tfwrap/tfwrap/internal/execute/providerhost"
	"github.com/tfwrap/tfwrap/internal/explain/diagnose"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
)

// command is a program that is about to be attempted.
type command struct {
	path    string
	inv     args.Invocation
	env     environ.Env
	streams streams
	// deadline is when the operator's time limit ends, or zero.
	deadline time.Time
	// direct, if set, is why the providers may not be hosted.
	direct string
	// gate is nil if no second attempt can follow. ledger and startFirst are for hosted providers.
	gate       *gate.Gate
	ledger     *providerhost.Ledger
	startFirst bool
}

// execute runs the user's command.
func (r *run) execute(ctx context.Context) (err error) {
	var res *result
	if r.inv.Has(args.RunsProgram) {
		res, err = r.program(ctx)
	} else {
		res, err = r.terraform(ctx, r.inv, r.streams)
	}
	if err != nil {
		return err
	}
	if r.step != nil && atlantis.RefusedToSavePlan(res.findings) {
		res.findings = []report.Finding{diagnose.OwnFailure(atlantis.ErrRemoteOperations())}
	}
	if note := r.project.CLI.Note; note != "" && len(res.findings) > 0 && res.findings[0].Cause == report.CoreVersion {
		res.findings[0].Evidence = append(res.findings[0].Evidence, "tfwrap could not install a better one: "+note)
	}
	r.record.Mode, r.record.ModeReason, r.record.Attempts = res.mode, res.modeReason, res.attempts
	return r.record.adopt(res)
}

func (r *run) newCommand(path string, inv args.Invocation, s streams) command {
	c := command{path: path, inv: inv, env: r.project.Env, streams: s}
	if limit := r.project.Operator.Policy.TimeLimits[inv.Command]; limit > 0 {
		c.deadline = time.Now().Add(limit)
	}
	return c
}

// terraform runs a command of the CLI, and again for as long as that is safe and may help.
func (r *run) terraform(ctx context.Context, inv args.Invocation, s streams) (*result, error) {
	c := r.newCommand(r.project.CLI.Path, inv, s)
	once := r.attempt
	if inv.Has(args.Installs) && !inv.Informational() {
		once = r.withStore
	}
	repeats := r.newRepeats(&c)
	if c.gate != nil {
		defer c.gate.Open()
	}

	var setbacks []report.Finding
	for number := 1; ; number++ {
		c.ledger = &providerhost.Ledger{}
		res, err := once(ctx, c)
		if err != nil {
			return nil, err
		}
		res.attempts = number
		r.record.AddProcesses(res.outcome.Providers, res.outcome.Timeline)
		res.doubt = cmp.Or(res.doubt, memoryDoubt(res.outcome.Deaths, r.project.Module))
		switch {
		case !repeats.safe(ctx, c, res):
			return res.after(setbacks), nil
		case res.doubt != "" && repeats.outwaitPrograms(ctx, c, res):
			c.direct = res.doubt
		case res.doubt == "" && repeats.worthwhile(res) && repeats.backOff(ctx, c, res) && repeats.outwaitPrograms(ctx, c, res):
			setbacks = append(setbacks, setback(inv, res))
		default:
			return res.after(setbacks), nil
		}
		// After the last retry, only a hosted attempt can be followed by another.
		c.gate.Discard(!repeats.mayRetry(number+1) && (res.mode != report.Hosted || c.direct != ""))
	}
}

// setback is what remains in the report of an attempt that was repeated.
func setback(inv args.Invocation, res *result) report.Finding {
	finding := res.findings[0]
	finding.Severity = report.Warning
	finding.Summary = fmt.Sprintf("%s was run again because %s", inv.Command, finding.Summary)
	return finding
}
