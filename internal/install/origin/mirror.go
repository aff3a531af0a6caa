package origin

import (
	"context"
	"fmt"
	"maps"
	"net/url"
	"slices"

	"github.com/apparentlymart/go-versions/versions"
	tfaddr "github.com/hashicorp/terraform-registry-address"
	svchost "github.com/hashicorp/terraform-svchost"

	"github.com/tfwrap/tfwrap/internal/install/fetch"
	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
)

// networkMirror speaks the provider network mirror protocol, which has no signatures.
type networkMirror struct {
	*Finder
	base     string
	provider tfaddr.Provider
}

func (m networkMirror) identity() string { return "mirror " + m.base }

func (m networkMirror) versions(ctx context.Context) (Offer, error) {
	index, _, err := askMirror[struct{ Versions map[string]struct{} }](ctx, m, "index.json")
	if fetch.IsNotFound(err) {
		return Offer{}, ErrNotFound
	}
	return Offer{Versions: parseVersions(slices.Collect(maps.Keys(index.Versions)))}, err
}

// find does not pass a 404 on to the next source, since the CLI does not.
func (m networkMirror) find(ctx context.Context, version versions.Version, platform string) (Package, error) {
	type archive struct {
		URL    string
		Hashes []string
	}
	release, from, err := askMirror[struct{ Archives map[string]archive }](ctx, m, version.String()+".json")
	if err != nil {
		return Package{}, err
	}
	offered, ok := release.Archives[platform]
	if !ok {
		return Package{}, ErrNotFound
	}
	pkg := Package{Source: m.identity(), Claims: Claims{Own: lockfile.Checkable(offered.Hashes)}}
	if len(offered.Hashes) > 0 && len(pkg.Own) == 0 {
		return Package{}, fmt.Errorf("the mirror at %s gives neither an h1 nor a zh checksum", from.Host)
	}
	pkg.URL, err = follow(from, offered.URL)
	return pkg, err
}

func askMirror[T any](ctx context.Context, m networkMirror, file string) (answer T, from *url.URL, err error) {
	base, err := url.Parse(m.base)
	if err != nil {
		return answer, nil, err
	}
	host, err := svchost.ForComparison(svchost.ForDisplay(base.Host))
	if err != nil {
		return answer, nil, err
	}
	token, err := m.Config.Token(ctx, host)
	if err != nil {
		return answer, nil, err
	}
	path := m.provider.Hostname.String() + "/" + m.provider.Namespace + "/" + m.provider.Type + "/" + file
	return getJSON[T](ctx, m.Finder, base.ResolveReference(&url.URL{Path: path}), token)
}
