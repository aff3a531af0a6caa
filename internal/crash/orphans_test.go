package crash

import (
	"slices"
	"testing"

	"github.com/tfwrap/tfwrap/internal/event"
	"github.com/tfwrap/tfwrap/internal/watch"
)

func TestAnExitCodeThatIsNotTerraformsOwnMeansThatNothingWasSaved(t *testing.T) {
	outcome := watch.Outcome{Resources: []watch.Resource{
		{Address: "t.a", Begun: event.Create, Done: event.Create}, {Address: "t.b", Begun: event.Create},
	}}
	for code, want := range map[int][]string{1: nil, 2: {"t.a", "t.b"}, 11: {"t.a", "t.b"}, 137: {"t.a", "t.b"}} {
		if got := orphans(t.Context(), Input{Outcome: outcome, Failed: true, Code: code, Cwd: t.TempDir()}); !slices.Equal(got, want) {
			t.Errorf("after exit code %d: %q, want %q", code, got, want)
		}
	}
}
