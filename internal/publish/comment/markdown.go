package comment

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
)

func (r rank) icon() string { return [...]string{"❌", "⚠️", "💤", "✅"}[r] }

// page is Markdown as a list of blocks.
type page []string

func (p *page) add(blocks ...string) { *p = append(*p, blocks...) }

// Markdown returns what a reader sees: open items, failures, warnings, what is outdated, and what has been resolved.
func (c Comment) Markdown() string {
	projects, items := c.projects(), c.OpenItems()
	p := page{"**tfwrap** · " + tally(len(items), projects)}
	for _, item := range items {
		p.item(item, c.Sections)
	}
	for _, group := range groups(projects) {
		p.group(group)
	}
	p.resolved(slices.DeleteFunc(projects, func(p project) bool { return p.rank != resolved }))
	if c.Overflowed {
		p.add("More projects had findings than fit in a comment. See the output of each, and `tfwrap recover`.")
	}
	return strings.Join(p, "\n\n") + "\n"
}

// groups gathers the problems that have the same rank and the same first cause.
func groups(projects []project) [][]problem {
	var groups [][]problem
	for _, project := range projects {
		for _, s := range project.problems {
			i := slices.IndexFunc(groups, func(g []problem) bool {
				return g[0].rank == s.rank && g[0].Findings[0].Cause == s.Findings[0].Cause
			})
			if i < 0 {
				i, groups = len(groups), append(groups, nil)
			}
			groups[i] = append(groups[i], s)
		}
	}
	slices.SortStableFunc(groups, func(a, b []problem) int { return cmp.Compare(a[0].rank, b[0].rank) })
	return groups
}

func tally(openItems int, projects []project) string {
	var counts [onlyItems + 1]int
	for _, p := range projects {
		counts[p.rank]++
	}
	var parts []string
	if openItems > 0 {
		parts = append(parts, count(openItems, "open item"))
	}
	for r, state := range [...]string{"failed", "with warnings", "outdated", "resolved"} {
		if counts[r] > 0 {
			parts = append(parts, count(counts[r], "project")+" "+state)
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "nothing to report")
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// group says once what its projects share, and then what is each one's own.
func (p *page) group(sections []problem) {
	lead := sections[0].Findings[0]
	oneSummary := !slices.ContainsFunc(sections, func(s problem) bool { return s.Findings[0].Summary != lead.Summary })
	oneFix := !slices.ContainsFunc(sections, func(s problem) bool { return s.Findings[0].Fix != lead.Fix })
	heading := "### " + sections[0].rank.icon() + " "
	if sections[0].rank == outdated {
		heading += "Outdated: "
	}
	if oneSummary && lead.Summary != "" {
		p.add(heading + headline(lead))
	} else {
		p.add(heading + code(string(lead.Cause)) + " in " + count(len(slices.CompactFunc(slices.Clone(sections), sameProject)), "project"))
	}
	if oneFix {
		p.fix(lead.Fix)
	}
	for _, s := range sections {
		p.add(s.title())
		if own := s.Findings[0]; !oneSummary && own.Summary != "" {
			p.add(prose(own.Summary))
		}
		if !oneFix {
			p.fix(s.Findings[0].Fix)
		}
		p.rest(s)
	}
}

func sameProject(a, b problem) bool { return a.Project == b.Project }

func headline(f report.Finding) string {
	return prose(f.Summary) + " · " + code(string(f.Cause))
}

func name(p report.Project) string {
	parts := []string{"**" + code(cmp.Or(p.Name, p.Dir, ".")) + "**"}
	if p.Name != "" && p.Name != p.Dir {
		parts = append(parts, "dir "+code(p.Dir))
	}
	if p.Workspace != "" {
		parts = append(parts, "workspace "+code(p.Workspace))
	}
	return strings.Join(parts, " · ")
}

// title names the project, and what was run on which commit.
func (s Section) title() string { return name(s.Project) + " · " + s.outcome() }

func (s Section) outcome() string {
	outcome := prose(cmp.Or(s.Command, "run")) + " passed"
	switch {
	case s.Failed:
		outcome = prose(cmp.Or(s.Command, "run")) + " failed"
	case s.scope() == scopePart && args.Of(s.Command).Has(args.Plans):
		outcome = "partial " + outcome
	}
	if s.Commit != "" {
		outcome += " at " + prose(s.Commit) // GitHub shortens it and links it
	}
	return outcome
}

// fix writes each line as a paragraph, and each run of indented lines as code.
func (p *page) fix(text string) {
	label := "**To fix:**"
	for _, passage := range report.Passages(text) {
		if passage.Code {
			if label != "" {
				p.add(label)
			}
			p.add(fence(strings.Trim(passage.Text, "\n")))
			label = ""
			continue
		}
		for line := range strings.FieldsFuncSeq(passage.Text, func(r rune) bool { return r == '\n' }) {
			p.add(strings.TrimLeftFunc(label+" "+prose(line), unicode.IsSpace))
			label = ""
		}
	}
}

// rest writes what follows a section's first cause and fix.
func (p *page) rest(s problem) {
	if s.passedSince != nil {
		proof := "a plan of the whole project"
		if s.Failed && s.scope() == scopeApply {
			proof = "an apply of the whole project"
		}
		p.add("> Since then: " + s.passedSince.outcome() + ". Only " + proof + " can show that this is fixed.")
	}
	if s.laterCommit != "" {
		p.add("> The pull request has moved on to " + prose(s.laterCommit) + ", on which this project has not run.")
	}
	for _, f := range s.Findings[1:] {
		label := map[report.Severity]string{report.Warning: "Warning", report.Info: "Note"}[f.Severity]
		p.add("**" + cmp.Or(label, "Also") + ":** " + headline(f))
		p.fix(f.Fix)
	}
	if s.More > 0 {
		p.add("The run's output has " + count(s.More, "more finding") + ".")
	}
	if folded := s.evidence(); len(folded) > 0 {
		p.add("<details><summary>Evidence</summary>")
		p.add(folded...)
		p.add("<sub>"+prose(strings.Join(append(slices.Clone(s.Versions), "run "+s.Run), " · "))+"</sub>", "</details>")
	}
}

func (s Section) evidence() page {
	var p page
	for _, f := range s.Findings {
		if len(f.Evidence) > 0 {
			p.add(fence(strings.Join(f.Evidence, "\n")))
		}
		if len(f.Resources) > 0 {
			p.add("Resources: " + listOf(f.Resources).String())
		}
		if f.Stack != "" {
			p.add("Stack:", fence(f.Stack))
		}
	}
	var progress []string
	for i, list := range []addresses{s.Completed, s.Broken, s.NotStarted} {
		if len(list.Names) > 0 {
			progress = append(progress, "- "+[...]string{"Completed", "Failed", "Never started"}[i]+": "+list.String())
		}
	}
	if len(progress) > 0 {
		p.add(strings.Join(progress, "\n"))
	}
	return p
}

func (a addresses) String() string {
	if len(a.Names) == 0 {
		return count(a.Total, "resource")
	}
	var names []string
	for _, name := range a.Names {
		names = append(names, code(name))
	}
	return report.Abridge(names, a.Total)
}
