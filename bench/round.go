package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
)

// cost is what one command took, together with all that it started.
type cost struct {
	elapsed, cpu time.Duration
	peakBytes    int64
}

// round holds the cost of each step of a workload.
type round map[string]cost

// proof is what a step's output holds if the step did its work.
var proof = map[string]string{
	stepInit: "successfully initialized", stepPlan: " to add, 0 to change", stepShow: `"resource_changes"`, stepApply: "Apply complete!",
}

// compare runs a workload with each contender in turn, so that all meet the same machine.
func (l *lab) compare(ctx context.Context, w *workload, rounds int) (map[string][]round, error) {
	locks, err := l.warmUp(ctx, w)
	if err != nil {
		return nil, err
	}
	found := map[string][]round{}
	rounds = cmp.Or(rounds, w.rounds)
	for number := range rounds {
		for turn := range l.contenders {
			contender := l.contenders[(number+turn)%len(l.contenders)]
			fmt.Fprintf(os.Stderr, "%s, round %d of %d: %s\n", w.name, number+1, rounds, contender)
			costs, _, err := l.play(ctx, w, contender, w.steps, locks[contender == tofu])
			if err != nil {
				return nil, err
			}
			found[contender] = append(found[contender], costs)
		}
	}
	return found, nil
}

// warmUp is the pull request before the measured ones. It leaves the lock files that a repository
// would hold, for OpenTofu (true) and for Terraform (false).
func (l *lab) warmUp(ctx context.Context, w *workload) (map[bool][]byte, error) {
	locks := map[bool][]byte{}
	for _, contender := range l.contenders {
		steps := []string{stepInit}
		switch {
		case contender == terragrunt, contender == tfwrap && w.cold:
			continue
		case contender == tfwrap:
			steps = untilPlan
		}
		var err error
		if _, locks[contender == tofu], err = l.play(ctx, w, contender, steps, locks[contender == tofu]); err != nil {
			return nil, err
		}
	}
	return locks, nil
}

// play runs steps in a fresh checkout, and returns their costs and the lock file that they leave.
func (l *lab) play(ctx context.Context, w *workload, contender string, steps []string, lock []byte) (round, []byte, error) {
	dir, err := l.checkout(w, lock)
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	costs := round{}
	for _, step := range steps {
		binary, env := l.binaries[contender], l.env.With("PWD", dir)
		if w.cold && contender == tfwrap {
			if env = env.With("TFWRAP_HOME", filepath.Join(dir, ".home")); step == stepInit {
				binary = l.binaries[terraform] // an init by tfwrap would take the hashing off the plan
			}
		}
		if costs[step], err = measure(ctx, binary, step, dir, env, w.weigh && step == stepPlan); err != nil {
			return nil, nil, err
		}
	}
	lock, err = os.ReadFile(filepath.Join(dir, lockfile.Name))
	return costs, lock, err
}

// checkout makes the directory of a new pull request, which changes something of its own.
func (l *lab) checkout(w *workload, lock []byte) (string, error) {
	dir, err := os.MkdirTemp(l.dir, "pull")
	if err != nil {
		return "", err
	}
	files := map[string]string{
		"main.tf":        strings.Replace(w.config, `"q-`, `"`+filepath.Base(dir)+"-", 1),
		"terragrunt.hcl": "",
	}
	if lock != nil {
		files[lockfile.Name] = string(lock)
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			return "", err
		}
	}
	return dir, nil
}

func measure(ctx context.Context, binary, step, dir string, env environ.Env, weigh bool) (c cost, err error) {
	plan := filepath.Join(dir, "tfplan")
	args := map[string][]string{
		stepInit: {"-input=false"}, stepPlan: {"-input=false", "-out=" + plan}, stepShow: {"-json", plan}, stepApply: {"-input=false", plan},
	}[step]
	var out bytes.Buffer
	cmd := exec.CommandContext(ctx, binary, append([]string{step, "-no-color"}, args...)...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, env, &out, &out
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }

	began := time.Now()
	if err := cmd.Start(); err != nil {
		return c, err
	}
	peak := func() (int64, error) { return 0, nil }
	if weigh {
		peak = watchMemory(cmd.Process.Pid)
	}
	runErr := cmd.Wait()
	c.elapsed, c.cpu = time.Since(began), cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()
	c.peakBytes, err = peak()
	if runErr != nil || !strings.Contains(out.String(), proof[step]) {
		return c, fmt.Errorf("%s did not do its work (%s):\n%s", cmd, cmd.ProcessState, &out)
	}
	return c, err
}
