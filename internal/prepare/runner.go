// Package prepare gathers what a command needs before Terraform starts: first what belongs to the
// machine, then what belongs to one project.
package prepare

import (
	"io"

	"github.com/tfwrap/tfwrap/internal/atlantis"
	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/install/fetch"
	"github.com/tfwrap/tfwrap/internal/install/store"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
)

// Runner is the machine, as the operator has set it up.
type Runner struct {
	Env      environ.Env
	Cwd      string
	Home     config.Home
	Operator config.Operator
	Store    *store.Store
	Fetch    *fetch.Client

	// Self is the tfwrap binary, to which built-in tools are linked. Without it there are none.
	Self string
	// ShimName is the name by which tfwrap was called if that was a CLI's, such as terraform1.5.7.
	ShimName string

	progress io.Writer
}

// Home returns TFWRAP_HOME, which is known even when the operator's file cannot be read.
func Home(env environ.Env, cwd string) config.Home {
	return config.LocateHome(env, cwd, atlantis.DataDir(env))
}

// OpenRunner reads the operator's file. Downloads show their progress on stderr if it is a terminal.
func OpenRunner(env environ.Env, cwd string, stderr io.Writer) (*Runner, error) {
	operator, err := config.LoadOperator(env, cwd)
	if err != nil {
		return nil, err
	}
	r := &Runner{Env: env, Cwd: cwd, Home: Home(env, cwd), Operator: operator}
	if environ.IsTerminal(stderr) {
		r.progress = stderr
	}
	r.Store, r.Fetch = store.Open(r.Home.Store()), r.fetcher(env)
	return r, nil
}

func (r *Runner) fetcher(env environ.Env) *fetch.Client {
	return fetch.New(fetch.Options{
		Env: env, CAFiles: r.Operator.CAFiles, Progress: r.progress,
		AllowHost: func(host string) error { return config.Refusal(r.Operator.Policy.MayDownload(host)) },
	})
}

// Close lets go of what the runner uses in the store.
func (r *Runner) Close() error { return r.Store.Close() }
