package prefetch

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/prepare"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
)

// ParsePlatforms reads platforms as Terraform (linux_amd64) or Docker (linux/amd64) writes them.
func ParsePlatforms(given []string) ([]string, error) {
	var platforms []string
	for _, text := range given {
		platform := strings.NewReplacer("/", "_", "-", "_").Replace(strings.ToLower(strings.TrimSpace(text)))
		if !slices.Contains(config.Platforms(), platform) {
			hint := cmp.Or(config.Suggest(platform, config.Platforms()), "; write one such as linux_amd64 or darwin_arm64")
			return nil, fmt.Errorf("%q is not a platform%s", text, hint)
		}
		platforms = append(platforms, platform)
	}
	return platforms, nil
}

// Lock records the checksums of the project's tools and providers for the platforms, and returns
// the files that it changed. Without platforms it takes this machine's, and those that the tools'
// lock file has, so that a new version is locked for all that the old one was.
func Lock(ctx context.Context, p prepare.Directory, platforms []string) (changed []string, err error) {
	if len(platforms) == 0 {
		platforms = append([]string{terraform.Platform}, p.Repo.LockedPlatforms...)
	}
	platforms = slices.Compact(slices.Sorted(slices.Values(platforms)))
	update := func(file string, write func() error) error {
		before, _ := os.ReadFile(file)
		err := write()
		if after, _ := os.ReadFile(file); !slices.Equal(before, after) {
			changed = append(changed, file)
		}
		return err
	}
	if p.Repo.Path != "" {
		err := update(filepath.Join(p.Repo.Dir, config.LockFile), func() error {
			return toolInstaller(p.Runner).Lock(ctx, p.Repo, platforms)
		})
		if err != nil {
			return changed, err
		}
	}
	err = update(filepath.Join(p.Dir, lockfile.Name), func() error { return lockProviders(ctx, p, platforms) })
	return changed, err
}

func lockProviders(ctx context.Context, p prepare.Directory, platforms []string) error {
	lock, err := lockfile.Read(p.Dir)
	if err != nil {
		return err
	}
	if len(lock.Providers) == 0 {
		return nil
	}
	project, err := p.WithCLI(ctx)
	if err != nil {
		return err
	}
	if err := project.CheckProviders(); err != nil {
		return err
	}
	installer, _ := project.Providers(p.Inv)
	return installer.Lock(ctx, p.Dir, platforms)
}

// Unlocked reports whether the project uses providers whose versions no lock file fixes, and which
// Install and Lock therefore leave out.
func Unlocked(p prepare.Directory) bool {
	lock, _ := lockfile.Read(p.Dir)
	return len(lock.Providers) == 0 && len(p.Module.Providers) > 0
}
