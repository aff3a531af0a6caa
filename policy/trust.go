package policy

import (
	"fmt"
	"net"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/hashicorp/go-version"

	"github.com/tfwrap/tfwrap/internal/terraform"
)

// Rules decide about one kind of thing. A match in Deny refuses. Otherwise a nil Allow admits
// everything, and any other Allow, even an empty one, admits only what it matches.
type Rules struct {
	Allow, Deny []Rule
}

// Rule matches names, and perhaps only some of their versions. Its zero value matches nothing.
type Rule struct {
	text, pattern string
	versions      version.Constraints
}

// ParseRule reads a name and an optional version constraint, such as "hashicorp/aws >= 5.26, < 7".
// Case is ignored, * in the name matches any characters but a slash, and "5.26" alone is any 5.26.x.
func ParseRule(text string) (Rule, error) {
	text = strings.TrimSpace(text)
	end := strings.IndexAny(text+" ", " \t<>=!~")
	rule := Rule{text: text, pattern: strings.ToLower(text[:end])}
	// A name that can match nothing would fail silently in a deny list.
	if end == 0 || strings.ContainsFunc(rule.pattern, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._+-/:*", r)
	}) {
		return Rule{}, fmt.Errorf(`%q is not one name or pattern, with any versions after a space, as in "NAME >= 1.2"`, text)
	}
	written := strings.TrimSpace(text[end:])
	if written == "" {
		return rule, nil
	}
	constraint := written
	if strings.Trim(written, "v0123456789.") == "" && strings.Count(written, ".") < 2 {
		constraint = "~> " + written + ".0"
	}
	var err error
	if rule.versions, err = version.NewConstraint(constraint); err != nil {
		return Rule{}, fmt.Errorf("%q is not a version constraint", written)
	}
	return rule, nil
}

// String returns the rule as it was written.
func (r Rule) String() string { return r.text }

// MayUseCLI decides about "terraform" or "tofu". Here and below, an empty version is one that is
// not known yet: the answer is no only if the name alone settles it.
func (p Policy) MayUseCLI(name, version string) Verdict {
	return p.CLIs.decide("clis", name, version, matchName)
}

// MayUseProvider decides about a provider's source address. A rule that names no host speaks of
// the two public registries only, so that another host cannot pass by borrowing a namespace.
func (p Policy) MayUseProvider(source, version string) Verdict {
	return p.Providers.decide("providers", source, version, matchProvider)
}

// MayUseTool decides about a repository's tool block. ownURL says that the block has a url.
func (p Policy) MayUseTool(name, version string, ownURL bool) Verdict {
	if ownURL && p.CatalogueOnly {
		return refuse("policy.tool_urls", "tool %s has a url of its own, and only the catalogue's tools are allowed", name)
	}
	return p.Tools.decide("tools", name, version, matchName)
}

// MayDownload decides about a host, with or without a port. A rule without a port covers them all.
func (p Policy) MayDownload(host string) Verdict {
	return p.Hosts.decide("hosts", host, "", matchHost)
}

func (r Rules) decide(kind, name, release string, match func(pattern, name string) bool) Verdict {
	subject, name := strings.TrimSpace(name+" "+release), strings.ToLower(name)
	for _, rule := range r.Deny {
		if match(rule.pattern, name) && rule.denies(release) {
			return refuse("policy."+kind+".deny", "%s is denied by %q", subject, rule)
		}
	}
	admits := func(rule Rule) bool { return match(rule.pattern, name) && rule.admits(release) }
	if r.Allow != nil && !slices.ContainsFunc(r.Allow, admits) {
		return refuse("policy."+kind+".allow", "%s is not among the allowed %s %q", subject, kind, r.Allow)
	}
	return allow()
}

// denies errs towards yes: neither a pre-release nor a version that cannot be read slips past.
func (r Rule) denies(release string) bool {
	if r.versions == nil || release == "" {
		return r.versions == nil
	}
	v, err := version.NewVersion(release)
	return err != nil || r.versions.Check(v) || r.versions.Check(v.Core())
}

func (r Rule) admits(release string) bool {
	if r.versions == nil || release == "" {
		return true
	}
	v, err := version.NewVersion(release)
	return err == nil && r.versions.Check(v)
}

func matchName(pattern, name string) bool {
	matched, _ := path.Match(pattern, name)
	return matched && pattern != ""
}

func matchProvider(pattern, source string) bool {
	return pattern == "*" || slices.ContainsFunc(fullAddresses(pattern), func(pattern string) bool {
		return slices.ContainsFunc(fullAddresses(source), func(source string) bool { return matchName(pattern, source) })
	})
}

// fullAddresses spells out what a source address leaves implied.
func fullAddresses(source string) []string {
	return slices.Compact([]string{
		terraform.ProviderAddress(source, terraform.TerraformRegistry), terraform.ProviderAddress(source, terraform.TofuRegistry),
	})
}

func matchHost(pattern, host string) bool {
	name, port, err := net.SplitHostPort(host)
	if err != nil {
		name, port = host, "443"
	}
	name = strings.TrimSuffix(name, ".")
	return matchName(pattern, name) || matchName(pattern, name+":"+port)
}
