package comment

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tfwrap/tfwrap/internal/record/report"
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
	var titles, evidence page
	for _, project := range item.Projects {
		title := name(project)
		for _, s := range sections {
			for _, f := range s.Findings {
				if s.Project != project || f.Item != item.ID {
					continue
				}
				// Only a run that has met a lock knows its ID, and so the command that releases it.
				if title = s.title(); item.Kind == report.DeadLock {
					item.Fix = cmp.Or(f.Fix, item.Fix)
				}
				if s.Run == item.Run && len(f.Evidence) > 0 {
					evidence.add(fence(strings.Join(f.Evidence, "\n")))
				}
			}
		}
		titles.add(title)
	}
	if item.Summary == "" {
		p.add("### 🚧 " + item.label())
	} else {
		p.add("### 🚧 " + prose(item.Summary) + " · " + item.label())
	}
	p.add(titles...)
	switch list := item.Resources; {
	case list.Total == 0, list.Total == 1 && len(list.Names) == 1 && strings.HasPrefix(item.Summary, list.Names[0]+" "):
	case item.Unrecorded:
		p.add("> " + list.String() + " may exist although not in state.")
	default:
		p.add("Resources: " + list.String())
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
	if i.Run != "" && i.Pull.Number != 0 {
		text += " of " + code(fmt.Sprintf("%s#%d", i.Pull.Repo, i.Pull.Number))
	}
	if i.Unrecorded {
		return text + " · ends when an apply passes, or with " + code("TFWRAP_PR=OWNER/REPO#NUMBER tfwrap recover dismiss "+i.ID)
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
		if project.was != "" {
			line += " · was " + code(string(project.was))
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
