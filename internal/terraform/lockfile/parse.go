package lockfile

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfwrap/tfwrap/internal/sys/nesting"
)

// Parse reads a lock file's text. path is for messages.
func Parse(src []byte, path string) (*File, error) {
	if nesting.TooDeep(src, hclsyntax.LexConfig) {
		return nil, fmt.Errorf("%s has brackets or operators nested more than %d deep", path, nesting.Limit)
	}
	syntax, diagnostics := hclsyntax.ParseConfig(src, path, hcl.InitialPos)
	if diagnostics.HasErrors() {
		return nil, diagnostics
	}
	var decoded struct {
		Providers []struct {
			Source      string   `hcl:"source,label"`
			Version     string   `hcl:"version"`
			Constraints *string  `hcl:"constraints"`
			Hashes      []string `hcl:"hashes,optional"`
			Rest        hcl.Body `hcl:",remain"`
		} `hcl:"provider,block"`
		Rest hcl.Body `hcl:",remain"`
	}
	if diagnostics := gohcl.DecodeBody(syntax.Body, nil, &decoded); diagnostics.HasErrors() {
		return nil, diagnostics
	}
	// To HCL a carriage return alone ends no line, so the opening comment takes in the whole file.
	if len(decoded.Providers) == 0 && bytes.Contains(src, []byte("\rprovider")) {
		return nil, fmt.Errorf("%s has lines that end in CR alone, so the CLI sees none of its providers; save it with LF or CRLF", path)
	}
	file := &File{}
	if name := firstUnknown(syntax.Body.(*hclsyntax.Body)); name != "" {
		file.Doubt, file.src = fmt.Sprintf("%s has %q, which tfwrap does not know", Name, name), src
	}
	for _, block := range decoded.Providers {
		provider := Provider{Source: block.Source, Version: block.Version, Hashes: block.Hashes}
		if block.Constraints != nil {
			provider.Constraints = *block.Constraints
		}
		if block.Hashes != nil && len(block.Hashes) == 0 {
			return nil, fmt.Errorf("%s: the hashes of %s must be omitted or hold at least one", path, block.Source)
		}
		file.Providers = append(file.Providers, provider)
	}
	if err := file.check(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return file, nil
}

// firstUnknown returns the name of a block or argument other than a provider's three, or "".
func firstUnknown(body *hclsyntax.Body) string {
	names := slices.Sorted(maps.Keys(body.Attributes))
	for _, block := range body.Blocks {
		if block.Type != "provider" {
			return block.Type
		}
		for _, name := range slices.Sorted(maps.Keys(block.Body.Attributes)) {
			if name != "version" && name != "constraints" && name != "hashes" {
				return name
			}
		}
		if nested := block.Body.Blocks; len(nested) > 0 {
			return nested[0].Type
		}
	}
	if len(names) > 0 {
		return names[0]
	}
	return ""
}

// check refuses what Terraform refuses too, and with it any name that is unsafe as part of a path.
func (f *File) check() error {
	seen := map[string]bool{}
	for _, p := range f.Providers {
		parts := strings.Split(p.Source, "/")
		if len(parts) != 3 || !isName(parts[0]) || !isName(parts[1]) || !isName(parts[2]) || p.Source != strings.ToLower(p.Source) {
			return fmt.Errorf("%q is not a provider address of the form host/namespace/type, in lower case", p.Source)
		}
		if !isName(p.Version) || p.Version[0] < '0' || p.Version[0] > '9' {
			return fmt.Errorf("%q is not a version of %s", p.Version, p.Source)
		}
		if seen[p.Source] {
			return fmt.Errorf("%s is locked twice", p.Source)
		}
		seen[p.Source] = true
	}
	return nil
}

func isName(s string) bool { return s != "" && s[0] != '.' && !strings.ContainsAny(s, "/\\ \"\x00") }
