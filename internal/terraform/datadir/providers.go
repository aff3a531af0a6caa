package datadir

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
)

// Package is a locked provider, and where a project has it.
type Package struct {
	lockfile.Provider
	// Dir is the package under the data directory. It is "" if there is none.
	Dir string
	// Binary is the file that Terraform would run, or "".
	Binary string
}

// Installed returns each provider of dir's lock file, and nothing if there is no lock file.
func Installed(dir, dataDir string) ([]Package, error) {
	locks, err := lockfile.Read(dir)
	if err != nil {
		return nil, err
	}
	packages := make([]Package, len(locks.Providers))
	for i, locked := range locks.Providers {
		packages[i].Provider = locked
		place := InstallPath(dataDir, locked)
		if files, err := os.ReadDir(place); err == nil {
			packages[i].Dir, packages[i].Binary = place, Binary(place, locked.Source, files)
		}
	}
	return packages, nil
}

// Present returns every package that a project has for this platform, locked or not.
func Present(dataDir string) (packages []lockfile.Provider) {
	paths, _ := fs.Glob(os.DirFS(filepath.Join(dataDir, "providers")), "*/*/*/*/*")
	for _, relative := range paths {
		if release, ok := strings.CutSuffix(relative, "/"+terraform.Platform); ok {
			packages = append(packages, lockfile.Provider{Source: path.Dir(release), Version: path.Base(release)})
		}
	}
	return packages
}

// InstallPath is where Terraform looks for a provider's package.
func InstallPath(dataDir string, locked lockfile.Provider) string {
	return PackagePath(filepath.Join(dataDir, "providers"), locked)
}

// PackagePath is a package's place in a project's providers, or in a plugin cache.
func PackagePath(root string, locked lockfile.Provider) string {
	return filepath.Join(root, locked.Source, locked.Version, terraform.Platform)
}

// Binary picks as Terraform does: the first file that is named after the provider.
func Binary(dir, source string, files []fs.DirEntry) string {
	for _, file := range files {
		rest, ok := strings.CutPrefix(file.Name(), "terraform-provider-"+path.Base(source))
		if ok && !file.IsDir() && (rest == "" || rest[0] == '_' || rest[0] == '.') {
			return filepath.Join(dir, file.Name())
		}
	}
	return ""
}
