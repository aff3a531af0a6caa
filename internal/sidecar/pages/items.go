package pages

import (
	"net/http"

	"github.com/tfwrap/tfwrap/internal/cli/history"
	"github.com/tfwrap/tfwrap/internal/record/report"
)

// itemsOnList keeps a backlog of open items from pushing the runs far down their page.
const itemsOnList = 5

// itemCard is an open item on a page.
type itemCard struct {
	report.OpenItem
	Place, Root string
	Unfolded    bool
}

type itemsPage struct {
	frame
	Items []itemCard
}

func (s *site) items(w http.ResponseWriter, _ *http.Request) {
	items, err := s.openItems()
	if err != nil {
		render(s, w, http.StatusInternalServerError, "problem.html", problem{frame{"The open items cannot be read", "./"}, err.Error()})
		return
	}
	render(s, w, http.StatusOK, "items.html", itemsPage{frame{"Open items", "./"}, cards(items, "./", true)})
}

func cards(items []report.OpenItem, root string, unfolded bool) []itemCard {
	var all []itemCard
	for _, item := range items {
		all = append(all, itemCard{item, history.ItemPlace(item), root, unfolded})
	}
	return all
}
