package soak

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/tfwrap/tfwrap/internal/record/journal"
	"github.com/tfwrap/tfwrap/internal/test/faulty"
	"github.com/tfwrap/tfwrap/internal/test/standin/github"
	"github.com/tfwrap/tfwrap/internal/test/standin/registry"
	"github.com/tfwrap/tfwrap/internal/test/standin/statebackend"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
	"github.com/tfwrap/tfwrap/internal/test/testenv/companion"
)

const (
	secret = "soak-Zq83kLw1Tx"
	repo   = "acme/infra"
)

// isolated runs the test again with mounts and processes of its own, and reports whether this is
// that run. There it can fill a disk, and every process that it sees is one that it started.
func isolated(t *testing.T) bool {
	const variable = "TFWRAP_SOAK_INSIDE"
	if os.Getenv(variable) != "" {
		return true
	}
	unshare := []string{testenv.System(t, "unshare"), "--map-root-user", "--pid", "--mount-proc", "--kill-child"}
	if output, err := exec.Command(unshare[0], append(unshare[1:], "true")...).CombinedOutput(); err != nil {
		testenv.Unavailable(t, fmt.Sprintf("no namespaces: %s", output))
	}
	// The shell is process 1, and reaps orphans.
	cmd := exec.Command(unshare[0], append(unshare[1:], "sh", "-c", `"$@"; exit $?`, "sh", os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")...)
	cmd.Env = append(os.Environ(), variable+"=1", "TFWRAP_TEST_BINARY="+testenv.Tfwrap(t))
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	testenv.Must(t, cmd.Run())
	return false
}

// world is one runner, and the services around it.
type world struct {
	*testenv.Sandbox
	provider *faulty.Control
	hub      *github.Server
	registry *registry.Server
	sidecar  *companion.Sidecar
	// Terraform rewrites a local state in place, so a kill could lose that with or without tfwrap.
	backend *statebackend.Server
}

func newWorld(t *testing.T) *world {
	w := &world{
		Sandbox: testenv.New(t, testenv.Terraform), hub: github.New(t), backend: statebackend.New(t),
		registry: registry.Start(t, registry.Options{}, registry.Real(t, testenv.Null)),
	}
	testenv.Must(t, os.Mkdir(w.Home, 0o755))
	testenv.Must(t, syscall.Mount("tmpfs", w.Home, "tmpfs", 0, "size=128m"))
	t.Cleanup(func() { _ = syscall.Unmount(w.Home, syscall.MNT_DETACH) })
	w.provider = faulty.Use(w.Sandbox)
	w.registry.Serve(w.Sandbox, fmt.Sprintf(
		"provider_installation {\nfilesystem_mirror { path = %q }\ndirect { exclude = [%q] }\n}", faulty.Mirror(t), faulty.Source))
	w.Env = w.hub.Env(w.Env).With("TF_VAR_password", secret).With("HEAD_COMMIT", "0123abc")
	w.Setenv("TFWRAP_CONFIG", w.Write("../operator.hcl", faulty.Policy+`github { deadline = "1s" }`))

	w.startSidecar()
	return w
}

func (w *world) startSidecar() { w.sidecar = companion.Start(w.T, w.Command(testenv.Tfwrap(w.T))) }

// mishaps are what befalls the world. Each returns its end, if it has one.
var mishaps = map[string]func(w *world, random *rand.Rand) (end func()){
	"GitHub is down": func(w *world, _ *rand.Rand) func() {
		w.hub.SetDown(true)
		return func() { w.hub.SetDown(false) }
	},
	"the registry is down": func(w *world, _ *rand.Rand) func() {
		w.registry.Intercept(func(out http.ResponseWriter, _ *http.Request) bool {
			out.WriteHeader(http.StatusServiceUnavailable)
			return true
		})
		return func() { w.registry.Intercept(nil) }
	},
	"the sidecar is killed": func(w *world, _ *rand.Rand) func() {
		w.sidecar.Stop(syscall.SIGKILL)
		return w.startSidecar
	},
	diskFull: func(w *world, _ *rand.Rand) func() {
		filler := filepath.Join(w.Home, "filler")
		_ = os.WriteFile(filler, make([]byte, 128<<20), 0o644) // it fails, as it is meant to
		return func() { testenv.Must(w.T, os.Remove(filler)) }
	},
	"the store is damaged": func(w *world, random *rand.Rand) func() {
		w.damage(random, "store/v1/entries/*/entry.json", "store/v1/entries/*/content/*", "memo/*/*")
		return func() {}
	},
	"the journal is damaged": func(w *world, random *rand.Rand) func() {
		// The records of this round's runs are spared, since the round ends with a look at them.
		w.damage(random, "journal/totals.json", "journal/trimmed")
		for _, kind := range []string{"ended/%s.json", "open/%s.run"} {
			_ = os.WriteFile(filepath.Join(w.Home, "journal", fmt.Sprintf(kind, journal.NewID(time.Now()))), []byte(`{"format": 1, "rep`), 0o600)
		}
		return func() {}
	},
}

const diskFull = "the disk is full"

// damage removes or replaces about half of the files.
func (w *world) damage(random *rand.Rand, patterns ...string) {
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(filepath.Join(w.Home, pattern))
		for _, path := range paths {
			if how := random.IntN(4); how < 2 && os.Remove(path) == nil && how == 0 {
				_ = os.WriteFile(path, []byte("rubbish"), 0o755)
			}
		}
	}
}
