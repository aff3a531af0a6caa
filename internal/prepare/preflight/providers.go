package preflight

import (
	"fmt"
	"slices"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
)

func (c *checker) knownBad() {
	kinds := slices.Concat(c.Module.ResourceTypes, c.Module.DataSourceTypes)
	clean := len(c.locked) > 0
	for _, pkg := range c.locked {
		for _, defect := range c.Policy.KnownBad(pkg.Source, pkg.Version, kinds) {
			finding := report.Finding{
				Cause: report.ProviderBug, Severity: report.Warning, Rule: "known-bad-provider", Subject: defect.Note,
				Summary:  fmt.Sprintf("%s %s has a known fault", pkg.Source, pkg.Version),
				Evidence: []string{lockfile.Name + " selects " + pkg.Version}, Fix: "Use another version of the provider.",
			}
			if defect.Resource != "" {
				finding.Summary += " in " + defect.Resource
				for _, resource := range c.Module.Resources(defect.Resource) {
					finding.Evidence, finding.Resources = append(finding.Evidence, resource.String()), append(finding.Resources, resource.Address)
				}
			}
			if defect.Note != "" {
				finding.Summary += ": " + defect.Note
			}
			if defect.FixedIn != "" {
				finding.Fix = "Upgrade the provider to " + defect.FixedIn + " or later."
			}
			c.list.Fail("known faults", finding)
			clean = false
		}
	}
	if clean {
		c.list.Pass("known faults", "none in the locked providers")
	}
}

// lockFile finds what shows without reading a package: an unpacked one is checked against h1 hashes
// alone, so an entry that init could not give one fails. doctor goes on to compare the hashes.
func (c *checker) lockFile() {
	for _, pkg := range c.locked {
		if pkg.Dir != "" && len(pkg.Hashes) > 0 && !slices.ContainsFunc(pkg.Hashes, lockfile.IsH1) && !c.full {
			c.list.Fail("lock file", report.Finding{
				Cause: report.LockfileMismatch, Severity: report.Error, Rule: "lock-platform",
				Summary:  fmt.Sprintf("%s has no checksum of %s %s for %s", lockfile.Name, pkg.Source, pkg.Version, terraform.Platform),
				Evidence: []string{"its entry has zh: checksums only, which cannot verify an unpacked provider"},
				Fix:      "Run `tfwrap lock` and commit the lock file.",
			})
		}
	}
}
