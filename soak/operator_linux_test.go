package soak

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

// recoverIn runs `tfwrap recover` in a project's directory, or with "." outside all of them.
func (s *soak) recoverIn(dir string, args ...string) testenv.Result {
	cmd := s.Command(testenv.Tfwrap(s.T), append([]string{"recover"}, args...)...)
	cmd.Dir = s.Path(dir)
	return testenv.Run(s.T, cmd).Want(0)
}

func (s *soak) openItems() []report.OpenItem {
	var listing struct{ Items []report.OpenItem }
	testenv.Must(s.T, json.Unmarshal([]byte(s.recoverIn(".", "--json").Stdout), &listing))
	return listing.Items
}

// restoreState does what an operator would after a run could not save its state: applies once more,
// is refused, and pushes the copy. Terraform's own copy is gone by then, as with a replaced clone.
func (s *soak) restoreState(r *run) {
	s.backend.RefuseWrites(r.project, false)
	errored := s.Path(r.project + "/errored.tfstate")
	if state, err := os.ReadFile(errored); err != nil {
		return
	} else if !json.Valid(state) { // Terraform was killed as it wrote
		testenv.Must(s.T, os.Remove(errored))
		return
	}
	again := s.newRun(r.project, "apply")
	again.names = r.names
	s.start(again)
	if again.result = again.job.Wait(); again.result.Code == 0 || !strings.Contains(again.result.Stdout, "[state-not-saved]") {
		s.T.Errorf("%v was not refused:\n%s\nafter %v:\n%s", again, again.result.Stdout, r, r.result.Stdout)
		return
	}
	testenv.Must(s.T, os.Remove(errored))
	s.checkSecret([]*run{r, again})
	s.recoverIn(r.project, "push")
	s.tally["state pushed"]++
}

// checkOrphans wants each thing that a killed Terraform created, and did not save, among the possible orphans.
func (s *soak) checkOrphans(r *run) {
	for _, match := range created.FindAllStringSubmatch(r.result.Stdout, -1) {
		listed := func(item report.OpenItem) bool {
			return item.Kind == report.PossibleOrphans && item.PullRequest.Number == r.number && slices.Contains(item.Resources, match[1])
		}
		if !s.inState(r, match[2]) && !slices.ContainsFunc(s.openItems(), listed) {
			s.T.Errorf("%v left %s, which is neither in state nor an open item:\n%s", r, match[1], r.result.Stdout)
		}
	}
}

// dismissAll closes what is left once each project has been applied again, and wants every comment to follow.
func (s *soak) dismissAll(runs []*run, diskWasFull bool) {
	for _, item := range s.openItems() {
		if item.Kind == report.UnsavedState {
			s.T.Errorf("an apply passed beside %+v", item)
		}
		s.recoverIn(".", "dismiss", item.ID)
		s.tally[string(item.Kind)+" dismissed"]++
	}
	if diskWasFull { // a comment then has orphans of which there was no room for a record
		return
	}
	s.settles(func() (open []string) {
		for number := runs[0].number; number <= s.runs; number++ {
			if comments := fmt.Sprint(s.hub.Comments(repo, number)); strings.Contains(comments, "open item") {
				open = append(open, fmt.Sprintf("nothing is open, but pull request %d has %s", number, comments))
			}
		}
		return open
	})
}

// checkSecret looks everywhere but in the rescued states, which hold it as the backend would.
func (s *soak) checkSecret(runs []*run) {
	stored := testenv.ReadTree(s.T, s.Home) + testenv.ReadTree(s.T, s.Path("../reports")) + s.sidecar.Get("/open")
	rescued, _ := filepath.Glob(filepath.Join(s.Home, "recovery", "open", "*", "state"))
	for _, path := range rescued {
		stored = strings.Replace(stored, path+":\n"+testenv.ReadFile(s.T, path), "", 1)
	}
	for _, r := range runs {
		stored += fmt.Sprint(s.hub.Comments(repo, r.number))
	}
	if excerpt := testenv.Excerpt(stored, secret); excerpt != "" {
		s.T.Errorf("the secret was stored: %s", excerpt)
	}
}
