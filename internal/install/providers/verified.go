package providers

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/tfwrap/tfwrap/internal/sys/treesum"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/datadir"
)

// Verified returns a locked provider's package, checked as Terraform would check it: the installed one
// or, before init, the one of a filesystem mirror. It asks no server, so Dir is "" if there is neither.
func (i Installer) Verified(ctx context.Context, p Project, pkg datadir.Package) (datadir.Package, error) {
	if pkg.Dir == "" {
		return i.open(p).mirrored(ctx, pkg)
	}
	sum, err := treesum.Sum(pkg.Dir, i.Memo)
	if err == nil && len(pkg.Hashes) > 0 && !slices.Contains(pkg.Hashes, sum) {
		err = mismatch(sum)
	}
	if err != nil {
		return pkg, fmt.Errorf("provider %s %s: %w", pkg.Source, pkg.Version, err)
	}
	return pkg, nil
}

func (s *session) mirrored(ctx context.Context, pkg datadir.Package) (datadir.Package, error) {
	r, err := s.release(pkg.Provider)
	if err == nil {
		_, err = r.chain.Local().Find(ctx, r.version, terraform.Platform)
	}
	if err != nil {
		return pkg, nil // init will say what is wrong with the sources
	}
	found, err := s.obtain(ctx, pkg.Provider, preferStore)
	if err != nil {
		return pkg, err
	}
	files, err := os.ReadDir(found.dir)
	pkg.Dir, pkg.Binary = found.dir, datadir.Binary(found.dir, pkg.Source, files)
	return pkg, err
}
