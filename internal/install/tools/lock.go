package tools

import (
	"context"
	"fmt"
	"maps"
	"net"
	"net/url"
	"os"
	"path"
	"path/filepath"

	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/install/fetch"
)

// Lock records the checksums that the repository's tools lack for these platforms. It never changes
// one that is recorded, and writes the lock file only when it has them all.
func (i Installer) Lock(ctx context.Context, repo config.Repo, platforms []string) error {
	if err := i.mayUse(repo.Tools); err != nil {
		return err
	}
	var locked []config.Tool
	for _, tool := range repo.Tools {
		r, err := recipeFor(tool)
		if err != nil {
			return err
		}
		sums := map[string]string{}
		maps.Copy(sums, tool.SHA256)
		for _, platform := range platforms {
			if sums[platform] != "" || !r.covers(platform) {
				continue
			}
			if sums[platform], err = i.checksum(ctx, tool, r.fill(tool.Version, platform)); err != nil {
				return fmt.Errorf("lock %s %s for %s: %w", tool.Name, tool.Version, platform, err)
			}
		}
		tool.SHA256 = sums
		locked = append(locked, tool)
	}
	return config.WriteLock(repo.Dir, locked)
}

// checksum takes the publisher's word where there is one, which saves the download.
func (i Installer) checksum(ctx context.Context, tool config.Tool, r recipe) (string, error) {
	if !isTamperProof(r.URL) {
		return "", config.Mistake(tool.File, tool.Line, "what comes over plain http cannot be trusted: use https, or give sha256 in the block")
	}
	if r.Checksums != "" {
		list, err := i.Fetch.Get(ctx, r.Checksums)
		if err != nil && !fetch.IsNotFound(err) {
			return "", err
		}
		sums := fetch.ParseSums(list)
		for _, name := range []string{path.Base(r.URL), ""} {
			if sums[name] != "" {
				return sums[name], nil
			}
		}
	}
	scratch, err := os.MkdirTemp("", "tfwrap-lock-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)
	return i.download(ctx, r, filepath.Join(scratch, "download"))
}

// isTamperProof reports whether nobody on the network could change what comes from the URL.
func isTamperProof(address string) bool {
	u, err := url.Parse(address)
	return err == nil && (u.Scheme == "https" || u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback())
}
