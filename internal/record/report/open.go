package report

import (
	"slices"
	"time"
)

// OpenKind is what an apply left unfinished.
type OpenKind string

// The kinds of open item.
const (
	UnsavedState    OpenKind = "unsaved-state"
	PossibleOrphans OpenKind = "possible-orphans"
	HalfApplied     OpenKind = "half-applied"
	DeadLock        OpenKind = "dead-lock"
)

// OpenKinds lists every kind, the most urgent first.
func OpenKinds() []OpenKind { return []OpenKind{UnsavedState, PossibleOrphans, DeadLock, HalfApplied} }

// OpenItem is something that an apply left unfinished. It stays until evidence or a person closes it,
// whatever other runs do. It holds nothing of a state's content.
type OpenItem struct {
	ID   string   `json:"id"`
	Kind OpenKind `json:"kind"`
	// Run is the run that left it, and Project and PullRequest are that run's.
	Run         string      `json:"run"`
	Project     Project     `json:"project"`
	PullRequest PullRequest `json:"pull_request,omitzero"`
	// Opened is when it was left. Of two copies of an item, that with the later Updated is right.
	Opened  time.Time `json:"opened"`
	Updated time.Time `json:"updated"`
	// Summary and Fix are as in a Finding.
	Summary   string       `json:"summary"`
	Fix       string       `json:"fix"`
	Resources List[string] `json:"resources"`
	// Resolution says what closed the item. It is "" while the item is open.
	Resolution string `json:"resolution,omitempty"`
}

// Latest returns each item once, as it was last updated: among the open ones, or among the closed.
func Latest(open, closed []OpenItem) (stillOpen, nowClosed []OpenItem) {
	var all []OpenItem
	for _, it := range slices.Concat(open, closed) {
		if i := slices.IndexFunc(all, func(seen OpenItem) bool { return seen.ID == it.ID }); i < 0 {
			all = append(all, it)
		} else if !it.Updated.Before(all[i].Updated) {
			all[i] = it
		}
	}
	for _, it := range all {
		if it.Resolution == "" {
			stillOpen = append(stillOpen, it)
		} else {
			nowClosed = append(nowClosed, it)
		}
	}
	return stillOpen, nowClosed
}

// OneWayForward leaves the findings of a run that could not save its state with a single instruction.
// The others still say why, but their advice ends in running again, which would create things twice.
func OneWayForward(findings []Finding) []Finding {
	unsaved := slices.ContainsFunc(findings, func(f Finding) bool {
		return f.Cause == StateNotSaved && f.Severity == Error && f.Rule != "state-digest"
	})
	for i := range findings {
		if unsaved && findings[i].Cause != StateNotSaved {
			findings[i].Fix = ""
		}
	}
	return findings
}
