package comment

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/tfwrap/tfwrap/internal/record/report"
)

const (
	// maxBody is in bytes, and so within GitHub's 65,536 characters however it counts them.
	maxBody = 65000
	// longestName bounds a name, an address or a path, and longestLine a line of evidence or of a fix.
	longestName, longestLine = 200, 1000
)

// detail is how much of a section is kept: counts of findings and addresses, and bytes of text.
type detail struct {
	findings, addresses           int
	summary, fix, evidence, stack int
}

var (
	fullDetail = detail{findings: 10, addresses: 10, summary: 600, fix: 3000, evidence: 4000, stack: 4000}
	// details go from the most to the least. What goes last is what a reader needs first.
	details = []detail{
		fullDetail,
		{findings: 5, addresses: 10, summary: 600, fix: 3000, evidence: 1500, stack: 1000},
		{findings: 3, addresses: 5, summary: 400, fix: 1500, evidence: 600},
		{findings: 1, addresses: 3, summary: 300, fix: 800, evidence: 300},
		{findings: 1, addresses: 1, summary: 200, fix: 400, evidence: 300},
		{findings: 1, addresses: 1, summary: 200, fix: 400},
		{findings: 1, summary: 100},
		{findings: 1},
	}
)

// Body returns the text to post, within GitHub's limit. The sections lose detail, and then the items
// do. Only then are projects dropped, and open items last of all.
func (c Comment) Body() string {
	c = c.shown()
	for _, d := range details {
		for i, s := range c.Sections {
			c.Sections[i] = s.within(d)
		}
		if body := c.body(); len(body) <= maxBody {
			return body
		}
	}
	// Items lose detail only if they are too long by themselves, never to make room for a section.
	for _, d := range details {
		for i, item := range c.Items {
			c.Items[i] = item.within(d)
		}
		if len(Comment{Items: c.OpenItems()}.body()) <= maxBody*3/4 {
			break
		}
	}
	if body := c.body(); len(body) <= maxBody {
		return body
	}
	items, projects := c.OpenItems(), c.projects()
	slices.SortFunc(projects, func(a, b project) int {
		return cmp.Or(cmp.Compare(a.rank, b.rank), compareRuns(b.latest(), a.latest()))
	})
	first := func(n int) string {
		kept := Comment{Items: slices.Clone(items[:min(n, len(items))]), Commits: c.Commits, Overflowed: true}
		for _, p := range projects[:max(0, n-len(items))] {
			kept.Sections, kept.Items = append(kept.Sections, p.sections...), append(kept.Items, p.closed...)
		}
		return Comment{}.Merge(kept).body()
	}
	// Compression makes length not quite monotonic, but Search only ever settles next to an n that fits.
	return first(sort.Search(len(items)+len(projects), func(n int) bool { return len(first(n+1)) > maxBody }))
}

// within returns the item cut down to a level of detail, its text free of control characters.
func (i Item) within(d detail) Item {
	for _, name := range []*string{&i.ID, (*string)(&i.Kind), &i.Run, &i.Pull.Repo} {
		*name = shortName(*name)
	}
	i.Pull.Commit, i.Pull.Host = "", ""
	i.Projects = slices.Clone(i.Projects)
	for n, p := range i.Projects {
		i.Projects[n] = shortProject(p)
	}
	i.Resources.Names = firstNames(i.Resources.Names, d.addresses)
	i.Summary, i.Fix = clip(oneLine(i.Summary), d.summary), clipLines(i.Fix, d.fix)
	if !i.Open() {
		i.Summary, i.Fix, i.Resources = "", "", addresses{}
		i.Resolution = cmp.Or(clip(oneLine(i.Resolution), d.summary), "closed")
	}
	return i
}

func shortProject(p report.Project) report.Project {
	return report.Project{Name: shortName(p.Name), Dir: shortName(p.Dir), Workspace: shortName(p.Workspace)}
}

// within returns the section cut down to a level of detail, its text free of control characters.
func (s Section) within(d detail) Section {
	s.Project, s.Command, s.Commit = shortProject(s.Project), shortName(s.Command), shortName(s.Commit)
	for _, list := range []*addresses{&s.Completed, &s.Broken, &s.NotStarted, &s.Orphans} {
		list.Names = firstNames(list.Names, d.addresses)
	}
	s.Versions = firstNames(s.Versions, d.addresses)
	all, room := s.Findings, d.findings
	s.Findings = nil
	for n, f := range all {
		// A finding about an item is not shown, so it must not take the place of one that is.
		if f.Item == "" {
			room--
		}
		if room < 0 || n >= 2*fullDetail.findings {
			s.More++
			continue
		}
		kept := report.Finding{
			Cause: f.Cause, Severity: f.Severity, Item: shortName(f.Item), Resources: firstNames(f.Resources, d.addresses),
			Summary: clip(oneLine(f.Summary), d.summary), Fix: clipLines(f.Fix, d.fix), Stack: clipLines(f.Stack, d.stack),
		}
		if evidence := clipLines(strings.Join(f.Evidence, "\n"), d.evidence); evidence != "" {
			kept.Evidence = []string{evidence}
		}
		s.Findings = append(s.Findings, kept)
	}
	return s
}

func firstNames(names []string, n int) []string {
	var kept []string
	for _, name := range names[:min(len(names), n)] {
		kept = append(kept, shortName(name))
	}
	return kept
}

// shortName cuts the middle out of a long name, since paths and addresses differ at their ends.
func shortName(name string) string {
	if name = oneLine(name); len(name) <= longestName {
		return name
	}
	return clip(name, longestName/2) + strings.ToValidUTF8(name[len(name)-longestName/2:], "")
}

const ellipsis = "…"

// clip returns at most limit bytes of text, and marks a cut.
func clip(text string, limit int) string {
	switch {
	case len(text) <= limit:
		return text
	case limit < len(ellipsis):
		return ""
	default:
		return strings.ToValidUTF8(text[:limit-len(ellipsis)], "") + ellipsis
	}
}

// clipLines is clip for text in which one long line must not crowd out the rest.
func clipLines(text string, limit int) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if kept.Len() > limit {
			break
		}
		kept.WriteString(clip(strings.TrimRight(report.Printable(line), " \t\n"), longestLine) + "\n")
	}
	return clip(strings.Trim(kept.String(), "\n"), limit)
}
