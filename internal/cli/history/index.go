package history

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tfwrap/tfwrap/internal/record/journal"
	"github.com/tfwrap/tfwrap/internal/record/report"
)

// Index answers questions about a whole journal, and reads each ended record only once.
type Index struct {
	journal *journal.Journal

	mu    sync.Mutex
	ended map[string]*Summary
}

// NewIndex returns an index that has read nothing yet.
func NewIndex(j *journal.Journal) *Index {
	return &Index{journal: j, ended: map[string]*Summary{}}
}

// Runs returns the runs that the journal holds now, newest first. The caller must not change them.
func (x *Index) Runs() ([]*Summary, error) {
	x.mu.Lock()
	defer x.mu.Unlock()
	ids, err := x.journal.IDs()
	if err != nil {
		return nil, err
	}
	runs := make([]*Summary, 0, len(ids))
	for _, id := range slices.Backward(ids) {
		if s := x.summary(id); s != nil {
			runs = append(runs, s)
		}
	}
	maps.DeleteFunc(x.ended, func(id string, _ *Summary) bool {
		_, kept := slices.BinarySearch(ids, id)
		return !kept
	})
	return runs, nil
}

func (x *Index) summary(id string) *Summary {
	if s, known := x.ended[id]; known {
		return s
	}
	if entry, ok := x.journal.Ended(id); ok {
		x.ended[id] = new(Summarise(entry))
		return x.ended[id]
	}
	if entry, ok := x.journal.Get(id); ok {
		return new(Summarise(entry))
	}
	return nil
}

// Filter chooses runs. A zero field chooses all.
type Filter struct {
	Status  journal.Status
	Command string
	Cause   report.Cause
	// Text has words that must each be in the ID, the project, the pull request or the headline.
	Text  string
	Since time.Time
}

// Apply returns the runs that pass the filter, in their order.
func (f Filter) Apply(runs []*Summary) []*Summary {
	words := strings.Fields(strings.ToLower(f.Text))
	return slices.DeleteFunc(slices.Clone(runs), func(s *Summary) bool {
		return f.Status != "" && s.Status != f.Status ||
			f.Command != "" && s.Command != f.Command ||
			f.Cause != "" && !slices.Contains(s.Causes, f.Cause) ||
			s.Started.Before(f.Since) ||
			len(words) > 0 && !s.mentions(words)
	})
}

func (s *Summary) mentions(words []string) bool {
	text := strings.ToLower(s.ID + " " + s.Project + " " + s.PullRequest + " " + s.Headline)
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}

// Tally is the number of runs that had a cause.
type Tally struct {
	Cause report.Cause
	Runs  int
}

// Commonest counts the runs of each cause, the commonest first.
func Commonest(runs []*Summary) []Tally {
	counts := map[report.Cause]int{}
	for _, run := range runs {
		for _, cause := range run.Causes {
			counts[cause]++
		}
	}
	var tallies []Tally
	for cause, n := range counts {
		tallies = append(tallies, Tally{cause, n})
	}
	slices.SortFunc(tallies, func(a, b Tally) int { return cmp.Or(b.Runs-a.Runs, cmp.Compare(a.Cause, b.Cause)) })
	return tallies
}
