package config

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfwrap/tfwrap/policy"
)

// policy reads the policy block over the defaults. Its known_bad blocks add to theirs.
func (d *decoder) policy(block *hclsyntax.Block, p *policy.Policy) {
	d.body(block.Body, schema{
		settings: settings{
			"tool_urls":    func(e hcl.Expression) { p.CatalogueOnly = !d.boolean(e) },
			"preflight":    func(e hcl.Expression) { p.PreflightFails = d.choice(e, "warn", "fail") == "fail" },
			"may_repeat":   set(&p.Repeatable, listOf(d, d.typeOrProvider)),
			"never_repeat": set(&p.NeverRepeat, listOf(d, d.typeOrProvider)),
			"restarts":     set(&p.Restarts, d.count),
			"time_limits":  set(&p.TimeLimits, mapOf(d, limitedCommands(), d.duration)),
		},
		blocks: blocks{
			"clis":      d.rules(&p.CLIs, d.cliRule),
			"providers": d.rules(&p.Providers, d.providerRule),
			"tools":     d.rules(&p.Tools, d.rule),
			"hosts":     d.rules(&p.Hosts, d.hostRule),
			"retry":     d.settings(settings{"attempts": set(&p.Attempts, d.count), "budget": set(&p.RetryBudget, d.duration)}),
		},
		named: named{
			"known_bad": func(source string, b *hclsyntax.Block) { p.Defects = append(p.Defects, d.defect(source, b)) },
		},
	})
}

func limitedCommands() []string {
	return []string{"plan", "apply", "destroy", "init", "refresh", "import", "validate", "show", "output", "test", "get", "exec"}
}

func (d *decoder) rules(rules *policy.Rules, read func(hcl.Expression) policy.Rule) func(*hclsyntax.Block) {
	return d.settings(settings{"allow": set(&rules.Allow, listOf(d, read)), "deny": set(&rules.Deny, listOf(d, read))})
}

func (d *decoder) rule(e hcl.Expression) policy.Rule { return d.parseRule(e.Range(), d.text(e)) }

func (d *decoder) parseRule(at hcl.Range, text string) policy.Rule {
	rule, err := policy.ParseRule(text)
	if err != nil {
		d.fail(at, "%v", err)
	}
	return rule
}

// cliRule and its like refuse a rule that can match nothing, since in a deny list it would fail silently.
func (d *decoder) cliRule(e hcl.Expression) policy.Rule {
	rule := d.rule(e)
	only := policy.Policy{CLIs: policy.Rules{Allow: []policy.Rule{rule}}}
	if !only.MayUseCLI("terraform", "").Allowed && !only.MayUseCLI("tofu", "").Allowed {
		name, _, _ := strings.Cut(rule.String(), " ")
		d.fail(e.Range(), "%s", unknown(name, []string{"terraform", "tofu"}))
	}
	return rule
}

func (d *decoder) providerRule(e hcl.Expression) policy.Rule {
	rule := d.rule(e)
	if strings.Count(rule.String(), "/") > 2 || strings.Contains(rule.String(), "//") {
		d.fail(e.Range(), `expected a provider's source, such as "hashicorp/*" or "example.com/acme/widget"`)
	}
	return rule
}

func (d *decoder) hostRule(e hcl.Expression) policy.Rule {
	rule := d.rule(e)
	if strings.ContainsAny(rule.String(), "/ <>=~!") {
		d.fail(e.Range(), `expected a host alone, such as "*.example.com"`)
	}
	return rule
}

func (d *decoder) typeOrProvider(e hcl.Expression) string {
	pattern := strings.TrimSpace(d.text(e))
	parts := strings.Split(strings.NewReplacer("*", "x", ":", "x").Replace(pattern), "/")
	isType := len(parts) == 1 && plainWord(parts[0]) && !strings.ContainsAny(pattern, ".:")
	isProvider := (len(parts) == 2 || len(parts) == 3) && !strings.Contains(parts[len(parts)-2]+parts[len(parts)-1], ".") &&
		!slices.ContainsFunc(parts, func(part string) bool { return !plainWord(part) })
	if !isType && !isProvider {
		d.fail(e.Range(), `expected a type alone, such as "external" or "vault_*", or a provider's source, such as "acme/widget"`)
	}
	return pattern
}

func (d *decoder) defect(source string, block *hclsyntax.Block) policy.Defect {
	var defect policy.Defect
	var versions string
	d.body(block.Body, schema{settings: settings{
		"versions": set(&versions, d.constraint),
		"resource": set(&defect.Resource, d.word),
		"fixed_in": set(&defect.FixedIn, d.exactVersion),
		"note":     set(&defect.Note, d.text),
	}})
	d.require(versions != "", block, "versions")
	if d.problem == "" {
		defect.Provider = d.parseRule(block.LabelRanges[0], source+" "+versions)
	}
	return defect
}
