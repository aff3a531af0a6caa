package providers

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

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
	address, err := tfaddr.ParseProviderSource(terraform.ProviderAddress(source, s.CLI.DefaultRegistry()))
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

// release returns the sources of a locked version. Every fetch starts here, so it applies the policy.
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
	// A zh: hash covers the zip, so it cannot verify an unpacked directory. Terraform accepts such a
	// directory if the entry has no other kind of hash.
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
	if s.tofuAtLeast("1.10.0") {
		hashes = append(hashes, pkg.among(claims.Own)...)
	}
	if s.tofuAtLeast("1.12.0") {
		hashes = append(hashes, claims.Listed...)
	}
	return hashes
}

func (s *session) tofuAtLeast(first string) bool {
	return s.CLI.Name == terraform.Tofu && s.cliAtLeast(first)
}

// cliAtLeast is false for a CLI that terraform.CLI.AtLeast cannot judge, because only its name is known.
func (s *session) cliAtLeast(first string) bool {
	return s.CLI.Version != nil && s.CLI.AtLeast(first)
}

func mismatch(found string) error {
	return &report.Failure{
		Cause: report.LockfileMismatch,
		Err:   fmt.Errorf("its package for %s (%s) matches none of the checksums in %s", terraform.Platform, found, lockfile.Name),
		Fix: "If the lock file was written on another platform, run `tfwrap lock` there and commit the result.\n" +
			"Otherwise the package is not the one that was locked: find out why before you change the lock file.",
	}
}
