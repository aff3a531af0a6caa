// Package module reads a Terraform configuration, with its child modules, as far as that is
// possible without providers or state. It never fails: what it cannot read is left out, and what it
// cannot work out is unknown.
package module

import (
	"maps"
	"slices"
	"sync"

	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
)

// Options says which configuration to read, and where its variables come from.
type Options struct {
	// Dir is the root module and DataDir its .terraform. Both are absolute.
	Dir, DataDir string
	Env          environ.Env
	Inv          args.Invocation
	// Tofu makes .tofu files count, each in place of the .tf file of its name.
	Tofu bool
}

// Module is a root module together with every module that it calls. Its methods are safe for
// concurrent use.
type Module struct {
	// Empty says that the root module has no configuration files.
	Empty bool
	// RequiredVersions holds every module's required_version.
	RequiredVersions []string
	// Providers are sorted, and include those that a block merely implies, but neither the built-in one
	// nor one whose source is not a constant.
	Providers []Requirement
	// Backend is nil if the root module has neither a backend nor a cloud block.
	Backend *Backend
	// StateStore is the provider that stores the state, which init starts, or nil. Its Source is "" if it is not known.
	StateStore *Requirement
	// Calls has each parent before its children.
	Calls []Call
	// ResourceTypes (ephemeral ones too) and DataSourceTypes are sorted.
	ResourceTypes, DataSourceTypes []string
	// Incomplete says that a file could not be read or a module is not installed, so that the
	// lists above may lack something.
	Incomplete bool
	// Doubt is the first block or setting that is not known, or a provider's source or version that is not
	// a constant. If it is not "", the CLI may see other providers, or run other things, than are listed here.
	Doubt string
	// Faults are the files that could not be read.
	Faults []Fault

	eval           *evaluator
	scopes         []*scope // the root first
	providerBlocks struct {
		sync.Once
		list []Block
	}
}

// Fault is a configuration file that was left out.
type Fault struct {
	// Place is the file, relative to the root module, and the line if there is one.
	Place, Problem string
	// Invalid says that Terraform refuses the file too. Otherwise it is only past a limit here.
	Invalid bool
}

// Load reads a configuration. Each directory is parsed once, however often it is called, and
// nothing is evaluated but module sources and the backend until a method asks for it.
func Load(opts Options) *Module {
	m := &Module{eval: newEvaluator(opts)}
	l := loader{Options: opts, module: m, manifest: readManifest(opts.DataDir), configs: map[string]*config{}}
	root := &scope{eval: m.eval, dir: opts.Dir, config: l.config(opts.Dir)}
	l.add(root, true)

	m.Empty = root.config.files == 0
	m.Backend, m.StateStore = root.backend(), root.config.stateStoreProvider()
	m.Incomplete = m.Incomplete || len(m.Faults) > 0
	var configs []*config
	for _, dir := range slices.Sorted(maps.Keys(l.configs)) {
		configs = append(configs, l.configs[dir])
	}
	m.Providers = requirements(configs)
	m.summarise(configs)
	return m
}

func (m *Module) summarise(configs []*config) {
	for _, c := range configs {
		m.RequiredVersions = append(m.RequiredVersions, c.requiredVersions...)
		for _, r := range c.resources {
			switch r.Type {
			case "resource", "ephemeral":
				m.ResourceTypes = append(m.ResourceTypes, r.Labels[0])
			case "data":
				m.DataSourceTypes = append(m.DataSourceTypes, r.Labels[0])
			}
		}
	}
	m.RequiredVersions = sortedSet(m.RequiredVersions)
	m.ResourceTypes = sortedSet(m.ResourceTypes)
	m.DataSourceTypes = sortedSet(m.DataSourceTypes)
}

func sortedSet(list []string) []string {
	slices.Sort(list)
	return slices.Clip(slices.Compact(list))
}
