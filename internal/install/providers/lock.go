package providers

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfwrap/tfwrap/internal/install/origin"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/atomicfile"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
)

// Lock adds to a directory's lock file the hashes that an init on each of the platforms would add.
// It changes no version, and nothing at all after an error. Without a lock file it returns fs.ErrNotExist.
func (i Installer) Lock(ctx context.Context, dir string, platforms []string) error {
	for _, platform := range platforms {
		if !origin.IsPlatform(platform) {
			return fmt.Errorf("%q is not a platform such as linux_amd64", platform)
		}
	}
	locks, err := lockfile.Read(dir)
	if err != nil {
		return err
	}
	s := i.open(Project{Cwd: dir, Dir: dir})
	before := locks.Format(i.CLI.Name)
	err = each(ctx, locks.Providers, func(ctx context.Context, locked *lockfile.Provider) error {
		trusted := *locked
		for _, platform := range platforms {
			hashes, err := s.hashesFor(ctx, trusted, platform)
			if errors.Is(err, origin.ErrAlias) {
				return nil // only the CLI can find it
			}
			if err != nil {
				return fmt.Errorf("provider %s %s for %s: %w", locked.Source, locked.Version, platform, err)
			}
			locked.Hashes = slices.Concat(locked.Hashes, hashes)
		}
		return nil
	})
	if err != nil || slices.Equal(before, locks.Format(i.CLI.Name)) {
		return err
	}
	return s.writeLocks(locks)
}

func (s *session) hashesFor(ctx context.Context, locked lockfile.Provider, platform string) ([]string, error) {
	r, err := s.release(locked)
	if err != nil {
		return nil, err
	}
	found, err := r.chain.Find(ctx, r.version, platform)
	if err != nil {
		return nil, err
	}
	// A signed list covers every platform, so it must agree with any zip that is locked already.
	zips := slices.DeleteFunc(lockfile.Checkable(locked.Hashes), lockfile.IsH1)
	isSigned := func(hash string) bool { return slices.Contains(found.Signed, hash) }
	if len(found.Signed) > 0 && len(zips) > 0 && !slices.ContainsFunc(zips, isSigned) {
		return nil, &report.Failure{
			Cause: report.LockfileMismatch,
			Err:   errors.New("the registry now signs other packages than those in " + lockfile.Name),
			Fix:   "The release has been replaced since it was locked: find out why before you change the lock file.",
		}
	}
	if found.Dir != "" || platform == terraform.Platform && s.Store.Writable() {
		pkg, err := s.unpack(ctx, r, found)
		return s.recorded(pkg.contents, found.Claims), err
	}
	pkg, err := s.measure(ctx, r, found)
	return s.recorded(pkg, found.Claims), err
}

// measure hashes a package without storing it. Memo spares a repository's next directory the download.
func (s *session) measure(ctx context.Context, r release, found origin.Package) (pkg contents, err error) {
	memo := filepath.Join(s.Memo, "zips-v1", fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q", found.Own))))
	if text, err := os.ReadFile(memo); err == nil {
		pkg.h1, pkg.zip, _ = strings.Cut(string(text), " ")
		if lockfile.IsHash(pkg.h1) && lockfile.IsHash(pkg.zip) && len(pkg.among(found.Own)) > 0 {
			return pkg, nil
		}
	}
	scratch, err := os.MkdirTemp(s.Env.Get("TMPDIR"), "tfwrap-lock-")
	if err != nil {
		return pkg, err
	}
	defer os.RemoveAll(scratch)
	var file string
	if file, pkg.zip, err = fetchZip(ctx, r.finder, found, scratch); err != nil {
		return pkg, err
	}
	if err := checkBeforeReading(pkg.zip, found.Own); err != nil {
		return pkg, err
	}
	if pkg.h1, err = hashPacked(file); err != nil {
		return pkg, err
	}
	if err := checkZip(file, pkg, found.Own); err != nil {
		return pkg, err
	}
	if s.Memo != "" && len(found.Own) > 0 && os.MkdirAll(filepath.Dir(memo), 0o777) == nil {
		_ = atomicfile.Write(memo, []byte(pkg.h1+" "+pkg.zip), 0o644)
	}
	return pkg, nil
}
