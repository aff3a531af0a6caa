// Package probe finds out how the endpoints that a provider configuration names really answer. It
// sends no credentials, and goes to no address that the provider would not.
package probe

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tfwrap/tfwrap/internal/record/outcome"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/terraform/module"
)

// Patience is how long a probe waits for a connection, and then for each answer.
type Patience struct{ connect, answer time.Duration }

// Brief is for a run that has not failed, and must not be held up by a host that is out of reach.
func Brief() Patience { return Patience{connect: 250 * time.Millisecond, answer: time.Second} }

// Full is for a person who is waiting for the answer.
func Full() Patience { return Patience{connect: 3 * time.Second, answer: 3 * time.Second} }

// maxEndpoints bounds the connections that one configuration can cause.
const maxEndpoints = 32

// Result is how one endpoint answered.
type Result struct {
	Endpoint Endpoint
	// Seen says what worked, or why the endpoint was not probed.
	Seen   string
	Probed bool
	// Finding is nil if the provider's settings fit. It is an error if they cannot work, and a warning
	// if that depends on the moment or on the provider's version.
	Finding *report.Finding
}

// Run probes the endpoints, all at once.
func Run(ctx context.Context, endpoints []Endpoint, env environ.Env, patience Patience) []Result {
	results := make([]Result, min(len(endpoints), maxEndpoints))
	var group sync.WaitGroup
	for i := range results {
		e := endpoints[i]
		results[i] = Result{Endpoint: e, Seen: "the provider goes through a proxy"}
		if e.proxied {
			continue
		}
		group.Go(func() {
			defer func() {
				if recover() != nil {
					results[i] = Result{Endpoint: e, Seen: "the probe failed"}
				}
			}()
			seen := prober{e, env, patience}.observe(ctx)
			results[i] = Result{Endpoint: e, Seen: seen.String(), Probed: true, Finding: e.judge(seen)}
		})
	}
	group.Wait()
	return results
}

// Input says where endpoints are looked for.
type Input struct {
	Module     *module.Module
	Env        environ.Env
	Dir        string
	Configured []outcome.Configured
}

// blocks takes Terraform's word for a provider's configuration where there is one.
func (in Input) blocks() []module.Block {
	var evaluated []module.Block
	for _, c := range in.Configured {
		evaluated = append(evaluated, in.Module.Evaluated(c.Source, c.Value))
	}
	written := slices.DeleteFunc(slices.Clone(in.Module.ProviderBlocks()), func(b module.Block) bool {
		return slices.ContainsFunc(evaluated, func(e module.Block) bool { return e.Provider == b.Provider })
	})
	return append(evaluated, written...)
}

// AfterFailure refines the findings of a failed run. It probes the endpoints that a failed connection
// was meant for, and puts what it learns in place of that finding.
func AfterFailure(ctx context.Context, in Input, findings []report.Finding) []report.Finding {
	if !slices.ContainsFunc(findings, isConnectionFailure) {
		return findings
	}
	endpoints := Endpoints(in.blocks(), in.Env, in.Dir)
	blamed := make([][]Endpoint, len(findings))
	for i, finding := range findings {
		blamed[i] = suspects(finding, endpoints)
	}
	all := slices.Concat(blamed...)
	endpoints = slices.DeleteFunc(endpoints, func(e Endpoint) bool { return !slices.Contains(all, e) })
	results := Run(ctx, endpoints, in.Env, Full())

	refined := slices.Clone(findings)
	for i, original := range findings {
		for _, result := range results {
			if result.Finding != nil && slices.Contains(blamed[i], result.Endpoint) {
				refined[i] = *result.Finding
				refined[i].Severity, refined[i].Resources = original.Severity, original.Resources
				refined[i].Evidence = slices.Concat(original.Evidence, result.Finding.Evidence)
				break
			}
		}
	}
	return refined
}

// textOf returns what the provider said, and of which resources. tfwrap's own wording decides nothing.
func textOf(f report.Finding) string {
	return strings.ToLower(strings.Join(slices.Concat(f.Evidence, f.Resources), "\n"))
}

func isConnectionFailure(f report.Finding) bool {
	if f.Cause != report.Unknown {
		return f.Cause == report.Network || f.Cause == report.TLSMismatch || f.Cause == report.TLSUntrusted
	}
	return containsAny(textOf(f), ": eof", "unexpected eof", "connection", "rpc error", "tls", "x509", "http2", "unreachable", "init clients")
}

// suspects returns the endpoints that a finding names or, if it names no address at all, those of
// the provider that it speaks of.
func suspects(f report.Finding, endpoints []Endpoint) []Endpoint {
	if !isConnectionFailure(f) {
		return nil
	}
	text := textOf(f)
	var named, implied []Endpoint
	for _, e := range endpoints {
		switch {
		case e.namedIn(text):
			named = append(named, e)
		case containsAny(text, e.dialect.errorWords()...) && !containsAny(text, "://", "dial tcp"):
			implied = append(implied, e)
		}
	}
	if len(named) > 0 {
		return named
	}
	return implied
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
