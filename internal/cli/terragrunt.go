package cli

import (
	"context"
	"errors"
	"os/exec"

	"github.com/tfwrap/tfwrap/internal/install/binary"
	"github.com/tfwrap/tfwrap/internal/prepare/shim/terragrunt"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
)

// forTerragrunt runs a command that came through the link which `tfwrap exec` put in TG_TF_PATH.
func (a *app) forTerragrunt(ctx context.Context, link string, argv []string) error {
	// A script has made its choice since, by the variable that TG_TF_PATH overrules.
	if chosen := a.env.Get(terragrunt.OldPathVariable); chosen != "" && chosen != link {
		path, err := exec.LookPath(chosen)
		if err != nil {
			return err
		}
		return a.become(path, argv)
	}
	name, err := terragrunt.ShimName(a.place().LocalRequest(args.Parse(argv, nil).Dir(a.cwd), ""), link)
	if err != nil {
		return err
	}
	return a.terraform(ctx, argv, name)
}

// answerProbe tells Terragrunt whether to use OpenTofu, without installing anything. Where OpenTofu
// is pinned the answer is yes even if it cannot be had, since Terragrunt would go on with Terraform.
// Without a pin, an OpenTofu that is present answers for itself.
func (a *app) answerProbe(ctx context.Context, argv []string) error {
	request := a.place().LocalRequest(a.cwd, "")
	switch name, _, err := binary.Chosen(request); {
	case name == terraform.Tofu, err != nil: // the next call reports a mistaken pin, where it is seen
		return nil
	case name == terraform.Terraform:
		return errors.New("this project pins terraform")
	case !binary.Present(request, terraform.Tofu):
		return errors.New("tofu is not on PATH")
	}
	path, err := a.place().LocalCLI(ctx, args.Parse(argv, nil), terraform.Tofu)
	if err != nil {
		return err
	}
	return a.become(path, argv)
}
