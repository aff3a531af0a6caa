package providers

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfwrap/tfwrap/internal/sys/clone"
	"github.com/tfwrap/tfwrap/internal/sys/files"
	"github.com/tfwrap/tfwrap/internal/sys/treesum"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
	"github.com/tfwrap/tfwrap/internal/terraform/cliconfig"
	"github.com/tfwrap/tfwrap/internal/terraform/datadir"
	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
)

// usersCache returns the plugin cache that the CLI would use, by its physical path if it exists.
func (s *session) usersCache() cliconfig.PluginCache {
	cache := cliconfig.PluginCache{Dir: s.Env.Get(cliconfig.PluginCacheVariable)}
	if finder, err := s.finder(); err == nil {
		cache = finder.Config.PluginCache()
	}
	if cache.Dir != "" {
		cache.Dir = args.Resolve(s.Dir, cache.Dir)
		cache.Dir = files.Physical(cache.Dir)
	}
	cache.MayBreakLockFile = cache.MayBreakLockFile || !s.cliAtLeast("1.4.0") // until then it always could
	return cache
}

// inUsersCache returns the directory in which the user's plugin cache has a release, or "".
func (s *session) inUsersCache(locked lockfile.Provider) string {
	if cache := s.usersCache(); cache.Dir != "" && isDir(datadir.PackagePath(cache.Dir, locked)) {
		return datadir.PackagePath(cache.Dir, locked)
	}
	return ""
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// fromUsersCache reports whether the CLI would take a package from the plugin cache, and so ask no source
// for it. If the lock file vouches for that package it returns it, and otherwise why it is left to the CLI.
func (s *session) fromUsersCache(ctx context.Context, locked lockfile.Provider) (pkg unpacked, taken bool, err error) {
	dir, mayBreak := s.inUsersCache(locked), s.usersCache().MayBreakLockFile
	if dir == "" || len(locked.Hashes) == 0 && !mayBreak {
		return pkg, false, nil
	}
	if err := s.permit(locked); err != nil {
		return pkg, true, err
	}
	sum, err := treesum.Sum(dir, s.Memo)
	if err != nil || !slices.Contains(locked.Hashes, sum) || !canRun(dir, locked.Source) {
		if !mayBreak {
			return pkg, false, nil
		}
		return pkg, true, fmt.Errorf("provider %s is in the plugin cache, which may break the lock file", locked.Source)
	}
	if mirror, err := filepath.EvalSymlinks(dir); err == nil && mirror != dir {
		return unpacked{dir: mirror, contents: contents{h1: sum}}, true, nil
	}
	pkg, err = s.take(ctx, locked, dir, sum, clone.Copy)
	return pkg, true, err
}

// lockCaches keeps other inits away from the plugin cache that the CLI is about to write to, until
// the project no longer depends on it. Terraform has no lock of its own, and parallel runs corrupt it.
func (s *session) lockCaches(ctx context.Context, plan *initPlan) (end func()) {
	turn := func(dir string, needed bool) func() {
		if !needed {
			return func() {}
		}
		return s.Store.Turn(ctx, "cache "+dir, func() { s.say("waiting for another init that uses %s", dir) })
	}
	fills := slices.ContainsFunc(plan.choices, func(c choice) bool { return c.role == cached })
	s.ownsCache = fills || isDir(s.ownCache())
	endOwn := turn(s.ownCache(), s.ownsCache)
	users := s.usersCache().Dir
	endUsers := turn(users, users != "" && plan.partial && !fills)
	return func() {
		endUsers()
		endOwn()
	}
}

// ownCache is a plugin cache for one init. It lies in the project, so that the links which the CLI
// makes to it still lead somewhere if tfwrap is killed before it has replaced them.
func (s *session) ownCache() string { return filepath.Join(s.DataDir, "tfwrap", "plugin-cache") }

func (s *session) isOwnCacheLink(locked lockfile.Provider) bool {
	target, err := os.Readlink(datadir.InstallPath(s.DataDir, locked))
	if err != nil {
		return false
	}
	physical, err := filepath.EvalSymlinks(s.ownCache())
	return strings.HasPrefix(target, s.ownCache()+"/") || err == nil && strings.HasPrefix(target, physical+"/")
}

func (s *session) linksIntoOwnCache() (links []string) {
	for _, pkg := range datadir.Present(s.DataDir) {
		if s.isOwnCacheLink(pkg) {
			links = append(links, datadir.InstallPath(s.DataDir, pkg))
		}
	}
	return links
}

func (s *session) clearOwnCache() {
	if s.ownsCache {
		for _, link := range s.linksIntoOwnCache() {
			_ = os.Remove(link)
		}
		_ = os.RemoveAll(s.ownCache())
	}
}
