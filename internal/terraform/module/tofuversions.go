package module

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// TofuVersions is what a configuration says about OpenTofu's version.
type TofuVersions struct {
	// Required holds every required_version, which is what releases before 1.12 enforce.
	Required []string
	// Own holds what later releases enforce: required_version in .tofu files, and the opentofu
	// argument of compatible_with. An override file adds to these, and replaces none.
	Own []string
	// Language says that a module has a language block.
	Language bool
}

// TofuVersions returns the constraints of a module that was loaded with Options.Tofu.
func (m *Module) TofuVersions() TofuVersions {
	versions := TofuVersions{Required: m.RequiredVersions}
	seen := map[string]bool{}
	for _, s := range m.scopes {
		if seen[s.dir] {
			continue
		}
		seen[s.dir] = true
		entries, _ := os.ReadDir(s.dir)
		for _, name := range configNames(entries, true) {
			versions.addFile(filepath.Join(s.dir, name))
		}
	}
	versions.Own = sortedSet(versions.Own)
	return versions
}

// addFile parses a file again only if it can hold a constraint that is OpenTofu's own, which few do.
func (v *TofuVersions) addFile(path string) {
	_, extension := splitName(path)
	isTofu := strings.HasPrefix(extension, ".tofu")
	src, _ := ReadFile(path)
	if !bytes.Contains(src, []byte("language")) && (!isTofu || !bytes.Contains(src, []byte("required_version"))) {
		return
	}
	body, _ := parseFile(path, path, configSyntax)
	if body == nil {
		return
	}
	if isTofu {
		for _, settings := range nestedBodies(body, "terraform") {
			v.add(literal(settings, "required_version"))
		}
	}
	for _, language := range nestedBodies(body, "language") {
		v.Language = true
		for _, compatible := range nestedBodies(language, "compatible_with") {
			v.add(literal(compatible, "opentofu"))
		}
	}
}

func (v *TofuVersions) add(constraint Value) {
	if text := constraint.String(); text != "" {
		v.Own = append(v.Own, text)
	}
}

// nestedBodies returns the bodies of the blocks of one type. In JSON they may have been read as an
// argument that holds an object, or a list of objects.
func nestedBodies(body *hclsyntax.Body, kind string) []*hclsyntax.Body {
	var bodies []*hclsyntax.Body
	for _, block := range blocksOf(body, kind) {
		bodies = append(bodies, block.Body)
	}
	items := []hclsyntax.Expression{argument(body, kind)}
	if list, ok := items[0].(*hclsyntax.TupleConsExpr); ok {
		items = list.Exprs
	}
	for _, item := range items {
		if object, ok := item.(*hclsyntax.ObjectConsExpr); ok {
			attributes := hclsyntax.Attributes{}
			for _, pair := range object.Items {
				attributes[constant(pair.KeyExpr).String()] = &hclsyntax.Attribute{Expr: pair.ValueExpr}
			}
			bodies = append(bodies, &hclsyntax.Body{Attributes: attributes})
		}
	}
	return bodies
}
