package module

import (
	"path"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// Block is an evaluated block of any module of the configuration.
type Block struct {
	// Address names it for a person: `provider "helm"`, `module.app.data.external.version`.
	Address string
	// Place is its file and line, or "" for a provider that has no block.
	Place string
	// Provider is the type in the source of the block's provider: "helm", whatever its local name.
	Provider string
	Config   Value
	// Active is false if count or for_each switches the block off, or may. A provider is switched
	// off with the last of its resources.
	Active bool
}

// String says which block this is and where, for a message.
func (b Block) String() string {
	if b.Place == "" {
		return b.Address
	}
	return b.Address + " at " + b.Place
}

// DataSources returns the data blocks of one type.
func (m *Module) DataSources(kind string) []Block { return m.blocks("data", kind) }

// Resources returns the resources of one type. Of their own arguments, only filename is kept.
func (m *Module) Resources(kind string) []Block { return m.blocks("resource", kind) }

func (m *Module) blocks(mode, kind string) []Block {
	var blocks []Block
	for _, s := range m.scopes {
		for _, r := range s.config.resources {
			if r.Type == mode && r.Labels[0] == kind {
				blocks = append(blocks, s.resourceBlock(r, r))
			}
		}
	}
	return blocks
}

// Provisioners returns the provisioner blocks of one type, each under its resource's address.
// A command that is written as a template has a Gap for each part that is not known.
func (m *Module) Provisioners(kind string) []Block {
	var blocks []Block
	for _, s := range m.scopes {
		for _, r := range s.config.resources {
			for _, provisioner := range blocksOf(r.Body, "provisioner") {
				if len(provisioner.Labels) == 1 && provisioner.Labels[0] == kind {
					blocks = append(blocks, s.resourceBlock(r, provisioner))
				}
			}
		}
	}
	return blocks
}

func (s *scope) resourceBlock(resource, block *hclsyntax.Block) Block {
	name := strings.TrimPrefix(nameOf(resource), "resource.")
	if from := reference(argument(resource.Body, "from")); resource.Type == "removed" {
		name = strings.Join(from, ".")
	}
	return Block{
		Address: s.address(name), Place: place(block.TypeRange),
		Provider: path.Base(s.config.source(localName(s.config.providerOf(resource)))),
		Config:   s.object(block.Body), Active: s.exists(resource.Body),
	}
}

// ProviderBlocks returns every provider configuration, including the empty ones that resources imply.
func (m *Module) ProviderBlocks() []Block {
	m.providerBlocks.Do(func() { m.providerBlocks.list = m.findProviderBlocks() })
	return m.providerBlocks.list
}

// Evaluated returns the block of a provider whose configuration Terraform has worked out. Terraform
// does not say which of several blocks it came from, so it then has no place, and is active only if all are.
func (m *Module) Evaluated(source string, config cty.Value) Block {
	config, _ = config.UnmarkDeep()
	kind := path.Base(source)
	block, written := Block{Address: `provider "` + kind + `"`, Provider: kind, Active: true}, 0
	for _, candidate := range m.ProviderBlocks() {
		if candidate.Provider != kind {
			continue
		}
		if written++; written == 1 {
			block = candidate
		} else {
			block = Block{Address: `provider "` + kind + `"`, Provider: kind, Active: block.Active && candidate.Active}
		}
	}
	block.Config = Of(config)
	return block
}

// providerKey identifies a provider configuration: a block, or the source of one that has none.
type providerKey struct {
	scope   *scope
	block   *hclsyntax.Block
	implied string
}

func (m *Module) findProviderBlocks() []Block {
	active, implied := m.providerUse()
	var blocks []Block
	for _, s := range m.scopes {
		for _, block := range s.config.providers {
			if s.parent != nil && isProxy(block) {
				continue
			}
			on, used := active[providerKey{scope: s, block: block}]
			address := `provider "` + strings.TrimPrefix(nameOf(block), "provider.") + `"`
			if s.parent != nil {
				address += " of " + strings.TrimSuffix(s.address(""), ".")
			}
			blocks = append(blocks, Block{
				Address: address, Place: place(block.TypeRange), Provider: path.Base(s.config.source(block.Labels[0])),
				Config: s.object(block.Body), Active: (on || !used) && s.exists(block.Body),
			})
		}
	}
	for _, source := range sortedSet(implied) {
		kind := path.Base(source)
		blocks = append(blocks, Block{Address: `provider "` + kind + `"`, Provider: kind, Active: active[providerKey{implied: source}]})
	}
	return blocks
}

// providerUse says, of each configuration that has resources, whether one of them is known to exist.
func (m *Module) providerUse() (active map[providerKey]bool, implied []string) {
	active = map[providerKey]bool{}
	for _, s := range m.scopes {
		keys := map[string]providerKey{}
		for _, r := range s.config.resources {
			provider := s.config.providerOf(r)
			if provider == "" {
				continue
			}
			key, ok := keys[provider]
			if !ok {
				key = s.findProvider(provider)
				keys[provider] = key
				if key.implied != "" {
					implied = append(implied, key.implied)
				}
			}
			active[key] = active[key] || s.exists(r.Body)
		}
	}
	return active, implied
}

// findProvider follows a reference such as "aws" or "aws.west" up the module calls to its block.
func (s *scope) findProvider(provider string) providerKey {
	block := s.config.named["provider."+provider]
	if block != nil && (s.parent == nil || !isProxy(block)) {
		return providerKey{scope: s, block: block}
	}
	if s.parent != nil {
		if passed, ok := argument(s.call.Body, "providers").(*hclsyntax.ObjectConsExpr); ok {
			for _, item := range passed.Items {
				if strings.Join(reference(item.KeyExpr), ".") == provider {
					return s.parent.findProvider(strings.Join(reference(item.ValueExpr), "."))
				}
			}
		}
	}
	source := s.config.source(localName(provider))
	if provider != localName(provider) {
		return providerKey{} // an alias that nobody declares is Terraform's to complain of
	}
	if s.parent == nil {
		return providerKey{implied: source}
	}
	return s.parent.inherited(source)
}

// inherited returns the default configuration of a provider, as a child module gets it: by its
// source, since local names may differ.
func (s *scope) inherited(source string) providerKey {
	name := path.Base(source)
	for local, required := range s.config.requiredProviders {
		if sameSource(required.Source, source) {
			name = local
		}
	}
	switch {
	case sameSource(s.config.source(name), source):
		return s.findProvider(name)
	case s.parent != nil:
		return s.parent.inherited(source)
	}
	return providerKey{implied: source}
}

// sameSource takes a source without a host for the same as one with any.
func sameSource(a, b string) bool {
	return a == b || strings.HasSuffix(a, "/"+b) || strings.HasSuffix(b, "/"+a)
}

// isProxy reports whether a child module's provider block only stands for the one it is given.
func isProxy(block *hclsyntax.Block) bool {
	for name := range block.Body.Attributes {
		if name != "alias" && name != "version" {
			return false
		}
	}
	return len(block.Body.Blocks) == 0
}
