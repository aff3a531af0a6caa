package binary

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/hashicorp/go-version"

	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/terraform"
)

const (
	atlantisVersion      = "ATLANTIS_TERRAFORM_VERSION"
	atlantisDistribution = "ATLANTIS_TERRAFORM_DISTRIBUTION"
)

// pin is what one source says about the CLI. With only a name it takes any version.
type pin struct {
	name string
	// text is the version as it was written, and origin where.
	text, origin string
	exact        *version.Version
	within       version.Constraints
	pattern      *regexp.Regexp
	// oldest asks for the lowest version that will do, where the rule is the highest.
	oldest bool
	// fromRepo says that a file chose the name, so that OpenTofu behind a link named terraform will not do.
	fromRepo bool
	// guessed says that the version may have been meant for the other CLI, so it is not worth a download.
	guessed bool
}

// want is a pin together with the configuration's required_version.
type want struct {
	pin
	required requirements
}

// parsePin reads a version, the start of one ("1.5" is any 1.5.x), or a constraint.
func parsePin(name, text, origin string) (pin, bool) {
	p := pin{name: name, text: config.TrimV(strings.TrimSpace(text)), origin: origin}
	if p.text == "" {
		return p, true
	}
	constraint, number := p.text, config.TrimV(strings.TrimSpace(strings.TrimPrefix(p.text, "=")))
	if v, err := version.NewSemver(number); err == nil {
		switch dots := strings.Count(number, "."); {
		case dots == 2 || dots > 2 && v.Prerelease()+v.Metadata() != "":
			p.exact = v
			return p, true
		case dots > 2:
			return p, false
		case number == p.text:
			constraint = "~> " + number + ".0"
		}
	}
	var err error
	p.within, err = version.NewConstraint(constraint)
	return p, err == nil
}

func (p pin) accepts(v *version.Version) bool {
	if p.exact != nil {
		return p.exact.Equal(v)
	}
	return (p.within.Check(v) || p.within.Check(v.Core())) && (p.pattern == nil || p.pattern.MatchString(v.String()))
}

// open reports whether any version will do.
func (p pin) open() bool { return p.exact == nil && p.within == nil && p.pattern == nil }

func (w want) accepts(v *version.Version) bool { return w.pin.accepts(v) && w.required.allow(v) }

func (w want) String() string {
	var parts []string
	if w.text != "" {
		parts = append(parts, fmt.Sprintf("%s (from %s)", w.text, w.origin))
	}
	if w.required.exist() {
		parts = append(parts, w.required.String())
	}
	return strings.TrimSpace(w.name + " " + strings.Join(parts, " and "))
}

// order sorts versions so that the best comes first. One that meets all that is written comes before
// one that is allowed only because it ignores some of it.
func (w want) order(a, b *version.Version) int {
	switch meets := w.required.written.Check(a.Core()); {
	case meets != w.required.written.Check(b.Core()):
		if meets {
			return -1
		}
		return 1
	case w.oldest:
		return a.Compare(b)
	}
	return b.Compare(a)
}

// decide works out what the request asks for.
func (r Request) decide() (want, error) {
	p, err := r.firstPin()
	if err == nil && p.name == "" {
		p.name, err = r.unpinnedName()
	}
	return r.wantOf(p, p.name), err
}

// wantOf adds what the configuration requires of the named CLI. Beside an exact pin, that is the CLI's to check.
func (r Request) wantOf(p pin, name string) want {
	if p.exact != nil {
		return want{pin: p}
	}
	return want{p, r.requirements(name)}
}

// firstPin follows the order of docs/pins.md. Once a source has named the CLI, later ones can add a
// version for that CLI, and no longer change the name.
func (r Request) firstPin() (pin, error) {
	var chosen pin
	for _, source := range []func(name string) (pin, error){r.shimPin, r.repoPin, r.atlantisPin, r.filePin} {
		p, err := source(chosen.name)
		if err != nil {
			return pin{}, err
		}
		if chosen.name != "" {
			if p.name != chosen.name {
				continue
			}
			p.fromRepo = chosen.fromRepo
		}
		if chosen = p; chosen.text != "" {
			break
		}
	}
	return chosen, nil
}

func (r Request) shimPin(string) (pin, error) {
	for _, name := range []string{terraform.Terraform, terraform.Tofu} {
		if rest, ok := strings.CutPrefix(r.ShimName, name); ok {
			return mustPin(name, rest, "the name "+r.ShimName)
		}
	}
	return pin{}, nil
}

func (r Request) repoPin(string) (pin, error) {
	if r.Repo.CLI == nil {
		return pin{}, nil
	}
	p, err := mustPin(r.Repo.CLI.Name, r.Repo.CLI.Version, fmt.Sprintf("%s:%d", r.Repo.Path, r.Repo.CLI.Line))
	p.fromRepo = true
	return p, err
}

func (r Request) atlantisPin(chosen string) (pin, error) {
	name, err := r.nameIn(atlantisDistribution)
	if err != nil || r.Env.Get(atlantisVersion) == "" {
		return pin{name: name}, err
	}
	// Atlantis before 0.33 sends no distribution, and its version is that of whatever it calls terraform.
	// No Atlantis sends one to a built-in step.
	var guessed bool
	if name == "" {
		if name, err = r.unpinnedName(); err != nil {
			return pin{}, err
		}
		if guessed = r.ShimName != "" && name != chosen; guessed {
			name = chosen
		}
	}
	p, err := mustPin(name, r.Env.Get(atlantisVersion), atlantisVersion)
	p.guessed = guessed
	return p, err
}

func mustPin(name, text, origin string) (pin, error) {
	p, ok := parsePin(name, text, origin)
	if !ok {
		return pin{}, &report.Failure{
			Cause: report.ConfigError, Err: fmt.Errorf("%s: %.40q is not a version", origin, text),
			Fix: "Write a version such as 1.15.5.",
		}
	}
	return p, nil
}

// nameIn returns the CLI that a variable names, or "" if it is not set.
func (r Request) nameIn(variable string) (string, error) {
	switch name := strings.ToLower(strings.TrimSpace(r.Env.Get(variable))); name {
	case "", terraform.Terraform, terraform.Tofu:
		return name, nil
	case "opentofu":
		return terraform.Tofu, nil
	default:
		return "", &report.Failure{
			Cause: report.ConfigError,
			Err:   fmt.Errorf("%s is %.40q, which is neither terraform nor tofu%s", variable, name, config.Suggest(name, []string{terraform.Terraform, terraform.Tofu})),
			Fix:   "Set " + variable + " to terraform or tofu.",
		}
	}
}
