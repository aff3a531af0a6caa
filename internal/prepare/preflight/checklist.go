package preflight

import (
	"fmt"
	"slices"

	"github.com/tfwrap/tfwrap/internal/record/report"
)

// Item is one thing that was checked, or could not be.
type Item struct {
	Subject string
	// Detail says what was seen, or why the check was skipped.
	Detail  string
	Skipped bool
	// Finding is nil unless the check failed.
	Finding *report.Finding
}

// Checklist holds items in the order in which they were checked.
type Checklist []Item

// Pass records a check that found nothing wrong.
func (l *Checklist) Pass(subject, detail string) {
	*l = append(*l, Item{Subject: subject, Detail: detail})
}

// Skip records a check that could not be made.
func (l *Checklist) Skip(subject, why string) {
	*l = append(*l, Item{Subject: subject, Detail: why, Skipped: true})
}

// Fail records a finding.
func (l *Checklist) Fail(subject string, finding report.Finding) {
	*l = append(*l, Item{Subject: subject, Detail: finding.Summary, Finding: &finding})
}

// Findings returns the findings, the gravest first. Those with one summary are merged.
func (l Checklist) Findings() []report.Finding {
	const mostEvidence = 10
	var findings []report.Finding
	index := map[string]int{}
	for _, severity := range []report.Severity{report.Error, report.Warning, report.Info} {
		for _, item := range l {
			if item.Finding == nil || item.Finding.Severity != severity {
				continue
			}
			i, seen := index[item.Finding.Summary]
			if !seen {
				i, index[item.Finding.Summary] = len(findings), len(findings)
				findings = append(findings, *item.Finding)
				findings[i].Evidence, findings[i].Resources = nil, nil
			}
			findings[i].Evidence = append(findings[i].Evidence, item.Finding.Evidence...)
			findings[i].Resources = append(findings[i].Resources, item.Finding.Resources...)
		}
	}
	for i, f := range findings {
		findings[i].Evidence, findings[i].Resources = distinct(f.Evidence), distinct(f.Resources)
		if more := len(findings[i].Evidence) - mostEvidence; more > 0 {
			findings[i].Evidence = append(findings[i].Evidence[:mostEvidence], fmt.Sprintf("and %d more", more))
		}
	}
	return findings
}

func distinct(texts []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(texts, func(text string) bool {
		repeated := seen[text]
		seen[text] = true
		return repeated
	})
}
