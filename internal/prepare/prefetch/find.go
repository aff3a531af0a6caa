// Package prefetch fetches and locks what is pinned ahead of any run: for a project, for a whole
// repository, or for the operator.
package prefetch

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/install/binary"
	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
	"github.com/tfwrap/tfwrap/internal/terraform/module"
)

// Find returns the directories that top stands for: itself and, if recursive is set or it holds no
// configuration, each one beneath it that has a file of pins or a backend.
func Find(top string, recursive bool) ([]string, error) {
	if info, err := os.Stat(top); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a directory", top)
	}
	dirs := []string{top}
	if !recursive && !load(top).Empty {
		return dirs, nil
	}
	err := fs.WalkDir(os.DirFS(top), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fmt.Errorf("look for projects in %s: %w", top, err)
		case name == "." || !entry.IsDir():
			return nil
		case strings.HasPrefix(entry.Name(), "."), entry.Name() == "node_modules":
			return fs.SkipDir // .terraform and .terragrunt-cache hold other people's lock files
		}
		if dir := filepath.Join(top, name); hasPins(dir) || load(dir).Backend != nil {
			dirs = append(dirs, dir)
		}
		return nil
	})
	return dirs, err
}

func load(dir string) *module.Module {
	return module.Load(module.Options{Dir: dir, DataDir: filepath.Join(dir, ".terraform"), Tofu: true})
}

func hasPins(dir string) bool {
	return slices.ContainsFunc(append(binary.VersionFiles(), config.RepoFile, lockfile.Name), func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err == nil
	})
}
