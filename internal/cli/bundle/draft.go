package bundle

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/terraform"
)

// draft is a bug report for the makers of the program at fault, or nil if no program is.
func draft(r report.Report) []byte {
	i := slices.IndexFunc(r.Findings, func(f report.Finding) bool {
		faults := []report.Cause{report.ProviderPanic, report.ProviderBug, report.CoreCrash}
		return f.Provider != "" || slices.Contains(faults, f.Cause)
	})
	if i < 0 {
		return nil
	}
	fault := r.Findings[i]

	var b bytes.Buffer
	b.WriteString("<!-- A draft. Fill in the configuration, and take out what you would not publish.")
	if tracker := trackerOf(fault.Provider); tracker != "" {
		b.WriteString("\nBy the registry's naming rule, the provider's issues are at " + tracker)
	}
	fmt.Fprintf(&b, " -->\n\n# %s\n\n## Versions\n\n", strings.Join(strings.Fields(fault.Summary), " "))
	if r.CLI.Name != "" {
		fmt.Fprintf(&b, "- %s %s\n", r.CLI.Name, r.CLI.Version)
	}
	for _, p := range r.Providers {
		if fault.Provider == "" || p.Source == fault.Provider {
			fmt.Fprintf(&b, "- %s %s\n", p.Source, p.Version)
		}
	}
	section(&b, "Affected resources", fault.Resources...)
	section(&b, "What happened", fault.Evidence...)
	if len(r.MaybeOrphaned) > 0 {
		b.WriteString("\nThe create was cut off, so the resource may exist although it is not in state.\n")
	}
	for _, other := range r.Findings[i+1:] {
		if other.Provider == "" && len(fault.Resources) > 0 && slices.Equal(other.Resources, fault.Resources) {
			section(&b, "The error just before", other.Evidence...)
		}
	}
	b.WriteString("\n## What should happen\n\nThe command succeeds, or ends with an error that names the cause.\n")
	section(&b, "Steps to reproduce", cmp.Or(r.CLI.Name, "terraform")+" "+r.Command)
	if r.Mode == report.Hosted {
		b.WriteString("\nThe provider was started by tfwrap and reached through `TF_REATTACH_PROVIDERS`.\n")
	}
	section(&b, "Configuration", "# The smallest configuration that shows it.")
	if fault.Stack != "" {
		section(&b, "Panic output", fault.Stack)
	}
	return b.Bytes()
}

// section quotes lines in a fence that nothing in them can close.
func section(b *bytes.Buffer, title string, lines ...string) {
	if len(lines) == 0 {
		return
	}
	text, fence := strings.Join(lines, "\n"), "```"
	for strings.Contains(text, fence) {
		fence += fence
	}
	fmt.Fprintf(b, "\n## %s\n\n%s\n%s\n%s\n", title, fence, text, fence)
}

// trackerOf knows only the public registries, which publish from GitHub repositories of one name.
func trackerOf(source string) string {
	name, isPublic := terraform.CutPublicRegistry(source)
	if !isPublic {
		return ""
	}
	return "https://github.com/" + strings.Replace(name, "/", "/terraform-provider-", 1) + "/issues"
}
