// Package lockfile reads and writes .terraform.lock.hcl.
package lockfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/tfwrap/tfwrap/internal/sys/text"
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

	src []byte
}

// Provider is one provider block.
type Provider struct {
	// Source is host/namespace/type, in lower case.
	Source      string
	Version     string
	Constraints string
	Hashes      []string
}

// Read reads the lock file of a directory. Where there is none, and after an error, the File is empty.
func Read(dir string) (*File, error) {
	path := filepath.Join(dir, Name)
	src, err := text.ReadBytes(path, maxBytes) // not decoded, so that what the CLI refuses is refused here
	if errors.Is(err, fs.ErrNotExist) {
		return &File{}, nil
	} else if err != nil {
		return &File{}, err
	}
	lastRead.Lock()
	defer lastRead.Unlock()
	if lastRead.file == nil || !bytes.Equal(src, lastRead.src) {
		if lastRead.file, err = Parse(src, path); err != nil {
			return &File{}, err
		}
		lastRead.src = src
	}
	file := *lastRead.file
	file.Providers = slices.Clone(file.Providers)
	for i, provider := range file.Providers {
		file.Providers[i].Hashes = slices.Clone(provider.Hashes)
	}
	return &file, nil
}

// lastRead spares parsing the same bytes again. A run reads its lock file several times, and five
// providers take about 3 ms to parse.
var lastRead struct {
	sync.Mutex
	src  []byte
	file *File
}

// Find returns the block of a provider.
func (f *File) Find(source string) (Provider, bool) {
	if i := slices.IndexFunc(f.Providers, func(p Provider) bool { return p.Source == source }); i >= 0 {
		return f.Providers[i], true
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
	syntax, diagnostics := hclwrite.ParseConfig(f.src, Name, hcl.InitialPos)
	if diagnostics.HasErrors() {
		return nil, diagnostics
	}
	for _, p := range f.Providers {
		block := syntax.Body().FirstMatchingBlock("provider", []string{p.Source})
		if block == nil {
			return nil, fmt.Errorf("%s has no block for %s", Name, p.Source)
		}
		setHashes(block.Body(), p.Hashes)
	}
	return syntax.Bytes(), nil
}

// Format returns the text that the named CLI, "terraform" or "tofu", would write.
func (f *File) Format(cliName string) []byte {
	syntax := hclwrite.NewEmptyFile()
	header := "# This file is maintained automatically by \"" + cliName + " init\".\n# Manual edits may be lost in future updates.\n"
	syntax.Body().AppendUnstructuredTokens(hclwrite.Tokens{token(hclsyntax.TokenComment, header)})
	byAddress := func(a, b Provider) int {
		return slices.Compare(strings.Split(a.Source, "/"), strings.Split(b.Source, "/"))
	}
	for _, p := range slices.SortedFunc(slices.Values(f.Providers), byAddress) {
		syntax.Body().AppendNewline()
		body := syntax.Body().AppendNewBlock("provider", []string{p.Source}).Body()
		body.SetAttributeValue("version", cty.StringVal(p.Version))
		if p.Constraints != "" {
			body.SetAttributeValue("constraints", cty.StringVal(p.Constraints))
		}
		setHashes(body, p.Hashes)
	}
	return syntax.Bytes()
}

// setHashes writes one hash to a line, as the CLIs do. hclwrite would put a list on a single line.
func setHashes(body *hclwrite.Body, hashes []string) {
	if len(hashes) == 0 {
		return
	}
	list := hclwrite.Tokens{token(hclsyntax.TokenOBrack, "["), token(hclsyntax.TokenNewline, "\n")}
	for _, hash := range Sorted(hashes) {
		list = append(list, hclwrite.TokensForValue(cty.StringVal(hash))...)
		list = append(list, token(hclsyntax.TokenComma, ","), token(hclsyntax.TokenNewline, "\n"))
	}
	body.SetAttributeRaw("hashes", append(list, token(hclsyntax.TokenCBrack, "]")))
}

func token(kind hclsyntax.TokenType, spelling string) *hclwrite.Token {
	return &hclwrite.Token{Type: kind, Bytes: []byte(spelling)}
}
