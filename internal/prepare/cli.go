package prepare

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/install/binary"
	"github.com/tfwrap/tfwrap/internal/install/store"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
	"github.com/tfwrap/tfwrap/internal/terraform/datadir"
	"github.com/tfwrap/tfwrap/internal/terraform/module"
)

// CLIRequest returns what the choice of the project's CLI depends on.
func (p *Project) CLIRequest() binary.Request {
	request, _ := p.cliRequest()
	return request
}

// cliRequest also returns the configuration as OpenTofu reads it, which is loaded once, and only if needed.
func (p *Project) cliRequest() (binary.Request, func() *module.Module) {
	asTofu := sync.OnceValue(func() *module.Module {
		if p.CLI.Name == terraform.Tofu {
			return p.Module
		}
		return module.Load(module.Options{Dir: p.Dir, DataDir: p.DataDir, Env: p.Env, Inv: p.Inv, Tofu: true})
	})
	return binary.Request{
		Env: p.Env, Dir: p.Dir, Cwd: p.Cwd, Root: p.Root, Repo: p.Repo, Operator: p.Operator, ShimName: p.ShimName,
		RequiredVersions: p.Module.RequiredVersions, SavedPlan: savedPlan(p.Inv, p.Dir),
		TofuVersions: sync.OnceValue(func() module.TofuVersions { return asTofu().TofuVersions() }),
		Store:        p.Store, Fetch: p.Fetch, Memo: p.Home.Memo(),
	}, asTofu
}

func savedPlan(inv args.Invocation, dir string) string {
	if inv.SavedFile() == "" {
		return ""
	}
	return args.Resolve(dir, inv.Operands[0])
}

// ResolveCLI sets CLI, which it installs if need be.
func (p *Project) ResolveCLI(ctx context.Context) error {
	request, asTofu := p.cliRequest()
	cli, err := binary.Resolve(ctx, request)
	if err == nil && cli.Name == terraform.Tofu {
		p.Module = asTofu() // OpenTofu reads files that Terraform does not
	}
	p.CLI = cli
	return err
}

// ReconsiderCLI is for after an init, whether it passed or not: the modules that it fetched may
// require another version than those that were there before. It reports whether CLI has changed.
// If no better one can be had, CLI stays, and will give its own error.
func (p *Project) ReconsiderCLI(ctx context.Context) bool {
	p.LoadModule()
	request, _ := p.cliRequest()
	request.RequiredVersions = slices.Concat(request.RequiredVersions, p.unrecordedVersions())
	cli, err := binary.Resolve(ctx, request)
	if err != nil || cli.Name != p.CLI.Name || cli.Note != "" || cli.Path == p.CLI.Path {
		return false
	}
	p.CLI = cli
	return true
}

// unrecordedVersions returns the required_version of the modules that init has fetched, and left out
// of modules.json. Terraform 1.15 does not write that file when it refuses a module's constraint.
func (p *Project) unrecordedVersions() []string {
	var versions []string
	for _, call := range p.Module.Calls {
		if call.Read {
			continue
		}
		// What follows a double slash, other than that of a scheme, is a directory of the package.
		source, _, _ := strings.Cut(strings.Replace(call.Source, "://", ":", 1), "?")
		_, subdir, _ := strings.Cut(source, "//")
		dir := filepath.Join(p.DataDir, "modules", call.Key, subdir)
		fetched := module.Load(module.Options{Dir: dir, DataDir: filepath.Join(dir, ".terraform"), Env: p.Env})
		versions = append(versions, fetched.RequiredVersions...)
	}
	return versions
}

// LocalRequest returns a request for dir that causes no download, whatever is wrong with tfwrap's own
// files. It reads no Terraform files.
func LocalRequest(env environ.Env, cwd, dir, shimName string) binary.Request {
	root := Root(env, dir)
	repo, _ := config.LoadRepo(dir, root)
	operator, _ := config.LoadOperator(env, cwd)
	return binary.Request{
		Env: env, Dir: dir, Cwd: cwd, Root: root, Repo: repo, Memo: Home(env, cwd).Memo(), ShimName: shimName,
		Operator: config.Operator{Releases: operator.Releases, Pins: operator.Pins},
	}
}

// LocalCLI returns the CLI that a run of inv would use if that is on the machine, and otherwise the
// first on PATH. It is for when tfwrap is switched off, so no policy applies.
func LocalCLI(ctx context.Context, env environ.Env, cwd string, inv args.Invocation, shimName string) (string, error) {
	dir := inv.Dir(cwd)
	local := LocalRequest(env, cwd, dir, shimName)
	runner := &Runner{Env: env, Cwd: cwd, Home: Home(env, cwd), Operator: local.Operator, ShimName: shimName}
	runner.Store = store.Open(runner.Home.Store())
	defer runner.Close()
	p := &Project{Runner: runner, Inv: inv, Env: env, Dir: dir, DataDir: datadir.Locate(dir, env), Root: local.Root, Repo: local.Repo}
	p.LoadModule()
	cli, err := binary.Resolve(ctx, p.CLIRequest())
	if err == nil {
		return cli.Path, nil
	}
	unpinned := binary.Request{Env: env.Without("ATLANTIS_TERRAFORM_VERSION", "HOME"), Dir: "/", Cwd: cwd, ShimName: shimName}
	if name, _, _ := binary.Chosen(local); shimName == "" && name != "" {
		unpinned.ShimName = name // another version may do, but never the other CLI
	}
	if cli, unpinnedErr := binary.Resolve(ctx, unpinned); unpinnedErr == nil {
		return cli.Path, nil
	}
	return "", err
}
