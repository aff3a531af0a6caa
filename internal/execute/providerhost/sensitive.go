package providerhost

import (
	"maps"
	"path"
	"slices"
	"sync"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"
	"google.golang.org/protobuf/encoding/protowire"
)

// The fields of a provider's schema that map the names of types to their schemas.
const (
	resourceSchemas  protowire.Number = 2
	dataSchemas      protowire.Number = 3
	ephemeralSchemas protowire.Number = 8
)

// carrier says in which fields a method's messages hold a value of the type that the call names.
type carrier struct {
	schemas           protowire.Number
	request, response []protowire.Number
}

// carriers lacks ImportResourceState, whose result Terraform at once sends back in a ReadResource.
var carriers = map[string]carrier{
	"ValidateResourceTypeConfig":      {resourceSchemas, []protowire.Number{2}, nil},
	"ValidateResourceConfig":          {resourceSchemas, []protowire.Number{2}, nil},
	"UpgradeResourceState":            {resourceSchemas, nil, []protowire.Number{1}},
	"MoveResourceState":               {resourceSchemas, nil, []protowire.Number{1}},
	"ReadResource":                    {resourceSchemas, []protowire.Number{2}, []protowire.Number{1}},
	"PlanResourceChange":              {resourceSchemas, []protowire.Number{2, 4}, []protowire.Number{1}},
	"ValidateDataSourceConfig":        {dataSchemas, []protowire.Number{2}, nil},
	"ValidateDataResourceConfig":      {dataSchemas, []protowire.Number{2}, nil},
	"ReadDataSource":                  {dataSchemas, []protowire.Number{2}, []protowire.Number{1}},
	"ValidateEphemeralResourceConfig": {ephemeralSchemas, []protowire.Number{2}, nil},
	"OpenEphemeralResource":           {ephemeralSchemas, []protowire.Number{2}, []protowire.Number{3}},
}

// sensitiveValues collects what a provider's schema calls sensitive in the values of its resources.
// The zero value is ready, and is safe for concurrent use.
type sensitiveValues struct {
	mu sync.Mutex
	// layouts holds nil for a type with no sensitive attribute, whose messages are then not decoded.
	layouts map[typeKey]*layout
	found   map[string]bool
}

type typeKey struct {
	schemas protowire.Number
	name    string
}

type layout struct {
	shape
	valueType cty.Type
}

// note reads a call's request, and its response, which may be nil.
func (v *sensitiveValues) note(p *provider, r request, response message) {
	defer func() { _ = recover() }() // a malformed value is for Terraform to refuse
	c, carries := carriers[path.Base(r.full)]
	if !carries {
		return
	}
	l := v.layout(p, typeKey{c.schemas, r.call().ResourceType})
	if l == nil {
		return
	}
	for _, field := range c.request {
		v.read(l, r.body.field(field))
	}
	for _, field := range c.response {
		v.read(l, response.field(field))
	}
}

func (v *sensitiveValues) layout(p *provider, key typeKey) *layout {
	const nameField, schemaField, blockField = 1, 2, 2
	schema := p.knownSchema()
	v.mu.Lock()
	defer v.mu.Unlock()
	if l, seen := v.layouts[key]; seen || schema == nil {
		return l
	}
	if v.layouts == nil {
		v.layouts, v.found = map[typeKey]*layout{}, map[string]bool{}
	}
	v.layouts[key] = nil
	for entry := range schema.fields(key.schemas) {
		if string(entry.field(nameField)) != key.name {
			continue
		}
		s := shape{protocol: p.protocol, sensitive: map[string]bool{}}
		valueType := s.block(entry.field(schemaField).field(blockField), "")
		if slices.Contains(slices.Collect(maps.Values(s.sensitive)), true) {
			v.layouts[key] = &layout{s, valueType}
		}
		break
	}
	return v.layouts[key]
}

func (v *sensitiveValues) read(l *layout, dynamic message) {
	const msgpackField = 1
	value, err := msgpack.Unmarshal(dynamic.field(msgpackField), l.valueType)
	if err != nil {
		return
	}
	secrets := l.secrets(value, false)
	v.mu.Lock()
	defer v.mu.Unlock()
	for _, secret := range secrets {
		v.found[secret] = true
	}
}

func (v *sensitiveValues) all() []string {
	v.mu.Lock()
	defer v.mu.Unlock()
	return slices.Collect(maps.Keys(v.found))
}
