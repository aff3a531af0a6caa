package providers

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/tfwrap/tfwrap/internal/install/origin"
	"github.com/tfwrap/tfwrap/internal/install/store"
	"github.com/tfwrap/tfwrap/internal/sys/clone"
	"github.com/tfwrap/tfwrap/internal/sys/disk"
	"github.com/tfwrap/tfwrap/internal/sys/treesum"
	"github.com/tfwrap/tfwrap/internal/terraform/datadir"
	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
)

// Restore comes before every command but init. It replaces the packages that tfwrap installed and that
// have been damaged since, perhaps through another project's hard link, and turns symbolic links into
// a store into real files. The lock file stays as it is, so a saved plan still applies.
func (i Installer) Restore(ctx context.Context, p Project) error {
	s := i.open(p)
	locks, _ := s.readLocks() // Terraform says what is wrong with a bad one
	if len(locks.Providers) == 0 {
		return s.permitAll(locks)
	}
	return each(ctx, locks.Providers, func(ctx context.Context, locked *lockfile.Provider) error {
		if !s.isBroken(ctx, *locked) {
			if s.isStoreLink(*locked) || s.isOwnCacheLink(*locked) {
				s.adopt(ctx, *locked)
			}
			return nil
		}
		pkg, err := s.obtain(ctx, *locked, preferStore)
		if err == nil {
			return disk.Explain(s.install(ctx, *locked, pkg))
		}
		if s.isFatal(ctx, err) {
			return err
		}
		_ = clone.Remove(datadir.InstallPath(s.DataDir, *locked)) // now it is plainly not installed, and an init will say why
		return nil
	})
}

func (s *session) isStoreLink(locked lockfile.Provider) bool {
	target, _ := os.Readlink(datadir.InstallPath(s.DataDir, locked))
	return store.IsEntry(target)
}

// sharedSum returns the hash that a package had when tfwrap installed it, or "" for one that it did not.
func (s *session) sharedSum(locked lockfile.Provider) string {
	if info, err := os.Lstat(datadir.InstallPath(s.DataDir, locked)); err != nil || !info.IsDir() {
		return ""
	}
	sum, _ := os.ReadFile(s.markFile(locked))
	return string(sum)
}

// isBroken reports whether a package is a link to nothing, or came from the store and is no longer what
// it was. It leases the store's entry for one that is sound, which so counts as used.
func (s *session) isBroken(ctx context.Context, locked lockfile.Provider) bool {
	path, accepted := datadir.InstallPath(s.DataDir, locked), lockfile.Checkable(locked.Hashes)
	if _, err := os.Readlink(path); err == nil {
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			return true
		}
		if !s.isStoreLink(locked) || len(accepted) == 0 {
			return false
		}
	} else if was := s.sharedSum(locked); was != "" && (len(accepted) == 0 || slices.Contains(accepted, was)) {
		accepted = append(accepted, was)
	} else {
		return false
	}
	if version, err := origin.ParseVersion(locked.Version); err == nil {
		s.lookup(ctx, release{source: locked.Source, version: version}, accepted)
	}
	sum, err := treesum.Sum(path, s.Memo)
	return err != nil || !slices.Contains(accepted, sum) || !canRun(path, locked.Source)
}

func canRun(dir, source string) bool {
	files, _ := os.ReadDir(dir)
	info, err := os.Stat(datadir.Binary(dir, source, files))
	return err == nil && info.Mode()&0o111 != 0
}

// hasAlready reports whether the project holds a package that matches the entry.
func (s *session) hasAlready(ctx context.Context, locked lockfile.Provider) bool {
	if len(locked.Hashes) == 0 || s.isOwnCacheLink(locked) || s.isBroken(ctx, locked) {
		return false
	}
	sum, err := treesum.Sum(datadir.InstallPath(s.DataDir, locked), s.Memo)
	return err == nil && slices.Contains(locked.Hashes, sum)
}

// unshare removes the shared packages over which the CLI might unpack a provider, and so write into the
// store and into other projects. One that the lock file vouches for stays, since the CLI leaves it alone.
func (s *session) unshare(ctx context.Context, plan *initPlan) {
	for _, pkg := range datadir.Present(s.DataDir) {
		isLink := s.isStoreLink(pkg)
		supplied := slices.ContainsFunc(plan.choices, func(c choice) bool {
			return c.Source == pkg.Source && c.role == unmanaged && (!isLink || c.Version == pkg.Version)
		})
		if supplied || !isLink && s.sharedSum(pkg) == "" {
			continue
		}
		if locked, _ := plan.before.Find(pkg.Source); locked.Version != pkg.Version || !s.hasAlready(ctx, locked) {
			_ = clone.Remove(datadir.InstallPath(s.DataDir, pkg))
			_ = os.Remove(s.markFile(pkg))
		}
	}
}

// adopt shares with the store a package that tfwrap did not install as it does now: a copy that the CLI
// has made, or a link into a plugin cache or a store. Only what the lock file vouches for is touched,
// and it keeps its content. If any step fails, the package stays as it is, which works too.
func (s *session) adopt(ctx context.Context, locked lockfile.Provider) {
	path, cloneDir := datadir.InstallPath(s.DataDir, locked), shareOrCopy
	if target, err := os.Readlink(path); err == nil {
		switch cached := s.inUsersCache(locked); {
		case store.IsEntry(target), s.isOwnCacheLink(locked):
		case cached != "" && isSamePlace(target, cached):
			cloneDir = clone.Copy // the CLI writes over what is in its cache
		default:
			return // the user's own mirror
		}
		if _, err := os.Readlink(target); err == nil { // the cache in turn links to a mirror
			if mirror, err := filepath.EvalSymlinks(target); err == nil {
				_ = s.install(ctx, locked, unpacked{dir: mirror})
			}
			return
		}
	} else if slices.Contains(locked.Hashes, s.sharedSum(locked)) {
		return
	}
	sum, err := treesum.Sum(path, s.Memo)
	if err != nil || !slices.Contains(locked.Hashes, sum) || !canRun(path, locked.Source) {
		return
	}
	if pkg, err := s.take(ctx, locked, path, sum, cloneDir); err == nil {
		_ = s.install(ctx, locked, pkg)
	}
}

func shareOrCopy(src, dst string) error {
	if clone.Share(src, dst) == nil {
		return nil
	}
	if err := os.RemoveAll(dst); err != nil {
		return err
	}
	return clone.Copy(src, dst)
}
