package module

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/tfwrap/tfwrap/internal/sys/text"
)

// Use is something that the configuration asks of a provider.
type Use struct {
	// Kind is the block's type: "resource", "data", "ephemeral", "action" or "import". It is "function"
	// for a call of a provider's function.
	Kind string
	// Source is as in Requirement. Type is the resource's type or the function's name.
	Source, Type string
	// HTTPMethod is that of an http data source, or "" if it is not known.
	HTTPMethod string
}

// Uses returns the blocks of every module that a provider serves, whether or not count switches them off.
func (m *Module) Uses() []Use {
	var uses []Use
	for _, s := range m.scopes {
		for _, block := range s.config.resources {
			provider := s.config.providerOf(block)
			if provider == "" {
				continue
			}
			use := Use{Kind: block.Type, Source: s.config.source(localName(provider))}
			if len(block.Labels) > 0 {
				use.Type = block.Labels[0]
			} else if to := reference(argument(block.Body, "to")); len(to) >= 2 {
				use.Type = to[len(to)-2]
			}
			if use.Kind == "data" && use.Type == "http" {
				if method := s.value(argument(block.Body, "method")); method.Known() {
					use.HTTPMethod = cmp.Or(method.String(), "GET")
				}
			}
			uses = append(uses, use)
		}
	}
	return uses
}

var providerFunction = text.Pattern(`provider\s*::\s*([\w-]+)\s*::\s*(?:[\w-]+\s*::\s*)?([\w-]+)`)

// FunctionUses returns the calls of providers' functions. It searches the files' text, because
// most arguments are not kept after parsing, and so a call in a comment counts too.
func (m *Module) FunctionUses() []Use {
	var uses []Use
	searched := map[string]bool{}
	for _, s := range m.scopes {
		if searched[s.dir] {
			continue
		}
		searched[s.dir] = true
		entries, _ := os.ReadDir(s.dir)
		for _, entry := range entries {
			if _, extension := splitName(entry.Name()); extension == "" {
				continue
			}
			text, _ := ReadFile(filepath.Join(s.dir, entry.Name()))
			for _, call := range providerFunction().FindAllSubmatch(text, -1) {
				uses = append(uses, Use{Kind: "function", Source: s.config.source(string(call[1])), Type: string(call[2])})
			}
		}
	}
	return uses
}
