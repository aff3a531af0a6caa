package module

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfwrap/tfwrap/internal/terraform"
)

const builtInProvider = "terraform.io/builtin/terraform"

// Requirement is a provider that init would install.
type Requirement struct {
	// Source is in lower case, and has a host only if one was written. A provider that is written
	// with its host in one module and without in another is listed under both.
	Source      string
	Constraints []string

	// guessed says that the source is not a constant, so that Source is only what the local name implies.
	guessed bool
}

// Address returns the source with its host, as a lock file has it.
func (r Requirement) Address(defaultRegistry string) string {
	return terraform.ProviderAddress(r.Source, defaultRegistry)
}

// readRequirement reads an entry of required_providers: an object, or just a constraint.
func readRequirement(name string, expr hclsyntax.Expression) Requirement {
	source, constraint := "", constant(expr).String()
	guessed := !isConstant(expr)
	if object, ok := expr.(*hclsyntax.ObjectConsExpr); ok {
		guessed = false
		for _, item := range object.Items {
			switch strings.Join(reference(item.KeyExpr), ".") {
			case "source":
				source, guessed = constant(item.ValueExpr).String(), !isConstant(item.ValueExpr)
			case "version":
				constraint = constant(item.ValueExpr).String()
			}
		}
	}
	required := Requirement{Source: fullSource(cmp.Or(source, name)), guessed: guessed}
	if constraint != "" {
		required.Constraints = []string{constraint}
	}
	return required
}

func fullSource(source string) string {
	if strings.EqualFold(source, "terraform") {
		return builtInProvider
	}
	return terraform.ProviderAddress(source, "")
}

// source returns the provider that a local name stands for.
func (c *config) source(localName string) string {
	if required, ok := c.requiredProviders[localName]; ok {
		return required.Source
	}
	return fullSource(localName)
}

func (c *config) stateStoreProvider() *Requirement {
	if c.stateStore == nil {
		return nil
	}
	blocks := blocksOf(c.stateStore.Body, "provider")
	if len(blocks) != 1 || len(blocks[0].Labels) != 1 || c.requiredProviders[blocks[0].Labels[0]].guessed {
		return &Requirement{}
	}
	return &Requirement{Source: c.source(blocks[0].Labels[0])}
}

// providerOf returns the provider configuration that a block uses, as "aws" or "aws.west", or "".
func (c *config) providerOf(block *hclsyntax.Block) string {
	if chosen := reference(argument(block.Body, "provider")); len(chosen) > 0 {
		return strings.Join(chosen, ".")
	}
	resource := block.Labels
	if block.Type == "import" {
		resource = reference(argument(block.Body, "to"))
		// A resource that is declared, here or in a module, brings its own provider.
		if len(resource) != 2 || resource[0] == "module" || c.named["resource."+resource[0]+"."+resource[1]] != nil {
			return ""
		}
	}
	if len(resource) == 0 {
		return ""
	}
	implied, _, _ := strings.Cut(resource[0], "_")
	return implied
}

func localName(provider string) string {
	name, _, _ := strings.Cut(provider, ".")
	return name
}

func requirements(configs []*config) []Requirement {
	constraints := map[string][]string{}
	for _, c := range configs {
		require := func(name string, more ...string) {
			if !c.requiredProviders[name].guessed {
				constraints[c.source(name)] = append(constraints[c.source(name)], more...)
			}
		}
		for name, required := range c.requiredProviders {
			require(name, required.Constraints...)
		}
		for _, block := range c.providers {
			require(block.Labels[0])
			if constraint := literal(block.Body, "version").String(); constraint != "" {
				require(block.Labels[0], constraint)
			}
		}
		for _, block := range c.resources {
			if provider := c.providerOf(block); provider != "" {
				require(localName(provider))
			}
		}
	}
	delete(constraints, builtInProvider)
	var list []Requirement
	for _, source := range slices.Sorted(maps.Keys(constraints)) {
		list = append(list, Requirement{Source: source, Constraints: sortedSet(constraints[source])})
	}
	return list
}
