// Package shim puts tfwrap on PATH under the names of the CLIs.
package shim

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"

	"github.com/tfwrap/tfwrap/internal/install/binary"
	"github.com/tfwrap/tfwrap/internal/sys/atomicfile"
	"github.com/tfwrap/tfwrap/internal/terraform"
)

const binaryName = "tfwrap"

var cliNames = []string{terraform.Terraform, terraform.Tofu}

// IsName reports whether a program of this name stands for a CLI: terraform or tofu, perhaps with a
// version behind it, which is how Atlantis looks for a pinned one.
func IsName(name string) bool {
	return slices.ContainsFunc(cliNames, func(cli string) bool {
		rest, ok := strings.CutPrefix(name, cli)
		return ok && (rest == "" || isVersion(rest))
	})
}

func isVersion(text string) bool {
	_, err := version.NewSemver(text)
	return err == nil && strings.Count(text, ".") >= 2 && text[0] != 'v'
}

// NameForPin returns the link that stands for a pin such as terraform@1.5.7, or for a CLI's name alone.
func NameForPin(pin string) (string, error) {
	cli, number, versioned := strings.Cut(pin, "@")
	number = strings.TrimPrefix(number, "v")
	if !slices.Contains(cliNames, cli) || versioned && !isVersion(number) {
		return "", fmt.Errorf("%q is not a pin: write it as terraform@1.5.7, tofu@1.11.5 or tofu", pin)
	}
	return cli + number, nil
}

// Names returns the links to make: those asked for, each versioned name on PATH or in dir, and the
// plain name of each CLI that is among these or present. Programs take a link as a sign that its CLI
// is installed, so none is made on a guess: Terragrunt prefers tofu, and Atlantis skips a download.
//
// Where no CLI is present, as in an init container, the directory is for another machine and gets both
// plain names. There, the one without a CLI behind it fails as a missing program would.
func Names(request binary.Request, dir string, asked []string) []string {
	names := slices.Clone(asked)
	for _, dir := range append(filepath.SplitList(request.Env.Get("PATH")), dir) {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if IsName(entry.Name()) && !slices.Contains(cliNames, entry.Name()) {
				names = append(names, entry.Name())
			}
		}
	}
	anyOnPath := slices.ContainsFunc(cliNames, request.IsOnPath)
	for _, cli := range cliNames {
		if !anyOnPath || binary.Present(request, cli) || slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, cli) }) {
			names = append(names, cli)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Install copies the binary self into dir and links the names to it. The links are relative, so the
// directory works wherever it is mounted. Runs that use an earlier copy are not disturbed. An
// earlier link of a plain name that is not among names is removed.
func Install(self, dir string, names []string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for _, name := range names {
		if err := checkFree(filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	binary, err := os.ReadFile(self)
	if err != nil {
		return err
	}
	if err := atomicfile.WriteDurable(filepath.Join(dir, binaryName), binary, 0o755); err != nil {
		return err
	}
	for _, name := range cliNames {
		path := filepath.Join(dir, name)
		if target, _ := os.Readlink(path); target == binaryName && !slices.Contains(names, name) {
			if err := os.Remove(path); err != nil {
				return err
			}
		}
	}
	return Link(binaryName, dir, names)
}

// checkFree refuses to replace anything but an earlier shim: it may be the machine's only Terraform.
func checkFree(path string) error {
	target, err := os.Readlink(path)
	if errors.Is(err, fs.ErrNotExist) || target == binaryName {
		return nil
	}
	return fmt.Errorf("%s exists and is not a link to tfwrap: choose a directory of its own, and put it first on PATH", path)
}

// Link makes a link to target in dir under each name.
func Link(target, dir string, names []string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for _, name := range names {
		if err := os.Symlink(target, filepath.Join(dir, name)); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return nil
}
