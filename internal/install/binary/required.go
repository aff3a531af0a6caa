package binary

import (
	"fmt"

	"github.com/hashicorp/go-version"

	"github.com/tfwrap/tfwrap/internal/terraform"
)

// tofuOwnConstraints is the release from which OpenTofu takes the required_version of a .tf file to
// speak of Terraform, and reads language blocks.
const tofuOwnConstraints = "1.12.0"

// requirements are what a configuration asks of one CLI's version.
type requirements struct {
	name string
	// written holds every required_version of the files that the CLI reads.
	written version.Constraints
	// own holds what OpenTofu 1.12 and later enforce in place of that.
	own version.Constraints
	// language says that there is a language block, which an earlier OpenTofu refuses.
	language bool
}

func (r Request) requirements(name string) requirements {
	if name != terraform.Tofu || r.TofuVersions == nil {
		return requirements{name: name, written: parseConstraints(r.RequiredVersions)}
	}
	tofu := r.TofuVersions()
	return requirements{name, parseConstraints(tofu.Required), parseConstraints(tofu.Own), tofu.Language}
}

// parseConstraints leaves out one that cannot be parsed, which the CLI will report.
func parseConstraints(texts []string) version.Constraints {
	var all version.Constraints
	for _, text := range texts {
		constraints, _ := version.NewConstraint(text)
		all = append(all, constraints...)
	}
	return all
}

// allow reports whether that version of the CLI would accept the configuration. A pre-release's suffix
// is left out of the comparison, as the CLIs do.
func (q requirements) allow(v *version.Version) bool {
	if q.name == terraform.Tofu && (terraform.CLI{Version: v}).AtLeast(tofuOwnConstraints) {
		return q.own.Check(v.Core())
	}
	return !q.language && q.written.Check(v.Core())
}

func (q requirements) exist() bool { return len(q.written)+len(q.own) > 0 || q.language }

func (q requirements) String() string {
	switch {
	case q.language && len(q.own) == 0:
		return ">= " + tofuOwnConstraints + " (for a language block)"
	case q.language:
		return fmt.Sprintf("%s (from compatible_with or required_version)", q.own)
	case len(q.written) == 0:
		return fmt.Sprintf("%s (from required_version)", q.own)
	}
	return fmt.Sprintf("%s (from required_version)", q.written)
}
