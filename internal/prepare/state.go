package prepare

import (
	"strings"

	"github.com/tfwrap/tfwrap/internal/atlantis"
	"github.com/tfwrap/tfwrap/internal/tfargs"
	"github.com/tfwrap/tfwrap/internal/tfstate"
)

// State returns the state that a command in the project uses.
func (p *Project) State(inv tfargs.Invocation) tfstate.Backend {
	project := tfstate.Project{
		CLI: p.CLI.Path, Env: p.Env, Cwd: p.Cwd, Inv: inv, Block: p.Module.Backend, TempDir: p.RunDir,
		TakesVariables: tfstate.TakesVariables(p.CLI.Name, p.CLI.Version),
		Root:           Root(p.Env, tfstate.Unit(p.Dir)), Repo: p.Env.Get("GITHUB_REPOSITORY"),
	}
	if job := atlantis.Detect(p.Env); job != nil {
		project.Disposable, project.Repo = true, job.PullRequest.Repo
		if project.Repo == "" {
			project.Repo = strings.Trim(p.Env.Get("BASE_REPO_OWNER")+"/"+p.Env.Get("BASE_REPO_NAME"), "/")
		}
	}
	return tfstate.Locate(project)
}
