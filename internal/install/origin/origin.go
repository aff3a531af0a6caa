// Package origin finds provider packages where the user's CLI configuration says they are: in
// registries, network mirrors and filesystem mirrors. It follows the CLI's rules, and stores nothing.
package origin

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"github.com/apparentlymart/go-versions/versions"
	tfaddr "github.com/hashicorp/terraform-registry-address"

	"github.com/tfwrap/tfwrap/internal/install/fetch"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
	"github.com/tfwrap/tfwrap/internal/terraform/cliconfig"
)

// ErrNotFound says that no source has a provider, or none has it in that version and for that platform.
var ErrNotFound = errors.New("no source of the CLI configuration has it")

// ErrAlias says that a provider's host stands for that of the cloud or remote backend, which only the CLI knows.
var ErrAlias = errors.New(aliasHost + " stands for the host of the backend")

const aliasHost = "localterraform.com"

// Finder knows the sources of one CLI in one directory. It is safe for concurrent use.
type Finder struct {
	Config *cliconfig.Config
	Fetch  *fetch.Client
	Env    environ.Env
	CLI    terraform.CLI
	// Dir is where the CLI works. PluginDirs are init's -plugin-dir, which replace every other source.
	Dir        string
	PluginDirs []string
}

// Package is where one provider release is to be had. One of Dir, File and URL is set.
type Package struct {
	// Dir is an unpacked package, and File a zip, on this machine.
	Dir, File string
	URL       *url.URL
	// Source names the registry or mirror that gave URL.
	Source string
	Claims
}

// Claims are the checksums that a source gives, in the form of a lock file.
type Claims struct {
	// Own are this package's. If there are any, it must match one.
	Own []string `json:"own,omitempty"`
	// Signed are those of the release's signed list, and Listed those that a registry gives unsigned.
	Signed []string `json:"signed,omitempty"`
	Listed []string `json:"listed,omitempty"`
	// Unsigned says that the list has no signature, and Expired that its key or signature has expired.
	Unsigned bool `json:"unsigned,omitempty"`
	Expired  bool `json:"expired,omitempty"`
}

// Offer is what the sources list of a provider.
type Offer struct {
	Versions versions.List
	// Warned says that a registry has something to say of the provider, such as that it is deprecated.
	Warned bool
}

// Newest returns the latest of the allowed versions.
func (o Offer) Newest(allowed versions.Set) (versions.Version, error) {
	o.Versions.Sort()
	for _, version := range slices.Backward(o.Versions) {
		if allowed.Has(version) {
			return version, nil
		}
	}
	return versions.Unspecified, ErrNotFound
}

type source interface {
	// versions and find return ErrNotFound to pass the question on to the next source.
	versions(ctx context.Context) (Offer, error)
	find(ctx context.Context, version versions.Version, platform string) (Package, error)
	// identity differs for two sources that may answer differently.
	identity() string
}

// Chain is the sources of one provider, in the order in which they are asked.
type Chain []source

// Chain makes no request.
func (f *Finder) Chain(provider tfaddr.Provider) (Chain, error) {
	methods := f.Config.Methods(provider.String())
	if len(f.PluginDirs) > 0 {
		methods = nil
		for _, dir := range f.PluginDirs {
			methods = append(methods, cliconfig.Method{Kind: cliconfig.FilesystemMirror, Location: dir})
		}
	}
	var chain Chain
	foundLocally := false
	for _, method := range methods {
		switch method.Kind {
		case cliconfig.FilesystemMirror:
			mirror, err := scanMirror(args.Resolve(f.Dir, method.Location), provider)
			if err != nil {
				return nil, err
			}
			chain, foundLocally = append(chain, mirror), foundLocally || len(mirror.packages) > 0
		case cliconfig.NetworkMirror:
			chain = append(chain, networkMirror{f, method.Location, provider})
		case cliconfig.Direct:
			if method.Fallback && foundLocally {
				continue
			}
			if provider.Hostname == aliasHost {
				return nil, ErrAlias
			}
			chain = append(chain, &registry{Finder: f, provider: provider})
		default:
			return nil, fmt.Errorf("tfwrap does not read from a %s", method.Kind)
		}
	}
	return chain, nil
}

// Local returns the sources that come before the first one that needs a network.
func (c Chain) Local() Chain {
	for i, s := range c {
		if _, local := s.(filesystemMirror); !local {
			return c[:i]
		}
	}
	return c
}

// Identity is the same for two chains that ask the same servers by the same rules. It may hold a secret.
func (c Chain) Identity() string {
	var names []string
	for _, s := range c[len(c.Local()):] {
		names = append(names, s.identity())
	}
	return fmt.Sprintf("%q", names)
}

// Offer asks every source.
func (c Chain) Offer(ctx context.Context) (all Offer, err error) {
	for _, s := range c {
		some, err := s.versions(ctx)
		if err != nil && !errors.Is(err, ErrNotFound) {
			return Offer{}, err
		}
		all = Offer{append(all.Versions, some.Versions...), all.Warned || some.Warned}
	}
	return all, nil
}

// Find returns the package of the first source that has one. A registry's signature is checked here.
func (c Chain) Find(ctx context.Context, version versions.Version, platform string) (Package, error) {
	for _, s := range c {
		if pkg, err := s.find(ctx, version, platform); !errors.Is(err, ErrNotFound) {
			return pkg, err
		}
	}
	return Package{}, ErrNotFound
}

// parseVersions passes over what is not a version, as the CLI does.
func parseVersions(texts []string) versions.List {
	var list versions.List
	for _, text := range texts {
		if version, err := ParseVersion(text); err == nil {
			list = append(list, version)
		}
	}
	return list
}

// ParseVersion reads a version as the CLI does. The library panics on a number past 64 bits.
func ParseVersion(text string) (version versions.Version, err error) {
	defer func() {
		if recover() != nil {
			err = fmt.Errorf("%q is not a version", text)
		}
	}()
	return versions.ParseVersion(text)
}
