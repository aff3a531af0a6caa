package binary

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/install/fetch"
	"github.com/tfwrap/tfwrap/internal/install/store"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/module"
)

// Request is all that the choice of a CLI depends on.
type Request struct {
	Env environ.Env
	// Dir is where Terraform works, and Root the repository's top or "".
	Dir, Root string
	// Cwd is where the CLI will be started, if that is not Dir.
	Cwd      string
	Repo     config.Repo
	Operator config.Operator
	// RequiredVersions are those of the files that Terraform reads.
	RequiredVersions []string
	// TofuVersions, if set, returns the constraints of the files that OpenTofu reads.
	TofuVersions func() module.TofuVersions
	// SavedPlan is the plan file that the command reads, or "".
	SavedPlan string
	// Without Fetch nothing is downloaded, and without Store only PATH is searched.
	Store *store.Store
	Fetch *fetch.Client
	// Memo is the directory in which binaries' versions are remembered, or "".
	Memo string
	// ShimName is "", or the name that tfwrap was called by: terraform, tofu, terraform1.5.7.
	ShimName string

	// installLimit, if set, is how long the install of an exact version may take.
	installLimit time.Duration
}

func (r Request) startDir() string { return cmp.Or(r.Cwd, r.Dir) }

// Resolve returns the CLI that the pins ask for: from PATH, else from the store, else from its
// release site. It neither returns a tfwrap nor runs one that it can recognise.
func Resolve(ctx context.Context, r Request) (terraform.CLI, error) {
	if r.Env.Get(askingVariable) != "" {
		return terraform.CLI{}, errLoop
	}
	w, err := r.decide()
	if err != nil {
		return terraform.CLI{}, err
	}
	return r.resolve(ctx, w)
}

// Pending is for a caller that only asks for the version, and cannot wait long. It returns the CLI of
// an exact pin, without a Path, if nothing refuses that pin but its install does not end within the
// given time. In every other case the caller goes on to Resolve.
func Pending(ctx context.Context, r Request, installLimit time.Duration) (cli terraform.CLI, pending bool) {
	if w, err := r.decide(); err != nil || w.exact == nil {
		return terraform.CLI{}, false
	}
	r.installLimit = installLimit
	cli, err := Resolve(ctx, r)
	return cli, err == nil && cli.Path == ""
}

// InstallPin puts one exact version into the store, whatever PATH holds.
// Of the request it uses Env, Operator, Store and Fetch.
func InstallPin(ctx context.Context, r Request, cli config.CLIPin) (terraform.CLI, error) {
	p, err := mustPin(cli.Name, cli.Version, "the operator's file")
	if err != nil {
		return terraform.CLI{}, err
	}
	return r.install(ctx, want{pin: p})
}

// Default names the CLI for work outside any project, and neither looks for its binary nor installs it.
// It is the one of TFWRAP_CLI, else the operator's first pin, else the one on PATH.
func Default(r Request) (terraform.CLI, error) {
	name, err := r.unpinnedName()
	if pins := r.Operator.Pins.CLIs; len(pins) > 0 && r.Env.Get("TFWRAP_CLI") == "" {
		name = pins[0].Name
	}
	return terraform.CLI{Name: name, Version: terraform.UnknownVersion()}, err
}

func (r Request) resolve(ctx context.Context, w want) (terraform.CLI, error) {
	var release string
	if w.exact != nil && !w.guessed {
		release = w.exact.String()
	}
	if err := r.mayUse(w.name, release); err != nil {
		return terraform.CLI{}, err
	}
	local := r.searchPath(ctx, w)
	switch {
	case ctx.Err() != nil:
		return terraform.CLI{}, context.Cause(ctx)
	case local.best != nil:
		return *local.best, r.mayUse(local.best.Name, local.best.Version.String())
	case local.unversioned != "":
		// Nothing says that it is the wrong one, and it can explain its own trouble.
		return terraform.CLI{Name: w.name, Version: terraform.UnknownVersion(), Path: local.unversioned}, r.mayUse(w.name, "(version unknown)")
	}
	if w.guessed && len(w.choose(r.stored(w.name))) == 0 {
		r.Env = r.Env.Without(atlantisVersion)
		return Resolve(ctx, r)
	}
	if r.isUnbackedShim() {
		return terraform.CLI{}, notOnPath(want{pin: pin{name: w.name}})
	}
	cli, err := r.install(ctx, w)
	if err == nil || ctx.Err() != nil {
		return cli, err
	}
	if isRefusal(err) {
		return terraform.CLI{}, err
	}
	failure, known := errors.AsType[*report.Failure](err)
	if local.pinned != nil {
		local.pinned.Note = err.Error()
		return *local.pinned, r.mayUse(local.pinned.Name, local.pinned.Version.String())
	}
	if len(local.passed) > 0 {
		err = fmt.Errorf("%w; on PATH, %s", err, strings.Join(local.passed, ", "))
	}
	if known {
		return terraform.CLI{}, &report.Failure{Cause: failure.Cause, Err: err, Fix: failure.Fix}
	}
	return terraform.CLI{}, err
}

// isRefusal reports whether a check or the policy stopped an install. No other CLI may then take its place.
func isRefusal(err error) bool {
	failure, known := errors.AsType[*report.Failure](err)
	return known && (failure.Cause == report.ChecksumMismatch || failure.Cause == report.PolicyDenied)
}

func (r Request) mayUse(name, release string) error {
	return config.Refusal(r.Operator.Policy.MayUseCLI(name, release))
}
