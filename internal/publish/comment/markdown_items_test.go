package comment

import (
	"testing"
	"time"

	"github.com/tfwrap/tfwrap/internal/record/report"
)

func TestAFoundStateIsNotSaidToBeOfThePullRequestThatFoundIt(t *testing.T) {
	found := Item{ID: "a", Opened: time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC), Pull: report.PullRequest{Repo: "acme/infra", Number: 7}}
	if got, want := found.footer(), "Open since 1 Mar 2026 · item `a` of `tfwrap recover`"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
