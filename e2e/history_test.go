package e2e

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfwrap/tfwrap/internal/test/standin/registry"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

// stepsInHistory is long enough for several inits and applies, and short enough to read after a failure.
const stepsInHistory = 25

// setting is how a history's commands reach tfwrap.
type setting string

const (
	asRunStep   setting = "step"
	throughShim setting = "shim"
	onLaptop    setting = "laptop"
)

// TestHistories makes random edits and runs random commands in two worlds, one with tfwrap and one with
// the reference, and compares the two after each command. The seed decides everything, so
// TFWRAP_TEST_SEED=N TFWRAP_TEST_STEPS=25 repeats the history of seed N.
func TestHistories(t *testing.T) {
	t.Parallel()
	current := registry.Real(t, testenv.Null)
	older := current
	older.Version = "3.1.0"
	server := registry.Start(t, registry.Options{}, current, older)
	home := testenv.ShortTempDir(t) // as on a runner, the store outlives a checkout

	first := testenv.Setting("TFWRAP_TEST_SEED", 0)
	for seed := first; seed < first+testenv.Setting("TFWRAP_TEST_STEPS", 225)/stepsInHistory; seed++ {
		how, cli := []setting{asRunStep, onLaptop, throughShim}[seed%3], testenv.CLIs[seed/3%len(testenv.CLIs)]
		t.Run(fmt.Sprint(seed, "-", how, "-", cli), func(t *testing.T) {
			t.Parallel()
			h := newHistory(t, seed, how, cli, func(s *testenv.Sandbox) {
				server.Serve(s)
				s.Setenv("TFWRAP_HOME", home)
			})
			for range stepsInHistory {
				if p := h.projects[h.random.IntN(2)]; h.random.IntN(5) < 2 {
					h.edit(p)
				} else {
					h.command(p)
				}
			}
			t.Logf("%d commands passed, and %d failed as the reference did", h.passed, h.failed)
		})
	}
}

// history is two projects, in each of two worlds.
type history struct {
	t                  *testing.T
	random             *rand.Rand
	how                setting
	reference, wrapped world
	projects           [2]*project
	// modules is a git repository that both worlds fetch from.
	modules string
	// commit counts the edits, as HEAD_COMMIT would.
	commit         int
	passed, failed int
	// initialisedFor holds, for each directory, the backend that the reference's last init was asked for.
	initialisedFor map[string]string
}

// project is what a workflow or a shell says of one root module.
type project struct {
	name, dir, workspace string
	env                  map[string]string
	// ownInit are the arguments of the workflow's init step, if it has one.
	ownInit []string
}

// world is a clone, with the states beside its directories.
type world struct {
	*testenv.Sandbox
	// program is what stands for Terraform.
	program string
}

func newHistory(t *testing.T, seed int, how setting, cli testenv.CLI, setUp func(*testenv.Sandbox)) *history {
	h := &history{
		t: t, random: rand.New(rand.NewPCG(uint64(seed), 0)), how: how, initialisedFor: map[string]string{},
		reference: world{testenv.New(t, cli), cli.Path(t)}, wrapped: world{testenv.New(t, cli), testenv.Tfwrap(t)},
	}
	h.both(func(w world) {
		setUp(w.Sandbox)
		w.Dir = w.Path(fmt.Sprintf("../data/repos/acme/infra%d/7/default", seed))
		testenv.Must(t, os.MkdirAll(w.Dir, 0o755))
		w.git(w.Dir, "init", "-q")
	})
	if how == throughShim {
		h.wrapped.Tfwrap("shim", h.wrapped.Bin+"/../shim").Want(0)
		h.wrapped.program = filepath.Join(h.wrapped.Bin, "../shim", cli.Name)
	}
	h.modules = testenv.ShortTempDir(t)
	h.reference.git(h.modules, "init", "-q", "--initial-branch=main")
	h.moveModuleBranch()
	h.reference.git(h.modules, "tag", "v1")

	dirs := pick(h, []string{"stack", "stack"}, []string{"stack", "stack"}, []string{"one", "two"})
	for i, name := range []string{"staging", "prod"} {
		h.projects[i] = &project{name: name, dir: dirs[i], workspace: "default", env: map[string]string{}}
		h.start(h.projects[i])
	}
	return h
}

func pick[T any](h *history, choices ...T) T { return choices[h.random.IntN(len(choices))] }

func (h *history) both(do func(world)) {
	do(h.reference)
	do(h.wrapped)
}

func (w world) git(dir string, args ...string) string {
	identity := []string{"-C", dir, "-c", "user.name=dev", "-c", "user.email=dev@example.com"}
	return testenv.Run(w.T, w.Command(filepath.Join(w.Bin, "git"), append(identity, args...)...)).Want(0).Stdout
}

// compare ends the test unless a command had the same result and the same effects in both worlds.
func (h *history) compare(want, got testenv.Result, isPlan bool) {
	h.t.Helper()
	if want.Code == 0 {
		h.passed++
	} else {
		h.failed++
		h.t.Logf("it failed: %s", testenv.Excerpt(got.Stdout+got.Stderr, "Error"))
	}
	wanted, found := h.reference.files(), h.wrapped.files()
	wanted["exit code"], found["exit code"] = fmt.Sprint(want.Code), fmt.Sprint(got.Code)
	if isPlan && want.Code == 0 {
		wanted["plan"], found["plan"] = h.reference.planOf(want), h.wrapped.planOf(got)
	}
	if diff := cmp.Diff(wanted, found); diff != "" {
		h.t.Fatalf("-reference +tfwrap:\n%s\nthe reference printed:\n%s%s\ntfwrap printed:\n%s%s", diff, want.Stdout, want.Stderr, got.Stdout, got.Stderr)
	}
}

// generated matches the ids that terraform_data and null_resource make up.
var generated = regexp.MustCompile(`[0-9a-f]{8}-[0-9a-f-]{27}|\b\d{12,}\b`)

// planOf leaves out the lines whose order is not fixed, and the margin, which a step changes. A step
// also has tfwrap's own words on stdout, after the plan.
func (w world) planOf(result testenv.Result) string {
	output, _, _ := strings.Cut(result.Stdout, "\ntfwrap: ")
	var plan strings.Builder
	for line := range strings.Lines(generated.ReplaceAllString(strings.ReplaceAll(output, w.Dir, ""), "ID")) {
		if line = strings.TrimSpace(line); line != "" && !strings.Contains(line, "Refreshing state") {
			plan.WriteString(line + "\n")
		}
	}
	return plan.String()
}

// files returns every state and lock file, and which saved plans there are.
func (w world) files() map[string]string {
	files := map[string]string{}
	testenv.Must(w.T, fs.WalkDir(os.DirFS(w.Dir), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == ".git" || entry.Name() == ".terraform":
			return fs.SkipDir
		case entry.Name() == ".terraform.lock.hcl":
			files[path] = w.Read(path)
		case strings.HasSuffix(path, ".tfplan"):
			files[path] = "a plan"
		case strings.HasSuffix(path, ".tfstate") && w.Read(path) != "":
			var state struct{ Outputs, Resources json.RawMessage }
			testenv.Must(w.T, json.Unmarshal([]byte(w.Read(path)), &state))
			files[path] = generated.ReplaceAllString(string(state.Outputs)+string(state.Resources), "ID")
		}
		return nil
	}))
	return files
}
