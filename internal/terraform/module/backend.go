package module

import "github.com/zclconf/go-cty/cty"

// Backend is the root module's backend or cloud block.
type Backend struct {
	// Type is "cloud" for a cloud block.
	Type string
	// Attrs are the top-level arguments whose values are known.
	Attrs map[string]cty.Value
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
	return b
}
