// Package lockfile reads and writes .terraform.lock.hcl.
package lockfile

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
)

// Name is the file's name in a root module.
const Name = ".terraform.lock.hcl"

// maxBytes is room for some ten thousand providers.
const maxBytes = 16 << 20

// File is a lock file.
type File struct {
	Providers []Provider
	// Doubt names the first block or argument that is not known, or is "". Format would drop it.
	Doubt string

	text []byte
}

// Provider is one provider block.
type Provider struct {
	// Source is host/namespace/type, in lower case.
	Source      string
	Version     string
	Constraints string
	Hashes      []string
}

// Read reads the lock file of a directory. Without one, the error is fs.ErrNotExist.
func Read(dir string) (*File, error) {
	path := filepath.Join(dir, Name)
	// A checkout can make the name a link to a pipe or a device, which must not hang the run.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() || info.Size() > maxBytes {
		return nil, fmt.Errorf("%s is not a regular file of at most %d MiB", path, maxBytes>>20)
	}
	text, err := io.ReadAll(file)
	if err != nil {
		return nil, err
	}
	return Parse(text, path)
}

// Parse reads a lock file's text. path is for messages.
func Parse(text []byte, path string) (*File, error) {
	if file, ok := parseCanonical(string(text)); ok {
		return file, nil
	}
	return parseHCL(text, path)
}

// Find returns the block of a provider. A nil File has none.
func (f *File) Find(source string) (Provider, bool) {
	if f != nil {
		for _, provider := range f.Providers {
			if provider.Source == source {
				return provider, true
			}
		}
	}
	return Provider{}, false
}

// Set adds a provider's block, or replaces it.
func (f *File) Set(provider Provider) {
	f.Providers = slices.DeleteFunc(slices.Clone(f.Providers), func(p Provider) bool { return p.Source == provider.Source })
	f.Providers = append(f.Providers, provider)
}

// Amended returns the text of a file that has a Doubt, with the hashes that its providers have now.
// Unlike Format, it keeps what is not known.
func (f *File) Amended() ([]byte, error) {
	syntax, diagnostics := hclwrite.ParseConfig(f.text, Name, hcl.InitialPos)
	if diagnostics.HasErrors() {
		return nil, diagnostics
	}
	for _, p := range f.Providers {
		block := syntax.Body().FirstMatchingBlock("provider", []string{p.Source})
		if block == nil {
			return nil, fmt.Errorf("%s has no block for %s", Name, p.Source)
		}
		if len(p.Hashes) == 0 {
			continue
		}
		newline := func() *hclwrite.Token { return &hclwrite.Token{Type: hclsyntax.TokenNewline, Bytes: []byte("\n")} }
		list := hclwrite.Tokens{{Type: hclsyntax.TokenOBrack, Bytes: []byte("[")}, newline()}
		for _, hash := range Sorted(p.Hashes) {
			list = append(list, hclwrite.TokensForValue(cty.StringVal(hash))...)
			list = append(list, &hclwrite.Token{Type: hclsyntax.TokenComma, Bytes: []byte(",")}, newline())
		}
		block.Body().SetAttributeRaw("hashes", append(list, &hclwrite.Token{Type: hclsyntax.TokenCBrack, Bytes: []byte("]")}))
	}
	return syntax.Bytes(), nil
}

// Format returns the text that the named CLI, "terraform" or "tofu", would write.
func (f *File) Format(cliName string) []byte {
	text := fmt.Appendf(nil, "# This file is maintained automatically by \"%s init\".\n# Manual edits may be lost in future updates.\n", cliName)
	byAddress := func(a, b Provider) int {
		return slices.Compare(strings.Split(a.Source, "/"), strings.Split(b.Source, "/"))
	}
	for _, p := range slices.SortedFunc(slices.Values(f.Providers), byAddress) {
		text = fmt.Appendf(text, "\nprovider %q {\n", p.Source)
		if p.Constraints == "" {
			text = fmt.Appendf(text, "  version = %q\n", p.Version)
		} else {
			text = fmt.Appendf(text, "  version     = %q\n  constraints = %q\n", p.Version, p.Constraints)
		}
		if len(p.Hashes) > 0 {
			text = append(text, "  hashes = [\n"...)
			for _, hash := range Sorted(p.Hashes) {
				text = fmt.Appendf(text, "    %q,\n", hash)
			}
			text = append(text, "  ]\n"...)
		}
		text = append(text, "}\n"...)
	}
	return text
}
