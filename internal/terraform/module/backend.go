package module

import (
	"crypto/sha256"
	"fmt"

	"github.com/zclconf/go-cty/cty"
)

// Backend is the root module's backend or cloud block.
type Backend struct {
	// Type is "cloud" for a cloud block.
	Type string
	// Attrs are the top-level arguments whose values are known.
	Attrs map[string]cty.Value
	// Fingerprint changes with the type and with any value in the block, and with nothing else.
	Fingerprint string
}

// Remote reports whether plans and applies may run on another machine.
func (b *Backend) Remote() bool { return b != nil && (b.Type == "cloud" || b.Type == "remote") }

func (s *scope) backend() *Backend {
	block := s.config.backend
	if block == nil {
		return nil
	}
	b := &Backend{Type: block.Type, Attrs: map[string]cty.Value{}}
	if block.Type == "backend" {
		b.Type = block.Labels[0]
	}
	whole := s.object(block.Body)
	for name := range block.Body.Attributes {
		if value := whole.Get(name).cty; value.IsWhollyKnown() && !value.IsNull() {
			b.Attrs[name] = value
		}
	}
	digest := sha256.New()
	fmt.Fprintln(digest, b.Type)
	whole.Walk(func(path string, leaf Value) { fmt.Fprintf(digest, "%q %q\n", path, leaf.String()) })
	b.Fingerprint = fmt.Sprintf("%x", digest.Sum(nil))
	return b
}
