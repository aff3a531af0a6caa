package soak

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/record/journal"
	"github.com/tfwrap/tfwrap/internal/sys/proc"
	"github.com/tfwrap/tfwrap/internal/test/faulty"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

const projects = 4

// The seed decides what is done to whom and after how long. Where that finds a run is up to the machine.
func TestSoak(t *testing.T) {
	if !isolated(t) {
		return
	}
	seed, seconds := testenv.Setting("TFWRAP_SOAK_SEED", 1), testenv.Setting("TFWRAP_SOAK_SECONDS", 0)
	t.Logf("seed %d", seed)
	s := soak{world: newWorld(t), random: rand.New(rand.NewPCG(uint64(seed), 0)), tally: map[string]int{}}
	s.applyAgain([]*run{{project: "first"}})
	names := slices.Sorted(maps.Keys(mishaps))
	for round, began := 0, time.Now(); !t.Failed() && (round < len(names) || time.Since(began) < time.Duration(seconds)*time.Second); round++ {
		// Each mishap has its turn, together with another.
		s.round(round, slices.Compact([]string{names[round%len(names)], names[s.random.IntN(len(names))]}))
	}
	if t.Logf("%d runs: %v", s.runs, s.tally); s.tally["state pushed"] == 0 {
		t.Error("no state had to be pushed")
	}
}

type soak struct {
	*world
	random *rand.Rand
	runs   int
	tally  map[string]int
	// span is how long a round of undisturbed applies took last.
	span time.Duration
}

func (s *soak) newRun(project, command string) *run {
	s.runs++
	return &run{number: s.runs, names: s.runs, project: project, command: command, victim: nobody}
}

func (s *soak) moment() time.Duration { return time.Duration(s.random.Float64() * float64(s.span)) }

func (s *soak) round(round int, befall []string) {
	var runs []*run
	var strikes sync.WaitGroup
	for i := range projects {
		// Half the projects are fresh checkouts.
		r := s.newRun(fmt.Sprintf("p%d-%d", i, (round+i)/2), []string{"plan", "apply", "apply"}[s.random.IntN(3)])
		r.victim = []string{nobody, aProvider, terraform, tfwrap, everything}[s.random.IntN(5)]
		r.after, r.refused, r.unsaved = s.moment(), s.random.IntN(8) == 0, s.random.IntN(5) == 0
		if round == 0 && i == 0 { // the shortest soak has one too
			r.command, r.victim, r.refused, r.unsaved = "apply", nobody, false, true
		}
		if r.command == "apply" && r.victim != nobody && s.random.IntN(2) == 0 {
			r.after, r.heldAt = 0, fmt.Sprint("Create ", r.names, "-", s.random.IntN(things))
			s.provider.Always(r.heldAt, faulty.Hang)
		}
		s.start(r)
		own := rand.New(rand.NewPCG(s.random.Uint64(), 0))
		strikes.Go(func() { r.strike(s.provider, own) })
		runs = append(runs, r)
	}
	time.Sleep(s.moment() / 2)
	var ends []func()
	for _, name := range befall {
		ends = append(ends, mishaps[name](s.world, rand.New(rand.NewPCG(s.random.Uint64(), 0))))
		s.tally[name]++
	}
	time.Sleep(s.moment())
	for _, end := range slices.Backward(ends) {
		end()
	}
	strikes.Wait()
	diskWasFull := slices.Contains(befall, diskFull)
	for _, r := range runs {
		if r.result = r.job.Wait(); r.struck {
			s.tally[r.victim+" killed"]++
		}
		s.restoreState(r)
		if r.saved = s.checkCreates(r); r.victim == terraform && !diskWasFull {
			s.checkOrphans(r)
		}
	}

	s.applyAgain(runs)
	s.checkNothingIsLeft()
	s.checkReports(runs, diskWasFull)
	s.checkSecret(runs)
	s.dismissAll(runs, diskWasFull)
	if s.T.Failed() {
		s.T.Logf("in round %d %q, with %v", round, befall, runs)
	}
	s.provider.Reset()
}

// created gives a thing's address and its name.
var created = regexp.MustCompile(`(faulty_thing\S+): Creation complete after \S+ \[id=(\S+)\]`)

func (s *soak) inState(r *run, name string) bool {
	return strings.Contains(s.backend.State(r.project), `"`+name+`"`)
}

// checkCreates wants no thing created twice, and each in state. It returns those that are.
func (s *soak) checkCreates(r *run) (saved []string) {
	for _, match := range created.FindAllStringSubmatch(r.result.Stdout, -1) {
		saved = append(saved, match[2])
	}
	for i := range things {
		name := fmt.Sprint(r.number, "-", i)
		switch count := s.provider.Count("Create " + name); {
		case count > 1 || count > 0 && r.command == "plan":
			s.T.Errorf("%v created %s %d times", r, name, count)
		case count == 1 && r.victim == tfwrap: // Terraform goes on, and saves all
			saved = append(saved, name)
		}
	}
	if r.struck && (r.victim == terraform || r.victim == everything) {
		return nil // it had no chance to write its state
	}
	for _, name := range saved {
		if !s.inState(r, name) {
			s.T.Errorf("%v lost %s from the state:\n%s", r, name, r.result.Stdout)
		}
	}
	return saved
}

// applyAgain applies each project again, which must work. After a refused write it asks for the
// same things, of which none may be created a second time.
func (s *soak) applyAgain(runs []*run) {
	began := time.Now()
	var next []*run
	for _, r := range runs {
		again := s.newRun(r.project, "apply")
		if r.unsaved {
			again.names = r.names
		}
		s.start(again)
		next = append(next, again)
	}
	for i, r := range next {
		if r.result = r.job.Wait(); r.result.Code != 0 {
			s.T.Errorf("%v failed:\n%s\nafter %v:\n%s", r, r.result.Stdout, runs[i], runs[i].result.Stdout)
		}
		s.checkCreates(r)
		for _, name := range runs[i].saved {
			if count := s.provider.Count("Create " + name); count != 1 {
				s.T.Errorf("%v and %v created %s %d times", runs[i], r, name, count)
			}
		}
	}
	s.span = time.Since(began)
}

// settles waits for the sidecar until nothing is amiss.
func (s *soak) settles(amiss func() []string) {
	for deadline := time.Now().Add(testenv.Patience); len(amiss()) > 0; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.T.Error(strings.Join(amiss(), "\n"))
			return
		}
	}
}

func (s *soak) checkNothingIsLeft() {
	s.settles(func() (left []string) {
		for _, pattern := range []string{s.Env.Get("TMPDIR") + "/tfwrap-*", s.Env.Get("TMPDIR") + "/plugin*", s.Home + "/journal/open/*.run"} {
			paths, _ := filepath.Glob(pattern)
			left = append(left, paths...)
		}
		processes, _ := filepath.Glob("/proc/[0-9]*")
		for _, path := range processes {
			pid, _ := strconv.Atoi(filepath.Base(path))
			if _, err := proc.Identify(pid); err == nil && !slices.Contains([]int{1, os.Getpid(), s.sidecar.ID.PID}, pid) {
				left = append(left, fmt.Sprintf("process %d is left: %s", pid, proc.Program(pid)))
			}
		}
		return left
	})
}

// checkReports wants each failed run in the journal and on its pull request. A full disk may leave
// room for neither, and the report is then in the run's own output.
func (s *soak) checkReports(runs []*run, diskWasFull bool) {
	j := journal.Open(config.Home(s.Home).Journal(), config.Home(s.Home).Recovery())
	s.settles(func() (missing []string) {
		recorded, completed := map[int]bool{}, map[int]bool{}
		ids, _ := j.IDs()
		for _, id := range ids[max(0, len(ids)-4*projects):] {
			entry, _ := j.Get(id)
			recorded[entry.Report.PullRequest.Number] = entry.Report.Failed && len(entry.Report.Findings) > 0
			completed[entry.Report.PullRequest.Number] = !entry.Report.Failed && len(entry.Report.Findings) > 0
		}
		for _, r := range runs {
			comments := s.hub.Comments(repo, r.number)
			switch {
			case r.result.Code == 0, recorded[r.number] && len(comments) == 1:
			case completed[r.number] && strings.Contains(r.result.Stdout, "Apply complete!") && !strings.Contains(fmt.Sprint(comments), "project failed"):
				// Terraform finished without tfwrap, and the report says so.
			case diskWasFull && (recorded[r.number] || strings.Contains(r.result.Stdout, "tfwrap: ")):
			default:
				missing = append(missing, fmt.Sprintf("%v: recorded %t, %d comments:\n%s", r, recorded[r.number], len(comments), r.result.Stdout))
			}
		}
		return missing
	})
}
