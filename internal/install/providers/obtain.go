package providers

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/apparentlymart/go-versions/versions"
	tfaddr "github.com/hashicorp/terraform-registry-address"

	"github.com/tfwrap/tfwrap/internal/install/origin"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/treesum"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/datadir"
	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
)

// contents identify a package. zip is "" for one that was never packed.
type contents struct{ h1, zip string }

// among returns those of the hashes that are this package's.
func (c contents) among(hashes []string) []string {
	return slices.DeleteFunc(slices.Clone(hashes), func(hash string) bool { return hash != c.h1 && hash != c.zip })
}

// unpacked is a package that is ready to be installed, in the store or in a mirror.
type unpacked struct {
	dir string
	contents
	claims origin.Claims
}

// release is one version of a provider, and the sources that may have it.
type release struct {
	source  string
	address tfaddr.Provider
	version versions.Version
	finder  *origin.Finder
	chain   origin.Chain
}

// sources returns a release that has no version yet.
func (s *session) sources(source string) (r release, err error) {
	if r.finder, err = s.finder(); err != nil {
		return r, err
	}
	if !strings.Contains(source, "/") {
		source = "hashicorp/" + source
	}
	if strings.Count(source, "/") == 1 {
		source = s.CLI.DefaultRegistry() + "/" + source
	}
	address, err := tfaddr.ParseProviderSource(source)
	if err != nil {
		return r, err
	}
	if address.IsLegacy() || address.IsBuiltIn() {
		return r, errors.New("it is not a provider that can be installed")
	}
	r.source, r.address = address.String(), address
	r.chain, err = r.finder.Chain(address)
	return r, err
}

// release applies the policy, so nothing is fetched without that.
func (s *session) release(locked lockfile.Provider) (release, error) {
	if err := s.permit(locked); err != nil {
		return release{}, err
	}
	r, err := s.sources(locked.Source)
	if err == nil {
		r.version, err = origin.ParseVersion(locked.Version)
	}
	return r, err
}

// reach says when obtain asks a server about a package that the lock file pins.
type reach int

const (
	// preferStore asks only if the store lacks it.
	preferStore reach = iota
	// preferServer asks in any case, as the CLI does, but makes do with the store if that fails.
	preferServer
	// storeOnly never asks.
	storeOnly
)

// obtain returns this platform's package of a provider, having checked it against the entry's hashes.
func (s *session) obtain(ctx context.Context, locked lockfile.Provider, how reach) (pkg unpacked, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("provider %s %s: %w", locked.Source, locked.Version, err)
		}
	}()
	r, err := s.release(locked)
	if err != nil {
		return pkg, err
	}
	hashes := lockfile.Checkable(locked.Hashes)
	if pkg, err = s.locate(ctx, r, hashes, how); err != nil {
		return pkg, err
	}
	// A zh says nothing of a directory, so Terraform lets one pass if the entry has no other kind.
	if pkg.zip == "" && !slices.ContainsFunc(hashes, lockfile.IsH1) {
		hashes = nil
	}
	if len(hashes) > 0 && len(pkg.among(hashes)) == 0 {
		return pkg, mismatch(pkg.h1)
	}
	files, err := os.ReadDir(pkg.dir)
	if err == nil && datadir.Binary(pkg.dir, r.source, files) == "" {
		err = errors.New("its package holds no program that is named after it")
	}
	return pkg, err
}

func (s *session) locate(ctx context.Context, r release, hashes []string, how reach) (unpacked, error) {
	found, err := r.chain.Local().Find(ctx, r.version, terraform.Platform)
	if errors.Is(err, origin.ErrNotFound) {
		pkg, stored := s.recall(ctx, r, hashes)
		if stored && how != preferServer {
			return pkg, nil
		}
		if how != storeOnly {
			found, err = r.chain.Find(ctx, r.version, terraform.Platform)
		}
		if failure, ok := errors.AsType[*report.Failure](err); ok && stored && failure.Cause == report.RegistryUnavailable {
			return pkg, nil
		}
	}
	if err != nil {
		return unpacked{}, err
	}
	return s.unpack(ctx, r, found)
}

func (s *session) unpack(ctx context.Context, r release, found origin.Package) (unpacked, error) {
	if found.Dir == "" {
		return s.keep(ctx, r, found)
	}
	sum, err := treesum.Sum(found.Dir, s.Memo)
	return unpacked{dir: found.Dir, contents: contents{h1: sum}}, err
}

// recorded returns the hashes that this CLI adds to the lock file when it installs the package.
func (s *session) recorded(pkg contents, claims origin.Claims) []string {
	hashes := append([]string{pkg.h1}, claims.Signed...)
	if s.isTofuSince("1.10.0") {
		hashes = append(hashes, pkg.among(claims.Own)...)
	}
	if s.isTofuSince("1.12.0") {
		hashes = append(hashes, claims.Listed...)
	}
	return hashes
}

func (s *session) isTofuSince(first string) bool {
	return s.CLI.Name == terraform.Tofu && s.isSince(first)
}

func (s *session) isSince(first string) bool {
	return s.CLI.Version != nil && s.CLI.AtLeast(first)
}
