package wrapper

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/tfwrap/tfwrap/internal/install/binary"
	"github.com/tfwrap/tfwrap/internal/prepare"
	"github.com/tfwrap/tfwrap/internal/prepare/shim"
	"github.com/tfwrap/tfwrap/internal/prepare/shim/terragrunt"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/terraform"
)

// prepareProgram makes the environment of another program, in which terraform and tofu are tfwrap.
func (r *run) prepareProgram(ctx context.Context) error {
	p := r.project
	if len(r.inv.Args) == 0 {
		return errors.New("exec needs a program to run, as in: tfwrap exec -- terragrunt plan")
	}
	// Without a pin, the program may need no CLI at all. If it does, its call will say what is wrong.
	if err := r.resolveForProgram(ctx); err != nil && !errors.Is(err, binary.ErrNotOnPath) {
		return err
	}
	if err := p.SupplyTools(ctx); err != nil {
		return err
	}
	p.Env = prepare.ForProgram(r.env, p.Env)
	if p.Self == "" {
		return nil
	}
	// Terragrunt prefers tofu if it finds one, so a name is offered only if a CLI stands behind it.
	request := p.CLIRequest()
	var names []string
	for _, name := range []string{terraform.Terraform, terraform.Tofu} {
		if name == p.CLI.Name || binary.Present(request, name) {
			names = append(names, name)
		}
	}
	dir := filepath.Join(p.RunDir, "shim")
	if err := shim.Link(p.Self, dir, names); err != nil {
		return err
	}
	env, err := terragrunt.Steer(request, p.CLI, r.inv.Args, p.Self, p.RunDir)
	p.Env = env.PrependPath(dir)
	return err
}

// resolveForProgram installs a CLI ahead of the program only if it is pinned, or if there is none at
// all. Otherwise it is not known yet which of the two the program will call.
func (r *run) resolveForProgram(ctx context.Context) error {
	p := r.project
	request := p.CLIRequest()
	name, _, err := binary.Chosen(request)
	if err != nil || name != "" || !request.IsOnPath(terraform.Terraform) && !request.IsOnPath(terraform.Tofu) {
		return p.ResolveCLI(ctx)
	}
	request.Fetch = nil
	p.CLI, err = binary.Resolve(ctx, request)
	return err
}

// program runs the program of Exec, once.
func (r *run) program(ctx context.Context) (*result, error) {
	inv := r.inv
	path := inv.Args[0]
	inv.Args = inv.Args[1:]
	if !strings.Contains(path, "/") {
		found, err := r.project.Env.LookPath(path)
		if err != nil {
			return nil, &report.Failure{
				Cause: report.ExecToolMissing, Err: fmt.Errorf("%s is not on PATH: %w", path, os.ErrNotExist),
				Fix: "Install it, or pin it with a tool block in .tfwrap.hcl.",
			}
		}
		path = found
	}
	res, err := r.attempt(ctx, r.newCommand(path, inv, r.streams))
	res.attempts = 1
	return res, err
}
