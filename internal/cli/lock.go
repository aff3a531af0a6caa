package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/prepare"
	"github.com/tfwrap/tfwrap/internal/prepare/prefetch"
)

func (a *app) lockCommand() *cobra.Command {
	var platforms []string
	cmd := &cobra.Command{
		Use:   "lock [--platform OS_ARCH]... [DIR...]",
		Short: "Record the checksums of tools and providers for a list of platforms",
		Long: `Records the checksums of the pinned tools in .tfwrap.lock.hcl, and completes those of the providers
in .terraform.lock.hcl. It changes no version, and no checksum that is recorded.

` + aboutDirs,
		Example: "  tfwrap lock --platform linux_amd64,linux_arm64,darwin_arm64",
		PreRunE: func(*cobra.Command, []string) (err error) {
			platforms, err = prefetch.ParsePlatforms(platforms)
			return err
		},
	}
	cmd.Flags().StringSliceVar(&platforms, "platform", nil,
		"lock for `OS_ARCH`; repeat it, or use commas (default: this machine, and those in .tfwrap.lock.hcl)")
	_ = cmd.RegisterFlagCompletionFunc("platform", cobra.FixedCompletions(config.Platforms(), cobra.ShellCompDirectiveNoFileComp))

	job := pinJob{app: a, idle: "no checksum was missing"}
	job.each = func(ctx context.Context, p prepare.Directory) (lines []string, err error) {
		changed, err := prefetch.Lock(ctx, p, platforms)
		for _, file := range changed {
			lines = append(lines, "updated "+a.shown(file))
		}
		return lines, err
	}
	return job.bind(cmd)
}
