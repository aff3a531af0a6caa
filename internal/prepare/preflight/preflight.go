// Package preflight finds, before Terraform starts, what would fail later. What cannot be known
// yields no finding.
package preflight

import (
	"context"
	"slices"

	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/endpoint/probe"
	"github.com/tfwrap/tfwrap/internal/prepare/toolneeds"
	"github.com/tfwrap/tfwrap/internal/record/outcome"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
	"github.com/tfwrap/tfwrap/internal/terraform/datadir"
	"github.com/tfwrap/tfwrap/internal/terraform/module"
	"github.com/tfwrap/tfwrap/policy"
)

// Input is a run that is ready to start.
type Input struct {
	// Env is Terraform's, with the pinned tools and the built-ins on PATH.
	Env          environ.Env
	Dir, DataDir string
	Home         config.Home
	Inv          args.Invocation
	CLI          terraform.CLI
	Module       *module.Module
	Needs        []toolneeds.Need
	Policy       policy.Policy
}

// checker makes the checks. Each gives its findings the severity that doctor shows: an error for
// what is sure to fail.
type checker struct {
	Input
	// full is for doctor, which may take its time and may come before init.
	full   bool
	locked []datadir.Package
	made   func() creations
	list   Checklist
}

func newChecker(in Input, full bool) *checker {
	locked, _ := datadir.Installed(in.Dir, in.DataDir) // Terraform says what is wrong with a bad lock file
	return &checker{Input: in, full: full, locked: locked, made: lazyCreations(in.Module)}
}

// Check returns what stands in the way of a plan or an apply.
func Check(ctx context.Context, in Input) []report.Finding {
	c := newChecker(in, false)
	c.all(ctx)
	return c.forRun()
}

// Full makes every check, including those that are too slow or too doubtful for each run.
func Full(ctx context.Context, in Input) Checklist {
	c := newChecker(in, true)
	c.all(ctx)
	if in.Policy.PreflightFails {
		for _, item := range c.list {
			if item.Finding != nil && stopsRun(*item.Finding) {
				item.Finding.Severity = report.Error
			}
		}
	}
	return c.list
}

// Recheck looks again, after a hosted plan, at the provider configurations that only Terraform
// could evaluate. It returns the findings that are not among the known ones. Since the plan has been
// made, they are never errors.
func Recheck(ctx context.Context, in Input, configured []outcome.Configured, known []report.Finding) []report.Finding {
	in.Policy.PreflightFails = false
	var blocks []module.Block
	for _, c := range configured {
		blocks = append(blocks, in.Module.Evaluated(c.Source, c.Value))
	}
	probed := probe.Endpoints(in.Module.ProviderBlocks(), in.Env, in.Dir)
	endpoints := slices.DeleteFunc(probe.Endpoints(blocks, in.Env, in.Dir), func(e probe.Endpoint) bool {
		return slices.ContainsFunc(probed, e.Same)
	})
	c := newChecker(in, false)
	c.tools(toolneeds.OfProviders(blocks, in.Env, in.Dir))
	c.clusters(blocks)
	c.endpoints(ctx, endpoints)
	return slices.DeleteFunc(c.forRun(), func(f report.Finding) bool {
		return slices.ContainsFunc(known, func(k report.Finding) bool { return k.Summary == f.Summary })
	})
}

func (c *checker) all(ctx context.Context) {
	c.knownBad()
	if c.Module.Backend.Remote() {
		c.list.Skip("runner", "with the "+c.Module.Backend.Type+" backend, runs may take place on another machine")
		return
	}
	blocks := c.Module.ProviderBlocks()
	c.tools(c.Needs)
	c.clusters(blocks)
	c.credentials(ctx)
	c.savedTokens(blocks)
	c.lockFile()
	c.runner()
	c.endpoints(ctx, probe.Endpoints(blocks, c.Env, c.Dir))
}

// endpoints keeps, in a run, to settings that cannot work. A server that is out of reach may be one
// that this very run creates.
func (c *checker) endpoints(ctx context.Context, endpoints []probe.Endpoint) {
	patience := probe.Brief()
	if c.full {
		patience = probe.Full()
	}
	for _, result := range probe.Run(ctx, endpoints, c.Env, patience) {
		switch subject := "endpoint " + result.Endpoint.String(); {
		case !result.Probed:
			c.list.Skip(subject, result.Seen)
		case result.Finding == nil:
			c.list.Pass(subject, result.Seen)
		case c.full || result.Finding.Severity == report.Error:
			c.list.Fail(subject, *result.Finding)
		}
	}
}

// stopsRun reports whether a run would make this finding, and a strict policy stop at it.
func stopsRun(f report.Finding) bool {
	return f.Severity == report.Error || f.Severity == report.Warning && f.Cause != report.Network && f.Cause != report.TLSMismatch
}

// forRun leaves it to the policy whether the findings are warnings or errors.
func (c *checker) forRun() []report.Finding {
	findings := c.list.Findings()
	for i, f := range findings {
		switch {
		case !stopsRun(f):
		case c.Policy.PreflightFails:
			findings[i].Severity = report.Error
			findings[i].Evidence = append(findings[i].Evidence, `the operator's policy.preflight is "fail"`)
		default:
			findings[i].Severity = report.Warning
		}
	}
	return findings
}
