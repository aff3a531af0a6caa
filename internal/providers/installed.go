// Package providers puts the providers of a project into the store, shares them with the project, and
// leaves the lock file as a bare init would have.
package providers

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/tfwrap/tfwrap/internal/lockfile"
	"github.com/tfwrap/tfwrap/internal/report"
)

// thisPlatform is this machine, as Terraform names it.
const thisPlatform = runtime.GOOS + "_" + runtime.GOARCH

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
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	packages := make([]Package, len(locks.Providers))
	for i, locked := range locks.Providers {
		packages[i].Provider = locked
		place := installPath(dataDir, locked)
		if files, err := os.ReadDir(place); err == nil {
			packages[i].Dir, packages[i].Binary = place, binary(place, locked.Source, files)
		}
	}
	return packages, nil
}

// StoresState reports whether a directory was initialised with a provider as its state store.
func StoresState(dataDir string) bool {
	var initialised struct {
		StateStore *struct{} `json:"state_store"`
	}
	record, _ := os.ReadFile(filepath.Join(dataDir, "terraform.tfstate"))
	return json.Unmarshal(record, &initialised) == nil && initialised.StateStore != nil
}

// present returns every package that a project has for this platform, locked or not.
func present(dataDir string) (packages []lockfile.Provider) {
	paths, _ := fs.Glob(os.DirFS(filepath.Join(dataDir, "providers")), "*/*/*/*/*")
	for _, relative := range paths {
		if release, ok := strings.CutSuffix(relative, "/"+thisPlatform); ok {
			packages = append(packages, lockfile.Provider{Source: path.Dir(release), Version: path.Base(release)})
		}
	}
	return packages
}

// installPath is where Terraform looks for a provider's package.
func installPath(dataDir string, locked lockfile.Provider) string {
	return packagePath(filepath.Join(dataDir, "providers"), locked)
}

// packagePath is a package's place in a project's providers, or in a plugin cache.
func packagePath(root string, locked lockfile.Provider) string {
	return filepath.Join(root, locked.Source, locked.Version, thisPlatform)
}

// binary picks as Terraform does: the first file that is named after the provider.
func binary(dir, source string, files []fs.DirEntry) string {
	for _, file := range files {
		rest, ok := strings.CutPrefix(file.Name(), "terraform-provider-"+path.Base(source))
		if ok && !file.IsDir() && (rest == "" || rest[0] == '_' || rest[0] == '.') {
			return filepath.Join(dir, file.Name())
		}
	}
	return ""
}

func mismatch(found string) error {
	return &report.Failure{
		Cause: report.LockfileMismatch,
		Err:   fmt.Errorf("its package for %s (%s) matches none of the checksums in %s", thisPlatform, found, lockfile.Name),
		Fix: "If the lock file was written on another platform, run `tfwrap lock` there and commit the result.\n" +
			"Otherwise the package is not the one that was locked: find out why before you change the lock file.",
	}
}
