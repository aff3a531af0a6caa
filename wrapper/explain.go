package wrapper

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/tfwrap/tfwrap/internal/endpoint/probe"
	"github.com/tfwrap/tfwrap/internal/execute/child"
	"github.com/tfwrap/tfwrap/internal/execute/nested"
	"github.com/tfwrap/tfwrap/internal/explain/crash"
	"github.com/tfwrap/tfwrap/internal/explain/diagnose"
	"github.com/tfwrap/tfwrap/internal/prepare/preflight"
	"github.com/tfwrap/tfwrap/internal/record/outcome"
	"github.com/tfwrap/tfwrap/internal/record/redact"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
)

// result is how a command ended, and why.
type result struct {
	child.Result
	failed, timedOut bool
	attempts         int
	mode             report.Mode
	modeReason       string
	// doubt, if set, is why a hosted attempt cannot be trusted.
	doubt   string
	outcome outcome.Outcome

	findings      []report.Finding
	maybeOrphaned []string
	apply         *report.Apply
}

// ownFailure is the result of a command that tfwrap could not get ready.
func ownFailure(err error) *result {
	return &result{
		Result: child.Result{Code: 1}, failed: true, mode: report.Direct,
		findings: []report.Finding{diagnose.OwnFailure(err)},
	}
}

// after adds the causes of earlier attempts that the last one did not meet again.
func (res *result) after(setbacks []report.Finding) *result {
	for _, setback := range setbacks {
		if !slices.ContainsFunc(res.findings, func(f report.Finding) bool { return f.Cause == setback.Cause }) {
			res.findings = append(res.findings, setback)
		}
	}
	return res
}

// explain fills in the findings of an attempt that has ended.
func (r *run) explain(ctx context.Context, e *execution, res *result) {
	p := r.project
	var fromOutput []report.Finding
	redactor, doubt := r.record.redactor(), redact.Unquotable
	if res.failed {
		doubt = r.doubt(e)
		for _, scanner := range e.scanners {
			scanner.Conceal(redactor.Redactor, doubt)
		}
		fromOutput = r.diagnose(e.scanners...)
	}
	signal := r.relay.Received()
	stopped := signal != nil || res.timedOut
	explained := crash.Explain(context.WithoutCancel(ctx), crash.Input{
		Outcome: res.outcome, Signal: res.Signal, Code: res.Code, Interrupted: stopped, Failed: res.failed,
		Inv: e.inv, CLI: p.CLI, Env: e.env, Cwd: p.Cwd, Dir: p.Dir, Policy: p.Operator.Policy, FromOutput: fromOutput,
		Conceal: func(text string) string { return redactor.Doubtful(text, doubt) },
	})
	res.findings, res.maybeOrphaned, res.apply = explained.Findings, explained.MaybeOrphaned, explained.Apply
	if !res.failed {
		if e.host != nil && e.inv.Has(args.Previews) {
			res.findings = append(res.findings, preflight.Recheck(ctx, p.Preflight(), e.configured(), r.record.Findings)...)
		}
		return
	}
	if e.host != nil { // Terraform prints the stack only of a provider that it started itself
		_, _ = io.WriteString(e.errorStream(), redactor.String(explained.PanicText))
	}

	switch {
	case res.timedOut:
		res.blame(timedOut(e, p.Operator.Policy.TimeLimits[e.inv.Command].String()))
	case signal != nil:
		res.blame(interrupted(signal, e.waiting))
	case len(res.findings) == 0:
		if res.findings = unexplained(e, res.Code); len(res.findings) > 0 && doubt != redact.Unquotable {
			// Any program may have printed these lines.
			res.findings[0].Evidence = e.tail.Lines(func(text string) string {
				return redactor.Doubtful(text, max(doubt, redact.UnknownSecret))
			})
		}
	default:
		res.findings = probe.AfterFailure(ctx, probe.Input{
			Module: p.Module, Env: e.env, Dir: p.Dir, Configured: e.configured(),
		}, res.findings)
	}
}

// doubt says how far a command's output may hold secrets that the redactor does not know.
func (r *run) doubt(e *execution) redact.Doubt {
	switch {
	case e.inv.Has(args.Installs) && len(e.inv.OneShotFiles(r.project.Dir)) == 0: // it computes no value
		return redact.NoDoubt
	case !e.inv.Has(args.RunsProgram):
		return r.record.redactor().Doubt(e.host != nil || !e.inv.Has(args.StartsProviders))
	case nested.AnyFailed(r.project.RunDir): // only that run knew its secrets, and it has told of its errors
		return redact.Unquotable
	}
	return max(redact.UnknownSecret, r.record.redactor().Doubt(false))
}

func (e *execution) errorStream() io.Writer {
	if e.streams.merged {
		return e.streams.stdout.Via
	}
	return e.streams.stderr.Via
}

func (e *execution) configured() []probe.Configured {
	if e.host == nil {
		return nil
	}
	var configured []probe.Configured
	for _, c := range e.host.Configured() {
		configured = append(configured, probe.Configured{Source: c.Source, Value: c.Value})
	}
	return configured
}

// blame puts the reason for an interruption first, in place of the errors that it caused.
func (res *result) blame(reason report.Finding) {
	others := slices.DeleteFunc(res.findings, func(f report.Finding) bool { return f.Cause == report.Unknown })
	res.findings = slices.Insert(others, 0, reason)
}

func timedOut(e *execution, limit string) report.Finding {
	return report.Finding{
		Cause: report.Timeout, Severity: report.Error, Rule: "time-limit",
		Summary:  fmt.Sprintf("%s was interrupted at its time limit of %s", e.inv.Command, limit),
		Evidence: nonEmpty(e.waiting),
		Fix:      "Look at what it was waiting for. If it only needs more time, raise the limit in the operator's policy.",
	}
}

func interrupted(signal os.Signal, waiting string) report.Finding {
	number, _ := signal.(syscall.Signal)
	return report.Finding{
		Cause: report.ProcessKilled, Severity: report.Error, Rule: "interrupted",
		Summary: "the run was interrupted by " + unix.SignalName(number), Evidence: nonEmpty(waiting),
	}
}

// unexplained is the finding of a command that failed without an error message. It says
// nothing where failing is an answer, as for `fmt -check` or an apply that was declined.
func unexplained(e *execution, code int) []report.Finding {
	lines := e.tail.Lines(strings.TrimSpace)
	answered := len(lines) == 0 || strings.HasSuffix(lines[len(lines)-1], " cancelled.")
	if !e.inv.Has(args.RunsProgram) && (answered || !e.inv.Has(args.Installs|args.Plans)) {
		return nil
	}
	name := e.inv.Command
	if e.inv.Has(args.RunsProgram) {
		name = e.path
	}
	return []report.Finding{{
		Cause: report.Unknown, Severity: report.Error,
		Summary: fmt.Sprintf("%s exited with code %d and printed no error that tfwrap recognises", name, code),
	}}
}

func nonEmpty(text string) []string {
	if text == "" {
		return nil
	}
	return []string{text}
}
