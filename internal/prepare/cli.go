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
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
	"github.com/tfwrap/tfwrap/internal/terraform/datadir"
	"github.com/tfwrap/tfwrap/internal/terraform/module"
)

// CLIRequest returns what the choice of the CLI depends on.
func (p Directory) CLIRequest() binary.Request { return p.cliRequest(p.asTofu()) }

// cliRequest is CLIRequest where asTofu returns the configuration as OpenTofu
// reads it, and is called only if that is needed.
func (p Directory) cliRequest(asTofu func() *module.Module) binary.Request {
	return binary.Request{
		Env: p.Env, Dir: p.Dir, Cwd: p.Cwd, Root: p.Root, Repo: p.Repo, Operator: p.Operator, ShimName: p.ShimName,
		RequiredVersions: p.Module.RequiredVersions, SavedPlan: p.savedPlan(),
		TofuVersions: sync.OnceValue(func() module.TofuVersions { return asTofu().TofuVersions() }),
		Store:        p.Store, Fetch: p.Fetch, Memo: p.Home.Memo(),
	}
}

// asTofu loads the configuration as OpenTofu reads it, at most once.
func (p Directory) asTofu() func() *module.Module {
	return sync.OnceValue(func() *module.Module { return p.load(true) })
}

func (p Directory) savedPlan() string {
	if p.Inv.SavedFile() == "" {
		return ""
	}
	return args.Resolve(p.Dir, p.Inv.SavedFile())
}

// WithCLI chooses the CLI, and installs it if need be. After an error the project has none.
func (p Directory) WithCLI(ctx context.Context) (Project, error) {
	asTofu := p.asTofu()
	cli, err := binary.Resolve(ctx, p.cliRequest(asTofu))
	if err == nil && cli.Name == terraform.Tofu {
		p.Module = asTofu() // OpenTofu reads files that Terraform does not
	}
	return Project{p, cli}, err
}

// betterCLI is for after an init, whether it passed or not: the modules that it fetched may require
// another version than those that were there before. If no better one can be had, the present one
// stays, and will give its own error.
func (p Project) betterCLI(ctx context.Context) (_ terraform.CLI, found bool) {
	if ctx.Err() != nil {
		return p.CLI, false
	}
	request := p.cliRequest(func() *module.Module { return p.Module }) // only OpenTofu asks, and then that is its reading
	request.RequiredVersions = slices.Concat(request.RequiredVersions, p.unrecordedVersions())
	cli, err := binary.Resolve(ctx, request)
	return cli, err == nil && cli.Name == p.CLI.Name && cli.Note == "" && cli.Path != p.CLI.Path
}

// unrecordedVersions returns the required_version of the modules that init has fetched, and left out
// of modules.json. Terraform 1.15 does not write that file when it refuses a module's constraint.
func (p Project) unrecordedVersions() []string {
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
func (p Place) LocalRequest(dir, shimName string) binary.Request {
	root := p.RepoRoot(dir)
	repo, _ := config.LoadRepo(dir, root)
	operator, _ := config.LoadOperator(p.Env, p.Cwd)
	return binary.Request{
		Env: p.Env, Dir: dir, Cwd: p.Cwd, Root: root, Repo: repo, Memo: p.Home.Memo(), ShimName: shimName,
		Operator: config.Operator{Releases: operator.Releases, Pins: operator.Pins},
	}
}

// LocalCLI returns the CLI that a run of inv would use if that is on the machine, and otherwise the
// first on PATH. It is for when tfwrap is switched off, so no policy applies.
func (p Place) LocalCLI(ctx context.Context, inv args.Invocation, shimName string) (string, error) {
	local := p.LocalRequest(inv.Dir(p.Cwd), shimName)
	runner := &Runner{Place: p, Caller: Caller{ShimName: shimName}, Operator: local.Operator, Store: store.Open(p.Home.Store())}
	defer runner.Close()
	dir := Directory{Runner: runner, Inv: inv, Env: p.Env, Dir: local.Dir, DataDir: datadir.Locate(local.Dir, p.Env), Root: local.Root, Repo: local.Repo}
	dir.Module = dir.load(false)
	cli, err := binary.Resolve(ctx, dir.CLIRequest())
	if err == nil {
		return cli.Path, nil
	}
	unpinned := binary.Request{Env: p.Env.Without("ATLANTIS_TERRAFORM_VERSION", "HOME"), Dir: "/", Cwd: p.Cwd, ShimName: shimName}
	if name, _, _ := binary.Chosen(local); shimName == "" && name != "" {
		unpinned.ShimName = name // another version may do, but never the other CLI
	}
	if cli, unpinnedErr := binary.Resolve(ctx, unpinned); unpinnedErr == nil {
		return cli.Path, nil
	}
	return "", err
}
