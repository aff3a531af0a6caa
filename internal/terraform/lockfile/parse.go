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
)

// maxBrackets bounds the nesting that the HCL parser, which recurses, can meet.
const maxBrackets = 50_000

// parseCanonical reads a file that is exactly as a CLI wrote it, which nearly all are, many times
// faster than the HCL parser. It proves its reading by writing the same text back.
func parseCanonical(text string) (*File, bool) {
	file := &File{}
	cliName := ""
	for line := range strings.Lines(text) {
		before, rest, quoted := strings.Cut(line, `"`)
		value, _, _ := strings.Cut(rest, `"`)
		if !quoted {
			continue
		}
		if strings.ContainsAny(value, `\$%`) {
			return nil, false
		}
		word, _, _ := strings.Cut(strings.TrimSpace(before), " ")
		if word == "provider" {
			file.Providers = append(file.Providers, Provider{Source: strings.ToLower(value)})
			continue
		}
		if len(file.Providers) == 0 {
			cliName = strings.TrimSuffix(value, " init")
			continue
		}
		switch current := &file.Providers[len(file.Providers)-1]; word {
		case "version":
			current.Version = value
		case "constraints":
			current.Constraints = value
		default:
			current.Hashes = append(current.Hashes, value)
		}
	}
	return file, string(file.Format(cliName)) == text && file.check() == nil
}

func parseHCL(text []byte, path string) (*File, error) {
	if openings(text) > maxBrackets {
		return nil, fmt.Errorf("%s has more than %d brackets and operators", path, maxBrackets)
	}
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	syntax, diagnostics := hclsyntax.ParseConfig(text, path, hcl.InitialPos)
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
	file := &File{}
	if name := firstUnknown(syntax.Body.(*hclsyntax.Body)); name != "" {
		file.Doubt, file.text = fmt.Sprintf("%s has %q, which tfwrap does not know", Name, name), text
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

func openings(text []byte) (count int) {
	for _, b := range text {
		if strings.IndexByte("([{!-?", b) >= 0 {
			count++
		}
	}
	return count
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
