package prepare

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfwrap/tfwrap/internal/atlantis"
	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/execute/nested"
	"github.com/tfwrap/tfwrap/internal/install/fetch"
	"github.com/tfwrap/tfwrap/internal/install/providers"
	"github.com/tfwrap/tfwrap/internal/install/tools"
	"github.com/tfwrap/tfwrap/internal/prepare/preflight"
	"github.com/tfwrap/tfwrap/internal/prepare/toolneeds"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
	"github.com/tfwrap/tfwrap/internal/terraform/datadir"
	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
	"github.com/tfwrap/tfwrap/internal/terraform/module"
)

// longestTempDir leaves room beneath it for a Unix socket, whose path has 103 bytes at most.
const longestTempDir = 50

// Project is the directory in which one command works.
type Project struct {
	*Runner
	Inv args.Invocation
	// Env is what Terraform gets.
	Env environ.Env
	// Dir is where Terraform works, and Root the repository around it, or "".
	Dir, DataDir, Root string
	// RunDir is private, has a short path, and is removed by Close.
	RunDir string
	Fetch  *fetch.Client
	Repo   config.Repo
	Module *module.Module
	CLI    terraform.CLI
	Needs  []toolneeds.Need
}

// Root returns the root of the repository that holds dir, or "".
func Root(env environ.Env, dir string) string {
	if job := atlantis.Detect(env); job != nil && job.Root != "" && strings.HasPrefix(dir+"/", job.Root+"/") {
		return job.Root
	}
	return config.RepoRoot(dir)
}

// Project reads the repository's file and the configuration, and makes the environment's paths absolute.
func (r *Runner) Project(inv args.Invocation) (*Project, error) {
	p := &Project{Runner: r, Inv: inv, Dir: inv.Dir(r.Cwd)}
	p.Root = Root(r.Env, p.Dir)
	var err error
	if p.Repo, err = config.LoadRepo(p.Dir, p.Root); err != nil {
		return nil, err
	}

	places := Places{Cwd: r.Cwd, Dir: p.Dir}
	if atlantis.Detect(r.Env) != nil {
		places.Root = p.Root
	}
	extra := config.Paths{
		Variables: slices.Concat(r.Operator.Paths.Variables, p.Repo.Paths.Variables),
		Lists:     slices.Concat(r.Operator.Paths.Lists, p.Repo.Paths.Lists),
	}
	p.Env = Absolutize(r.Env.Without("TFWRAP_GITHUB_TOKEN"), places, extra)
	p.DataDir = datadir.Locate(p.Dir, p.Env)
	p.Fetch = r.fetcher(p.Env) // which trusts the same CA files as Terraform
	p.LoadModule()
	if p.RunDir, err = r.newRunDir(); err != nil {
		return nil, err
	}
	p.Env = nested.Offer(p.Env, p.RunDir)
	return p, nil
}

func (r *Runner) newRunDir() (string, error) {
	var problems []error
	for _, parent := range []string{r.Env.Get("TMPDIR"), "/tmp", "/var/tmp", "/dev/shm", string(r.Home)} {
		if !filepath.IsAbs(parent) || len(parent) > longestTempDir {
			continue
		}
		dir, err := os.MkdirTemp(parent, "tfwrap-")
		if err == nil {
			return dir, nil
		}
		problems = append(problems, err)
	}
	return "", fmt.Errorf("no temporary directory can be written; set TMPDIR to one: %w", errors.Join(problems...))
}

// Close removes RunDir.
func (p *Project) Close() error { return os.RemoveAll(p.RunDir) }

// LoadModule reads the configuration, which init may have given more modules.
func (p *Project) LoadModule() {
	p.Module = module.Load(module.Options{
		Dir: p.Dir, DataDir: p.DataDir, Env: p.Env, Inv: p.Inv, Tofu: p.CLI.Name == terraform.Tofu,
	})
}

// SupplyTools puts the pinned tools first on PATH, and a built-in for each that is needed and still
// missing. It is called again once init has brought more modules.
func (p *Project) SupplyTools(ctx context.Context) error {
	dirs, err := tools.Installer{Store: p.Store, Fetch: p.Fetch, Policy: p.Operator.Policy}.Ensure(ctx, p.Repo)
	if err != nil {
		return err
	}
	onPath := filepath.SplitList(p.Env.Get("PATH"))
	if len(onPath) < len(dirs) || !slices.Equal(onPath[:len(dirs)], dirs) {
		p.Env = p.Env.PrependPath(dirs...)
	}
	p.Needs = toolneeds.Find(p.Module, p.Env, p.Dir)
	if p.Self != "" {
		p.Env, err = toolneeds.Supply(p.Needs, p.Env, p.RunDir, p.Self)
	}
	return err
}

// CheckProviders refuses the providers that the policy denies: those that are locked, and those
// that the configuration asks for, whose version init has yet to choose.
func (p *Project) CheckProviders() error {
	lock, _ := lockfile.Read(p.Dir) // Terraform says what is wrong with a bad one, and runs nothing
	if p.Inv.Has(args.Installs) && p.Inv.Bool("upgrade") {
		lock = nil // an upgrade is the way out of a denied version, and its new choice is checked as it is made
	}
	for _, required := range p.Module.Providers {
		source := required.Address(p.CLI.DefaultRegistry())
		if _, locked := lock.Find(source); !locked {
			if err := config.Refusal(p.Operator.Policy.MayUseProvider(source, "")); err != nil {
				return err
			}
		}
	}
	if lock == nil {
		return nil
	}
	for _, locked := range lock.Providers {
		if err := config.Refusal(p.Operator.Policy.MayUseProvider(locked.Source, locked.Version)); err != nil {
			return err
		}
	}
	return nil
}

// Providers returns the installer of the project's providers, and the project as it sees it for inv.
func (p *Project) Providers(inv args.Invocation) (providers.Installer, providers.Project) {
	return providers.Installer{
			Store: p.Store, Fetch: p.Fetch, Policy: p.Operator.Policy, Env: p.Env, CLI: p.CLI, Memo: p.Home.Memo(),
		}, providers.Project{
			Cwd: p.Cwd, Dir: p.Dir, DataDir: p.DataDir, RunDir: p.RunDir, Inv: inv,
		}
}

// Preflight returns the project as the checks before a run see it.
func (p *Project) Preflight() preflight.Input {
	return preflight.Input{
		Env: p.Env, Dir: p.Dir, DataDir: p.DataDir, Home: p.Home, Inv: p.Inv,
		CLI: p.CLI, Module: p.Module, Needs: p.Needs, Policy: p.Operator.Policy,
	}
}
