package doctor

import (
	"context"
	"errors"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tfwrap/tfwrap/internal/execute/providerhost"
	"github.com/tfwrap/tfwrap/internal/explain/diagnose"
	"github.com/tfwrap/tfwrap/internal/install/tools"
	"github.com/tfwrap/tfwrap/internal/prepare/preflight"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/terraform/cliconfig"
	"github.com/tfwrap/tfwrap/internal/terraform/datadir"
	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
)

const notInstalled = "it is not installed; run `tfwrap init`"

// providers verifies each locked provider, and proves that it starts.
func (e *examination) providers(ctx context.Context) {
	locked, err := datadir.Installed(e.Dir, e.DataDir)
	if err != nil {
		finding := diagnose.OwnFailure(err)
		finding.Cause = report.LockfileMismatch
		e.list.Fail("lock file", finding)
		return
	}
	sources, _ := cliconfig.Load(e.Env, e.Cwd, e.CLI.Name) // without them, only what is installed is checked
	lists := make([]preflight.Checklist, len(locked))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, pkg := range locked {
		group.Go(func() error {
			e.provider(ctx, pkg, sources, &lists[i])
			return nil
		})
	}
	_ = group.Wait()
	e.list = append(e.list, slices.Concat(lists...)...)

	for _, required := range e.Module.Providers {
		source := required.Address(e.CLI.DefaultRegistry())
		if !slices.ContainsFunc(locked, func(pkg datadir.Package) bool { return pkg.Source == source }) {
			e.list.Skip("provider "+source, notInstalled)
		}
	}
}

func (e *examination) provider(ctx context.Context, pkg datadir.Package, sources *cliconfig.Config, list *preflight.Checklist) {
	subject := "provider " + pkg.Source + " " + pkg.Version
	if sources != nil && slices.Contains(sources.DevOverrides(), pkg.Source) {
		list.Skip(subject, "dev_overrides replaces it")
		return
	}
	// A checksum does not say which platform it is for, so only the package shows that this one's is missing.
	installer, project := e.Providers(e.Inv)
	pkg, err := installer.Verified(ctx, project, pkg)
	if err != nil {
		list.Fail(subject, diagnose.OwnFailure(err))
		return
	}
	if pkg.Dir == "" {
		list.Skip(subject, notInstalled)
		return
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute) // as long as Terraform waits
	defer cancel()
	err = providerhost.Probe(ctx, pkg, e.Env, e.Dir, e.RunDir)
	if err == nil {
		list.Pass(subject, "agrees with "+lockfile.Name+", and starts")
		return
	}
	finding := report.Finding{
		Cause: report.ProviderStartFailed, Severity: report.Error, Rule: "provider-start",
		Summary: pkg.Source + " " + pkg.Version + " does not start", Evidence: []string{err.Error()},
		Fix: "Remove " + filepath.Join(e.DataDir, "providers") + " and run `tfwrap init`. If it still fails, try another version.",
	}
	if failure, ok := errors.AsType[*report.Failure](tools.CheckRunnable(pkg.Binary)); ok && pkg.Binary != "" {
		finding.Evidence, finding.Fix = append(finding.Evidence, failure.Error()), failure.Fix
	}
	list.Fail(subject, finding)
}
