package comment

import (
	"cmp"
	"slices"

	"github.com/tfwrap/tfwrap/internal/record/report"
)

// rank orders what the comment says by how much it needs a reader.
type rank int

const (
	failed rank = iota
	warned
	outdated
	resolved
	// onlyItems is a project that has nothing to show but an open item. It comes last, since the item stays without it.
	onlyItems
)

// project is the conclusion drawn from one project's sections and items.
type project struct {
	// sections are oldest first.
	sections []Section
	// problems are the sections that still stand.
	problems []problem
	// closed are the items that the comment has shown for the project, and that are closed.
	closed []Item
	// was is the cause that ended last.
	was  report.Cause
	rank rank
}

// problem is a section with the findings that no item stands for.
type problem struct {
	Section
	rank rank
	// passedSince is a later run that passed, but proves too little.
	passedSince *Section
	// laterCommit is a commit on which the project has not run.
	laterCommit string
}

func (p project) latest() Section { return p.sections[len(p.sections)-1] }

// projects returns those of which there is something to say.
func (c Comment) projects() []project {
	var projects []project
	for from, to := 0, 0; from < len(c.Sections); from = to {
		_, to = c.span(c.Sections[from])
		if p := c.conclude(c.Sections[from:to]); p.rank != resolved || p.was != "" || len(p.closed) > 0 {
			projects = append(projects, p)
		}
	}
	return projects
}

func (c Comment) conclude(sections []Section) project {
	p := project{sections: sections, rank: resolved}
	for _, item := range c.Items {
		switch {
		case !item.affects(p.latest().Project):
		case item.Open():
			p.rank = onlyItems
		case item.WasOpen:
			p.closed = append(p.closed, item)
		}
	}
	for i, s := range sections {
		p.was = cmp.Or(s.cause(), s.Was, p.was)
		if !s.Open() || c.disproved(s, sections[i+1:]) {
			continue
		}
		if s.Findings = c.ownFindings(s); report.HasProblem(s.Findings) {
			p.problems = append(p.problems, c.problemOf(s, p.latest()))
			p.rank = min(p.rank, p.problems[len(p.problems)-1].rank)
		}
	}
	return p
}

func (c Comment) problemOf(s, latest Section) problem {
	p := problem{Section: s, rank: warned, laterCommit: c.commitAfter(latest)}
	switch {
	case p.laterCommit != "":
		p.rank = outdated
	case s.Failed:
		p.rank = failed
	}
	// Where a state is unsaved, the one instruction is to push it, so nothing may call for an apply.
	unsaved := func(item Item) bool {
		return item.Open() && item.Kind == report.UnsavedState && item.affects(s.Project)
	}
	if !latest.Failed && compareRuns(latest, s) > 0 && !s.unsaved() && !slices.ContainsFunc(c.Items, unsaved) {
		p.passedSince = &latest
	}
	return p
}

// disproved reports whether a section has ended, although no later run has tried as much.
func (c Comment) disproved(s Section, later []Section) bool {
	planned := slices.ContainsFunc(later, func(l Section) bool { return l.scope() >= scopePlan })
	if !s.Failed {
		return planned // a plan would repeat an apply's warnings
	}
	// Any plan closes a lock's item, which says nothing of the apply.
	left := slices.DeleteFunc(slices.Clone(c.Items), func(item Item) bool { return item.Run != s.Run || item.Kind == report.DeadLock })
	if len(left) == 0 || slices.ContainsFunc(left, Item.Open) {
		return false
	}
	// All that the apply left has been dealt with. If it only failed to save its state, that is its end.
	onlyUnsaved := s.Broken.Total+s.NotStarted.Total == 0 && s.unsaved()
	return onlyUnsaved || slices.ContainsFunc(later, func(l Section) bool { return l.scope() >= scopePlan && !l.Failed })
}

// ownFindings leaves out the findings that are about an item: the item says the same, and knows when it ends.
func (c Comment) ownFindings(s Section) []report.Finding {
	return slices.DeleteFunc(slices.Clone(s.Findings), func(f report.Finding) bool {
		_, found := c.item(f.Item)
		return f.Item != "" && found
	})
}
