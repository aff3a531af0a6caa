package pages

import (
	"net/http"
	"slices"
	"strings"

	"github.com/tfwrap/tfwrap/internal/cli/history"
	"github.com/tfwrap/tfwrap/internal/record/journal"
)

type runPage struct {
	frame
	journal.Entry
	Items    history.RunItems
	Cards    []itemCard
	Facts    []history.Fact
	Lists    []addressList
	Timeline timeline
}

// addressList is the resources that share a fate.
type addressList struct {
	Title     string
	Addresses []string
	// Urgent lists start unfolded.
	Urgent bool
}

func (s *site) run(w http.ResponseWriter, r *http.Request) {
	entry, ok := s.journal.Get(r.PathValue("id"))
	if !ok {
		render(s, w, http.StatusNotFound, "problem.html", problem{frame{"No such run", "../"},
			"The journal has no run with this ID. Old runs are removed to keep it within its budget."})
		return
	}
	summary := history.Summarise(entry)
	title := strings.TrimSpace(summary.Command + " " + summary.Project)
	if title == "" {
		title = "Run"
	}
	items := history.ItemsOf(entry.Report, s.openItems)
	render(s, w, http.StatusOK, "run.html", runPage{
		frame: frame{title, "../"}, Entry: entry, Facts: history.Facts(entry), Lists: addressLists(entry, items.MaybeOrphaned),
		Items: items, Cards: cards(items.Open, "../", true),
		Timeline: newTimeline(entry.Report.Timeline, summary),
	})
}

func addressLists(entry journal.Entry, orphans []string) []addressList {
	lists := []addressList{
		{"May exist although not in state", orphans, true},
		{"In flight when last recorded", entry.Progress.InFlight, true},
	}
	if apply := entry.Report.Apply; apply != nil {
		lists = append(lists, addressList{"Failed", apply.Failed, true},
			addressList{"Completed", apply.Completed, false}, addressList{"Never started", apply.NotStarted, false})
	}
	return slices.DeleteFunc(lists, func(list addressList) bool { return len(list.Addresses) == 0 })
}
