package soak

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tfwrap/tfwrap/internal/sys/proc"
	"github.com/tfwrap/tfwrap/internal/test/faulty"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
	"github.com/tfwrap/tfwrap/internal/test/testenv/family"
)

const things = 6

// A run names the things after itself, and so replaces those of the run before. The state holds the password.
const configuration = `
terraform {
  backend "http" { address = %q }
}
variable "run" {}
variable "password" {}
variable "refuse" { default = false }
provider "faulty" { password = var.password }
resource "faulty_thing" "x" {
  count = %d
  name  = "${var.run}-${count.index}"
}
resource "null_resource" "gate" {
  triggers = { password = sensitive(var.password) }
  lifecycle {
    precondition {
      condition     = !var.refuse
      error_message = "The password ${var.password} is refused."
    }
  }
}
`

// The victims of a run.
const (
	nobody, aProvider, terraform, tfwrap, everything = "nobody", "a provider", "Terraform", "tfwrap", "everything"
)

// run is one command. Its number is also that of its pull request.
type run struct {
	number           int
	project, command string
	// names is the number after which the things are named.
	names int
	// refused fails a precondition, and unsaved has the backend refuse the state.
	refused, unsaved bool
	victim           string
	after            time.Duration

	// heldAt is a create that waits until the victim is killed, or "". The creates are so quick that a
	// chosen time hardly ever falls among them.
	heldAt string

	job    *testenv.Job
	result testenv.Result
	// struck says that the victim was there to be killed.
	struck bool
	// saved are the names of the things that it created, and that reached the state.
	saved []string
}

func (r *run) String() string {
	return fmt.Sprintf("run %d (%s of %s; writes refused: %t; %s killed: %t; exit code %d)",
		r.number, r.command, r.project, r.unsaved, r.victim, r.struck, r.result.Code)
}

func (r *run) reportFile() string { return fmt.Sprintf("../reports/%d.json", r.number) }

func (w *world) start(r *run) {
	if main := r.project + "/main.tf"; !testenv.Exists(w.Path(main)) {
		w.Write(main, faulty.Require+fmt.Sprintf(configuration, w.backend.URL(r.project), things))
	}
	w.backend.RefuseWrites(r.project, r.unsaved)
	args := []string{"-chdir=" + r.project, r.command, "-no-color", "-parallelism=2", fmt.Sprint("-var=run=", r.names), fmt.Sprint("-var=refuse=", r.refused)}
	if r.command == "apply" {
		args = append(args, "-auto-approve")
	}
	cmd := w.Command(testenv.Tfwrap(w.T), args...)
	cmd.Env = w.Env.With("TFWRAP_PR", fmt.Sprint(repo, "#", r.number)).With("TFWRAP_REPORT", w.Path(r.reportFile()))
	r.job = testenv.Start(w.T, cmd)
}

// strike kills the run's victim as soon as its time has come and there is one. A run is recorded
// before Terraform starts, so tfwrap is not killed earlier.
func (r *run) strike(provider *faulty.Control, random *rand.Rand) {
	if r.heldAt != "" {
		defer provider.Heal(r.heldAt)
	}
	root, err := proc.Identify(r.job.PID())
	if err != nil || r.victim == nobody {
		return
	}
	for time.Sleep(r.after); root.Alive() && !r.struck; time.Sleep(5 * time.Millisecond) {
		if r.heldAt != "" && provider.Count(r.heldAt) == 0 {
			continue
		}
		wanted := slices.DeleteFunc(family.Of(root), func(id proc.ID) bool {
			name := filepath.Base(proc.Program(id.PID))
			return r.victim == aProvider && !strings.HasPrefix(name, "terraform-provider-") || r.victim != aProvider && name != "terraform"
		})
		switch r.struck = len(wanted) > 0; {
		case !r.struck:
		case r.victim == everything:
			family.Kill(root)
		case r.victim == tfwrap:
			_ = root.Kill()
		default:
			_ = wanted[random.IntN(len(wanted))].Kill()
		}
	}
}
