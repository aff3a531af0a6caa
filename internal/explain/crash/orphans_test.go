package crash

import (
	"slices"
	"testing"

	"github.com/tfwrap/tfwrap/internal/record/outcome"
	"github.com/tfwrap/tfwrap/internal/terraform"
)

func TestAnExitCodeThatIsNotTerraformsOwnMeansThatNothingWasSaved(t *testing.T) {
	seen := outcome.Outcome{Resources: []outcome.Resource{
		{Address: "t.a", Begun: terraform.Create, Done: terraform.Create}, {Address: "t.b", Begun: terraform.Create},
	}}
	for code, want := range map[int][]string{1: nil, 2: {"t.a", "t.b"}, 11: {"t.a", "t.b"}, 137: {"t.a", "t.b"}} {
		if got := orphans(t.Context(), Input{Attempt: outcome.Attempt{Outcome: seen, Failed: true, Code: code}, Cwd: t.TempDir()}); !slices.Equal(got, want) {
			t.Errorf("after exit code %d: %q, want %q", code, got, want)
		}
	}
}
