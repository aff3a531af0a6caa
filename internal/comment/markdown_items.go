package comment

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tfwrap/tfwrap/internal/report"
)

// label names an item as the run's own output does.
func (i Item) label() string {
	if i.Kind == report.UnsavedState {
		return code(string(report.StateNotSaved))
	}
	return code(string(i.Kind))
}

// item writes an open item, with the runs that it has stopped or warned.
func (p *page) item(item Item, sections []Section) {
	heading := "### 🚧 " + item.label()
	if item.Summary != "" {
		heading = "### 🚧 " + prose(item.Summary) + " · " + item.label()
	}
	p.add(heading)
	var evidence page
	for _, project := range item.Projects {
		title := name(project)
		for _, s := range sections {
			if s.Project != project || !item.explains(s) {
				continue
			}
			title = s.title()
			for _, f := range s.Findings {
				if f.Item == item.ID && s.Run == item.Run && len(f.Evidence) > 0 {
					evidence.add(fence(strings.Join(f.Evidence, "\n")))
				}
			}
		}
		p.add(title)
	}
	switch {
	case item.Resources.Total == 0:
	case item.Kind == report.PossibleOrphans:
		p.add("> **Check before the next apply:** " + item.Resources.String() + " may exist although not in state.")
	default:
		p.add("Resources: " + item.Resources.String())
	}
	p.fix(item.Fix)
	if len(evidence) > 0 {
		p.add(slices.Concat(page{"<details><summary>Evidence</summary>"}, evidence, page{"</details>"})...)
	}
	p.add("<sub>" + item.footer() + "</sub>")
}

func (i Item) footer() string {
	text := "Open since " + i.Opened.Format("2 Jan 2006")
	if i.Run != "" {
		text += " · left by run " + code(i.Run)
	}
	if i.Pull.Number != 0 {
		text += " of " + code(fmt.Sprintf("%s#%d", i.Pull.Repo, i.Pull.Number))
	}
	if i.Unrecorded {
		return text + " · ends when an apply passes"
	}
	return text + " · item " + code(i.ID) + " of `tfwrap recover`"
}

// resolved writes a line for each project, and under it what closed its items.
func (p *page) resolved(projects []project) {
	var lines []string
	for _, project := range projects {
		line := "- " + project.latest().title()
		if project.latest().Failed { // it was closed by hand, and no run has followed
			line = "- " + name(project.latest().Project)
		}
		was := code(string(project.was))
		if project.was != "" && !slices.ContainsFunc(project.closed, func(item Item) bool { return item.label() == was }) {
			line += " · was " + was
		}
		for _, item := range project.closed {
			line += "\n  - was " + item.label() + " · " + prose(item.Resolution)
		}
		lines = append(lines, line)
	}
	if len(lines) > 0 {
		p.add("### "+resolved.icon()+" Resolved", strings.Join(lines, "\n"))
	}
}
