package cliconfig

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/hashicorp/hcl"
	"github.com/hashicorp/hcl/hcl/ast"
	svchost "github.com/hashicorp/terraform-svchost"

	"github.com/tfwrap/tfwrap/internal/terraform"
)

// The kinds of Method that every CLI knows. OpenTofu has more.
const (
	Direct           = "direct"
	FilesystemMirror = "filesystem_mirror"
	NetworkMirror    = "network_mirror"
)

// Method is one way to install a provider.
type Method struct {
	// Kind is the name of the block.
	Kind string
	// Location is a mirror's URL, or its path, which is relative to the directory that the CLI works in.
	Location string
	// Fallback marks the registry that serves only what none of the methods before it holds.
	Fallback bool
}

type installation struct {
	methods      []selector
	devOverrides []string
}

type selector struct {
	Method
	include, exclude []pattern
}

// pattern is a host, a namespace and a type, of which the last few may be "*".
type pattern []string

// Methods returns the ways to install a provider, given as host/namespace/type, in order.
func (c *Config) Methods(source string) []Method {
	var methods []Method
	if c.installation == nil {
		for _, dir := range c.places.impliedMirrors() {
			if info, err := os.Stat(dir); err == nil && info.IsDir() {
				methods = append(methods, Method{Kind: FilesystemMirror, Location: dir})
			}
		}
		return append(methods, Method{Kind: Direct, Fallback: true})
	}
	matches := func(p pattern) bool {
		return slices.EqualFunc(p, strings.Split(source, "/"), func(want, got string) bool { return want == "*" || want == got })
	}
	for _, s := range c.installation.methods {
		if !slices.ContainsFunc(s.exclude, matches) && (len(s.include) == 0 || slices.ContainsFunc(s.include, matches)) {
			methods = append(methods, s.Method)
		}
	}
	return methods
}

func decodeInstallation(block *ast.ObjectItem, defaultRegistry string) (*installation, error) {
	body, err := bodyOf(block)
	if err != nil {
		return nil, err
	}
	decoded := &installation{}
	for _, item := range body.List.Items {
		if err := decoded.add(item, defaultRegistry); err != nil {
			return nil, fmt.Errorf("line %d: %s: %w", item.Pos().Line, keyOf(item), err)
		}
	}
	return decoded, nil
}

func bodyOf(item *ast.ObjectItem) (*ast.ObjectType, error) {
	body, ok := item.Val.(*ast.ObjectType)
	if !ok || !item.Keys[0].Token.JSON && (item.Assign.Line != 0 || len(item.Keys) > 1) {
		return nil, fmt.Errorf("%s must be a block, with no label and no equals sign", keyOf(item))
	}
	return body, nil
}

func (in *installation) add(item *ast.ObjectItem, defaultRegistry string) error {
	body, err := bodyOf(item)
	if err != nil {
		return err
	}
	if keyOf(item) == "dev_overrides" {
		return in.addOverrides(body, defaultRegistry)
	}
	var decoded struct {
		Path, URL        string
		Include, Exclude []string
		TrustAll         bool `hcl:"trust_all_hashes"`
	}
	if err := hcl.DecodeObject(&decoded, body); err != nil {
		return err
	}
	s := selector{Method: Method{Kind: keyOf(item)}}
	switch s.Kind {
	case FilesystemMirror:
		if s.Location = decoded.Path; s.Location == "" {
			return errors.New("it needs a path")
		}
	case NetworkMirror:
		if address, err := url.Parse(decoded.URL); err != nil || address.Scheme != "https" || address.Host == "" {
			return errors.New("it needs an https url")
		}
		if s.Location = decoded.URL; decoded.TrustAll {
			s.Kind += " with trust_all_hashes"
		}
	}
	if s.include, err = parsePatterns(decoded.Include, defaultRegistry); err != nil {
		return err
	}
	s.exclude, err = parsePatterns(decoded.Exclude, defaultRegistry)
	in.methods = append(in.methods, s)
	return err
}

func (in *installation) addOverrides(body *ast.ObjectType, defaultRegistry string) error {
	if len(in.methods) > 0 {
		return errors.New("it must come before the other blocks")
	}
	var paths map[string]string
	if err := hcl.DecodeObject(&paths, body); err != nil {
		return err
	}
	for _, source := range slices.Sorted(maps.Keys(paths)) {
		parts, err := parsePattern(terraform.ProviderAddress(source, defaultRegistry), defaultRegistry)
		if err != nil {
			return err
		}
		in.devOverrides = append(in.devOverrides, strings.Join(parts, "/"))
	}
	return nil
}

func parsePatterns(texts []string, defaultRegistry string) (patterns []pattern, err error) {
	patterns = make([]pattern, len(texts))
	for i, text := range texts {
		if patterns[i], err = parsePattern(text, defaultRegistry); err != nil {
			return nil, err
		}
	}
	return patterns, nil
}

func parsePattern(text, defaultRegistry string) (pattern, error) {
	p := pattern(strings.Split(strings.ToLower(text), "/"))
	if len(p) == 2 {
		p = slices.Insert(p, 0, defaultRegistry)
	}
	if len(p) != 3 || slices.Contains(p, "") {
		return nil, fmt.Errorf("%q is neither namespace/type nor host/namespace/type", text)
	}
	for i, part := range p {
		if strings.Contains(part, "*") && slices.ContainsFunc(p[i:], func(later string) bool { return later != "*" }) {
			return nil, fmt.Errorf("%q may have * only as a whole part, and in every part after that", text)
		}
	}
	if p[0] == "*" {
		return p, nil
	}
	host, err := svchost.ForComparison(p[0])
	if err != nil {
		return nil, fmt.Errorf("%q: %w", text, err)
	}
	p[0] = host.ForDisplay()
	return p, nil
}
