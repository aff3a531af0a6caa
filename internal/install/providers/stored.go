package providers

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfwrap/tfwrap/internal/install/archive"
	"github.com/tfwrap/tfwrap/internal/install/origin"
	"github.com/tfwrap/tfwrap/internal/install/store"
	"github.com/tfwrap/tfwrap/internal/sys/atomicfile"
	"github.com/tfwrap/tfwrap/internal/sys/clone"
	"github.com/tfwrap/tfwrap/internal/sys/treesum"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
)

// Two kinds of note lie beside a provider in the store: the hash of the zip that it came in, and for
// each chain of servers that has offered it, the checksums that they gave.
const (
	zipNote    = "zip-v1"
	claimsNote = "claims-v1-%x.json"
)

func (r release) key(digest string) store.Key {
	return store.Key{Kind: "provider", Name: r.source, Version: r.version.String(), Platform: terraform.Platform, Digest: digest}
}

func (r release) claimsFile(pkg unpacked) string {
	return filepath.Join(store.Notes(pkg.dir), fmt.Sprintf(claimsNote, sha256.Sum256([]byte(r.chain.Identity()))))
}

// recall returns a stored package that matches one of the hashes, if these very sources offered it before.
func (s *session) recall(ctx context.Context, r release, hashes []string) (unpacked, bool) {
	pkg, ok := s.lookup(ctx, r, hashes)
	if !ok {
		return pkg, false
	}
	text, err := os.ReadFile(r.claimsFile(pkg))
	if err != nil || json.Unmarshal(text, &pkg.claims) != nil {
		return pkg, false
	}
	all := slices.Concat(pkg.claims.Own, pkg.claims.Signed, pkg.claims.Listed)
	return pkg, !slices.ContainsFunc(all, func(hash string) bool { return !lockfile.IsHash(hash) })
}

// lookup finds a package by its contents, so that two sources that name it differently share one copy.
func (s *session) lookup(ctx context.Context, r release, hashes []string) (unpacked, bool) {
	if len(hashes) == 0 {
		return unpacked{}, false
	}
	for _, key := range s.Store.Find(r.key("")) {
		if entry, ok := s.Store.Lookup(ctx, key); ok {
			if pkg := s.unpackedOf(entry); len(pkg.among(hashes)) > 0 {
				return pkg, true
			}
		}
	}
	return unpacked{}, false
}

// unpackedOf also passes the hash that the store has just verified on to Memo.
func (s *session) unpackedOf(entry store.Entry) unpacked {
	if tree, err := treesum.Scan(entry.Dir); err == nil {
		tree.Share(store.Notes(entry.Dir), s.Memo)
	}
	pkg := unpacked{dir: entry.Dir, contents: contents{h1: entry.Sum, zip: entry.Digest}}
	if !lockfile.IsHash(pkg.zip) || lockfile.IsH1(pkg.zip) {
		noted, _ := os.ReadFile(filepath.Join(store.Notes(entry.Dir), zipNote))
		if pkg.zip = string(noted); !lockfile.IsHash(pkg.zip) {
			pkg.zip = "zh:unknown" // it matches nothing, and still says that the package was packed
		}
	}
	return pkg
}

// keep puts a zip's files into the store, unless they are there.
func (s *session) keep(ctx context.Context, r release, found origin.Package) (unpacked, error) {
	expected := found.Own
	if found.File != "" {
		sum, err := zipHash(found.File)
		if err != nil {
			return unpacked{}, err
		}
		expected = []string{sum}
	}
	pkg, ok := s.lookup(ctx, r, expected)
	if !ok {
		var err error
		if pkg, err = s.ensure(ctx, r, found, expected); err != nil {
			return pkg, err
		}
	}
	pkg.claims = found.Claims
	if text, err := json.Marshal(found.Claims); err == nil && found.URL != nil {
		_ = atomicfile.Write(r.claimsFile(pkg), text, 0o644) // without it, the next init asks again
	}
	return pkg, nil
}

func (s *session) ensure(ctx context.Context, r release, found origin.Package, expected []string) (unpacked, error) {
	digest := strings.Join(slices.Sorted(slices.Values(expected)), " ")
	if digest == "" { // a mirror need not give a checksum
		digest = fmt.Sprintf("from:%x", sha256.Sum256([]byte(found.Source)))
	}
	return s.store(ctx, r.key(digest), func(ctx context.Context, dir, scratch string) error {
		h1, err := fill(ctx, r.finder, found, expected, dir, scratch)
		if err != nil {
			return err
		}
		if twin, ok := s.lookup(ctx, r, []string{h1}); ok { // it came from a source that gave no zip's hash
			_ = clone.Replace(dir, func(fresh string) error { return clone.Share(twin.dir, fresh) })
		}
		return nil
	})
}

// take returns the stored package that has the files of dir, whose hash is h1, and stores them if need be.
func (s *session) take(ctx context.Context, locked lockfile.Provider, dir, h1 string, cloneDir func(src, dst string) error) (unpacked, error) {
	version, err := origin.ParseVersion(locked.Version)
	if err != nil {
		return unpacked{}, err
	}
	r := release{source: locked.Source, version: version}
	if pkg, ok := s.lookup(ctx, r, []string{h1}); ok {
		return pkg, nil
	}
	return s.store(ctx, r.key(h1), func(_ context.Context, content, _ string) error {
		if err := s.cloneVerified(dir, content, h1, cloneDir); err != nil {
			return err
		}
		tree, err := treesum.Scan(content)
		if err == nil {
			tree.Share(s.Memo, store.Notes(content))
		}
		return err
	})
}

func (s *session) store(ctx context.Context, key store.Key, fill store.Fill) (unpacked, error) {
	// A temporary store would stand in, and the CLI can as well download for a single run by itself.
	if _, stored := s.Store.Lookup(ctx, key); !stored && !s.Store.Writable() {
		return unpacked{}, errors.New("the store cannot be written")
	}
	if _, err := s.Store.Ensure(ctx, key, fill); err != nil {
		return unpacked{}, err
	}
	entry, ok := s.Store.Lookup(ctx, key)
	if !ok {
		return unpacked{}, errors.New("its files changed in the store as soon as they were put there")
	}
	return s.unpackedOf(entry), nil
}

func fill(ctx context.Context, finder *origin.Finder, found origin.Package, expected []string, dir, scratch string) (h1 string, err error) {
	file, sum, err := fetchZip(ctx, finder, found, scratch)
	if err != nil {
		return "", err
	}
	if err := checkBeforeReading(sum, expected); err != nil {
		return "", err
	}
	if err := archive.Unpack(file, dir); err != nil {
		return "", err
	}
	if err := checkPlainZip(file); err != nil {
		return "", err
	}
	if found.File != "" { // unlike a download, it is not ours alone
		if after, err := zipHash(file); err != nil || after != sum {
			return "", fmt.Errorf("%s changed while it was read", file)
		}
	}
	h1, err = treesum.Sum(dir, store.Notes(dir)) // where the store will find it
	if err != nil {
		return "", err
	}
	if err := checkZip(file, contents{h1, sum}, expected); err != nil {
		return "", err
	}
	return h1, os.WriteFile(filepath.Join(store.Notes(dir), zipNote), []byte(sum), 0o666)
}
