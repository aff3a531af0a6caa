package module

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// knownContent returns the blocks and arguments that the tested CLIs allow in a kind of block, and that
// are known not to change which providers are needed, or else are read here. It returns nil for a kind
// whose content belongs to a provider, a backend or the user. Blocks and arguments share a list
// because JSON does not tell them apart.
func knownContent(kind string) []string {
	switch kind {
	case string(configSyntax):
		return []string{
			"action", "check", "data", "ephemeral", "import", "language", "locals", "module", "moved", "output",
			"provider", "removed", "resource", "terraform", "variable",
		}
	case "terraform":
		return []string{"backend", "cloud", "encryption", "provider_meta", "required_providers", "required_version"}
	case "language":
		return []string{"compatible_with"}
	case "check":
		return []string{"assert", "data"}
	case "import":
		return []string{"for_each", "id", "identity", "provider", "to"}
	case "moved":
		return []string{"from", "to"}
	case "removed":
		return []string{"connection", "from", "lifecycle", "provisioner"}
	}
	return nil
}

// doubtAbout returns the first thing in a file, or in one of its blocks, that is not understood, or "".
func doubtAbout(kind string, body *hclsyntax.Body) string {
	known := knownContent(kind)
	for _, name := range slices.Sorted(maps.Keys(body.Attributes)) {
		attribute := body.Attributes[name]
		switch {
		case known != nil && !slices.Contains(known, name):
			return unknown(attribute.SrcRange, name)
		case kind == "required_providers":
			if doubt := doubtAboutRequirement(attribute); doubt != "" {
				return doubt
			}
		case kind == "provider" && name == "source":
			return unknown(attribute.SrcRange, name)
		case kind == "provider" && name == "version" && !isConstant(attribute.Expr):
			return notConstant(attribute.SrcRange, "the version of a provider")
		}
	}
	if known == nil && kind != "required_providers" {
		return ""
	}
	for _, block := range body.Blocks {
		if !slices.Contains(known, block.Type) {
			return unknown(block.TypeRange, block.Type)
		}
		if doubt := doubtAbout(block.Type, block.Body); doubt != "" {
			return doubt
		}
	}
	return ""
}

func doubtAboutRequirement(entry *hclsyntax.Attribute) string {
	object, isObject := entry.Expr.(*hclsyntax.ObjectConsExpr)
	if !isObject {
		if isConstant(entry.Expr) {
			return ""
		}
		return notConstant(entry.SrcRange, "the requirement of provider "+entry.Name)
	}
	for _, item := range object.Items {
		switch key := strings.Join(reference(item.KeyExpr), "."); key {
		case "configuration_aliases":
		case "source", "version":
			if !isConstant(item.ValueExpr) {
				return notConstant(entry.SrcRange, "the "+key+" of provider "+entry.Name)
			}
		default:
			return unknown(entry.SrcRange, key)
		}
	}
	return ""
}

func unknown(where hcl.Range, name string) string {
	return fmt.Sprintf("%s has %q, which tfwrap does not know", place(where), name)
}

func notConstant(where hcl.Range, what string) string {
	return fmt.Sprintf("%s at %s is not a constant", what, place(where))
}
