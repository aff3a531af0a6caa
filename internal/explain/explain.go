// Package explain says why an attempt ended as it did, from its output and from what was seen of its processes.
package explain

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
	"github.com/tfwrap/tfwrap/internal/explain/crash"
	"github.com/tfwrap/tfwrap/internal/explain/diagnose"
	"github.com/tfwrap/tfwrap/internal/record/outcome"
	"github.com/tfwrap/tfwrap/internal/record/redact"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/text"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
	"github.com/tfwrap/tfwrap/internal/terraform/module"
	"github.com/tfwrap/tfwrap/policy"
)

// Output reads what a command prints.
type Output struct {
	scanners []*diagnose.Scanner
	tail     tail
}

// Stream returns the readers of one of the command's streams.
func (o *Output) Stream(hasErrors bool) []io.Writer {
	scanner := diagnose.NewScanner()
	o.scanners = append(o.scanners, scanner)
	if hasErrors {
		return []io.Writer{&o.tail, scanner}
	}
	return []io.Writer{scanner}
}

// Input is an attempt that has ended, and its project.
type Input struct {
	outcome.Attempt
	Output   *Output
	CLI      terraform.CLI
	Cwd, Dir string
	Module   *module.Module
	Policy   policy.Policy
	Redactor redact.Run
	// InnerFailed says that a run beneath this one has told of its own failure.
	InnerFailed bool
	// Errors takes the stack of a hosted provider, which Terraform prints only for one that it started itself.
	Errors io.Writer
}

// Explain returns the findings of an attempt, the likeliest root cause first.
func Explain(ctx context.Context, in Input) outcome.Explanation {
	// A program that ends because its reader has left needs no diagnosis. A shell gives none either.
	if !in.Ran || in.Inv.Has(args.RunsProgram) && in.Signal == syscall.SIGPIPE {
		return outcome.Explanation{}
	}
	var fromOutput []report.Finding
	doubt := redact.Unquotable
	if in.Failed {
		doubt = in.doubt()
		for _, scanner := range in.Output.scanners {
			scanner.Conceal(in.Redactor.Redactor, doubt)
		}
		fromOutput = diagnose.Findings(in.Output.scanners...)
	}
	deaths := crash.Explain(context.WithoutCancel(ctx), crash.Input{
		Attempt: in.Attempt, CLI: in.CLI, Cwd: in.Cwd, Dir: in.Dir, Policy: in.Policy, FromOutput: fromOutput,
		Conceal: func(text string) string { return in.Redactor.Doubtful(text, doubt) },
	})
	why := deaths.Explanation
	if !in.Failed {
		return why
	}
	if in.Mode == report.Hosted {
		_, _ = io.WriteString(in.Errors, in.Redactor.String(deaths.PanicText))
	}
	switch {
	case in.TimedOut:
		why.Findings = blame(TimedOut(in.Inv.Command, in.Policy, in.Waiting), why.Findings)
	case in.Received != nil:
		why.Findings = blame(Interrupted(in.Received, in.Waiting), why.Findings)
	case len(why.Findings) == 0:
		if why.Findings = Unexplained(in); len(why.Findings) > 0 && doubt != redact.Unquotable {
			// Any program may have printed these lines.
			why.Findings[0].Evidence = in.Output.tail.Lines(func(text string) string {
				return in.Redactor.Doubtful(text, max(doubt, redact.UnknownSecret))
			})
		}
	default:
		why.Findings = probe.AfterFailure(ctx, probe.Input{Module: in.Module, Env: in.Env, Dir: in.Dir, Configured: in.Configured}, why.Findings)
	}
	return why
}

// doubt says how far the output may hold secrets that the redactor does not know.
func (in Input) doubt() redact.Doubt {
	switch {
	case in.Inv.Has(args.Installs) && len(in.Inv.OneShotFiles(in.Dir)) == 0: // it computes no value
		return redact.NoDoubt
	case !in.Inv.Has(args.RunsProgram):
		return in.Redactor.Doubt(in.Mode == report.Hosted || !in.Inv.Has(args.StartsProviders))
	case in.InnerFailed: // only that run knew its secrets
		return redact.Unquotable
	}
	return max(redact.UnknownSecret, in.Redactor.Doubt(false))
}

// blame puts the reason for an interruption first, in place of the errors that it caused.
func blame(reason report.Finding, findings []report.Finding) []report.Finding {
	others := slices.DeleteFunc(findings, func(f report.Finding) bool { return f.Cause == report.Unknown })
	return slices.Insert(others, 0, reason)
}

// TimedOut is the finding of a command that has reached the operator's time limit.
func TimedOut(command string, p policy.Policy, waiting string) report.Finding {
	return report.Finding{
		Cause: report.Timeout, Severity: report.Error, Rule: "time-limit",
		Summary:  fmt.Sprintf("%s was interrupted at its time limit of %s", command, p.TimeLimits[command]),
		Evidence: text.NonEmpty(waiting),
		Fix:      "Look at what it was waiting for. If it only needs more time, raise the limit in the operator's policy.",
	}
}

// Interrupted is the finding of a run that has received a signal.
func Interrupted(signal os.Signal, waiting string) report.Finding {
	number, _ := signal.(syscall.Signal)
	return report.Finding{
		Cause: report.ProcessKilled, Severity: report.Error, Rule: "interrupted",
		Summary: "the run was interrupted by " + unix.SignalName(number), Evidence: text.NonEmpty(waiting),
	}
}

// Unexplained is the finding of a command that failed without an error message. It says nothing
// where failing is an answer, as for `fmt -check` or an apply that was declined.
func Unexplained(in Input) []report.Finding {
	name := in.Path
	if !in.Inv.Has(args.RunsProgram) {
		lines := in.Output.tail.Lines(strings.TrimSpace)
		if len(lines) == 0 || strings.HasSuffix(lines[len(lines)-1], " cancelled.") || !in.Inv.Has(args.Installs|args.Plans) {
			return nil
		}
		name = in.Inv.Command
	}
	return []report.Finding{{
		Cause: report.Unknown, Severity: report.Error,
		Summary: fmt.Sprintf("%s exited with code %d and printed no error that tfwrap recognises", name, in.Code),
	}}
}
