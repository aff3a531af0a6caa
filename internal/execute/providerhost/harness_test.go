package providerhost_test

import (
	"context"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/hashicorp/go-version"

	"github.com/tfwrap/tfwrap/internal/execute/event"
	"github.com/tfwrap/tfwrap/internal/execute/providerhost"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
	"github.com/tfwrap/tfwrap/internal/terraform/datadir"
	"github.com/tfwrap/tfwrap/internal/terraform/module"
	"github.com/tfwrap/tfwrap/internal/test/faulty"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
	"github.com/tfwrap/tfwrap/policy"
)

// oneRead is the smallest project that configures the provider and calls it.
const oneRead = `
provider "faulty" { account = "acme" }
data "faulty_echo" "x" { name = "x" }
output "x" { value = data.faulty_echo.x.account }
`

// project is an initialised directory that uses the faulty provider.
type project struct {
	*testenv.Sandbox
	provider *faulty.Control
	policy   policy.Policy
}

func newProject(t *testing.T, config string) *project {
	t.Helper()
	return newProjectOn(t, testenv.Terraform, faulty.Require+config)
}

func newProjectOn(t *testing.T, cli testenv.CLI, config string, others ...testenv.Provider) *project {
	t.Helper()
	t.Parallel()
	s := testenv.New(t, cli)
	use := faulty.Use
	if strings.Contains(config, faulty.RequireAsAWS) {
		use = faulty.UseAsAWS
	}
	p := &project{Sandbox: s, provider: use(s, others...), policy: policy.Default()}
	p.policy.Repeatable = []string{faulty.Source}
	s.Write("main.tf", config)
	s.Bare("init").Want(0)
	return p
}

func (p *project) options(argv ...string) providerhost.Options {
	inv := args.Parse(argv, p.Env)
	dir := inv.Dir(p.Dir)
	dataDir := datadir.Locate(dir, p.Env)
	return providerhost.Options{
		Env: p.Env, Cwd: p.Dir, Dir: dir, DataDir: dataDir, Inv: inv, Policy: p.policy,
		RunDir: testenv.ShortTempDir(p.T), Memo: filepath.Join(p.Home, "memo"),
		CLI:    terraform.CLI{Name: p.CLI.Name, Version: version.Must(version.NewVersion(p.CLI.Version))},
		Module: module.Load(module.Options{Dir: dir, DataDir: dataDir, Env: p.Env, Inv: inv, Tofu: p.CLI == testenv.Tofu}),
	}
}

// run is one hosted command.
type run struct {
	*providerhost.Host
	testenv.Result
	project *project
	args    []string

	mu     sync.Mutex
	events []event.Event
}

func (p *project) tryStart(args ...string) (*run, error) { return p.startWith(p.options(args...)) }

func (p *project) startWith(o providerhost.Options) (*run, error) {
	r := &run{project: p, args: o.Inv.Args}
	o.Events = func(e event.Event) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.events = append(r.events, e)
	}
	var err error
	if r.Host, err = providerhost.Start(context.Background(), o); err == nil {
		p.T.Cleanup(func() { r.Close(false) })
	}
	return r, err
}

func (p *project) start(args ...string) *run {
	p.T.Helper()
	r, err := p.tryStart(args...)
	testenv.Must(p.T, err)
	return r
}

func (r *run) command() *exec.Cmd {
	cmd := r.project.Command(r.project.CLI.Path(r.project.T), r.args...)
	cmd.Env = r.Env()
	return cmd
}

// during runs Terraform and, at the same time, meanwhile.
func (r *run) during(meanwhile func()) *run {
	cmd := r.command()
	var running sync.WaitGroup
	running.Go(func() { r.Result = testenv.Run(r.project.T, cmd) })
	meanwhile()
	running.Wait()
	r.Close(r.Code == 1)
	return r
}

func (p *project) hosted(args ...string) *run {
	p.T.Helper()
	return p.start(args...).during(func() {})
}

func (p *project) plan() *run {
	p.T.Helper()
	return p.hosted("plan", "-no-color")
}

func (p *project) wantCount(point string, want int) {
	p.T.Helper()
	if got := p.provider.Count(point); got != want {
		p.T.Errorf("%s was reached %d times, want %d", point, got, want)
	}
}

func eventsOf[E event.Event](r *run) []E {
	r.mu.Lock()
	defer r.mu.Unlock()
	var found []E
	for _, e := range r.events {
		if e, ok := e.(E); ok {
			found = append(found, e)
		}
	}
	return found
}

func (r *run) crashes() []event.Exited {
	return slices.DeleteFunc(eventsOf[event.Exited](r), func(e event.Exited) bool { return !e.Crashed })
}

func (r *run) wantCrashes(want int) []event.Exited {
	r.project.T.Helper()
	crashes := r.crashes()
	if len(crashes) != want {
		r.project.T.Fatalf("want %d crashes, got %+v", want, crashes)
	}
	return crashes
}

func (r *run) gaveUp() event.GaveUp {
	r.project.T.Helper()
	verdicts := eventsOf[event.GaveUp](r)
	if len(verdicts) != 1 {
		r.project.T.Fatalf("want one GaveUp, got %+v", verdicts)
	}
	return verdicts[0]
}

func alive(pid int) bool { return syscall.Kill(pid, 0) == nil }
