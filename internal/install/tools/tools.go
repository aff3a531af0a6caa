// Package tools installs the programs that a repository pins, and records their checksums.
package tools

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/install/archive"
	"github.com/tfwrap/tfwrap/internal/install/fetch"
	"github.com/tfwrap/tfwrap/internal/install/store"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/policy"
)

// Installer puts tools into the store. An entry holds the download under pkg/, and under bin/ a link
// to the one program that was pinned, so that nothing else in an archive gets onto PATH.
type Installer struct {
	Store  *store.Store
	Fetch  *fetch.Client
	Policy policy.Policy
}

// Ensure installs the repository's tools, and returns the directories to put first on PATH.
// If the policy refuses one of them, none is fetched.
func (i Installer) Ensure(ctx context.Context, repo config.Repo) (pathDirs []string, err error) {
	if err := i.mayUse(repo.Tools); err != nil {
		return nil, err
	}
	for _, tool := range repo.Tools {
		dir, err := i.install(ctx, tool, fmt.Sprintf("Run `tfwrap lock --platform %s`, and commit %s.", terraform.Platform, config.LockFile))
		if err != nil {
			return nil, err
		}
		if dir != "" {
			pathDirs = append(pathDirs, dir)
		}
	}
	return pathDirs, nil
}

// InstallPin stores a tool of the operator's file, which may always have a URL of its own.
func (i Installer) InstallPin(ctx context.Context, tool config.Tool) error {
	if err := config.Refusal(i.Policy.MayUseTool(tool.Name, tool.Version, false)); err != nil {
		return err
	}
	_, err := i.install(ctx, tool, "Add sha256 to the block. `tfwrap lock` finds it, in a directory whose "+config.RepoFile+" pins the tool.")
	return err
}

func (i Installer) mayUse(tools []config.Tool) error {
	for _, tool := range tools {
		if err := config.Refusal(i.Policy.MayUseTool(tool.Name, tool.Version, tool.URL != "")); err != nil {
			return err
		}
	}
	return nil
}

// install returns "" for a tool that its makers do not publish for this system: PATH has to supply it.
func (i Installer) install(ctx context.Context, tool config.Tool, howToGetChecksum string) (binDir string, err error) {
	r, err := recipeFor(tool)
	if err != nil || !r.covers(terraform.Platform) {
		return "", err
	}
	r = r.fill(tool.Version, terraform.Platform)
	sum := tool.SHA256[terraform.Platform]
	if sum == "" {
		return "", &report.Failure{
			Cause: report.ConfigError, Fix: howToGetChecksum,
			Err: fmt.Errorf("%s:%d: tool %s %s has no sha256 checksum for %s, and nothing runs unverified",
				tool.File, tool.Line, tool.Name, tool.Version, terraform.Platform),
		}
	}
	dir, err := i.Store.Ensure(ctx, key(tool, r, sum), func(ctx context.Context, dir, scratch string) error {
		download := filepath.Join(scratch, "download")
		got, err := i.download(ctx, r, download)
		if err != nil {
			return err
		}
		if got != sum {
			return mismatch(tool, sum, got)
		}
		return arrange(tool, r.Path, download, dir)
	})
	if err != nil {
		return "", err
	}
	binDir = filepath.Join(dir, "bin")
	return binDir, CheckRunnable(filepath.Join(binDir, tool.Name))
}

// key covers all that decides what the entry runs: the download, and which file of it.
func key(tool config.Tool, r recipe, sum string) store.Key {
	if r.Path != "" {
		sum = fmt.Sprintf("%s-%.16x", sum, sha256.Sum256([]byte(r.Path)))
	}
	return store.Key{Kind: "tool", Name: tool.Name, Version: tool.Version, Platform: terraform.Platform, Digest: sum}
}

func (i Installer) download(ctx context.Context, r recipe, dst string) (sum string, err error) {
	sum, err = i.Fetch.Download(ctx, r.URL, dst)
	if fetch.IsNotFound(err) {
		// Asking again will not help, so this must not look like an outage.
		return "", &report.Failure{Cause: report.ConfigError, Err: err, Fix: "Check the tool's version and url. " + r.Note}
	}
	return sum, err
}

func mismatch(tool config.Tool, want, got string) error {
	return &report.Failure{
		Cause: report.ChecksumMismatch,
		Err:   fmt.Errorf("the download has the checksum %s, and the pinned one is %s", got, want),
		Fix: fmt.Sprintf("It was neither stored nor run. Find out why the file differs before you change the checksum in %s or %s.",
			filepath.Base(tool.File), config.LockFile),
	}
}

// arrange turns a verified download, raw or packed, into the entry in dir.
func arrange(tool config.Tool, program, download, dir string) error {
	pkg := filepath.Join(dir, "pkg")
	if err := errors.Join(os.Mkdir(pkg, 0o755), os.Mkdir(filepath.Join(dir, "bin"), 0o755)); err != nil {
		return err
	}
	err := archive.Unpack(download, pkg)
	if errors.Is(err, archive.ErrFormat) {
		program = tool.Name
		err = os.Rename(download, filepath.Join(pkg, program))
	} else if err == nil {
		program, err = locate(tool, program, os.DirFS(pkg))
	}
	if err == nil {
		err = os.Chmod(filepath.Join(pkg, program), 0o755)
	}
	if err != nil {
		return err
	}
	return os.Symlink(filepath.Join("..", "pkg", program), filepath.Join(dir, "bin", tool.Name))
}

// locate finds the program in an archive: at the given path, or else as the only file of the tool's name.
func locate(tool config.Tool, given string, pkg fs.FS) (string, error) {
	isFile := func(name string) bool {
		info, err := fs.Stat(pkg, name)
		return err == nil && info.Mode().IsRegular()
	}
	if name := cmp.Or(given, tool.Name); isFile(name) {
		return name, nil
	}
	var all, namesakes []string
	err := fs.WalkDir(pkg, ".", func(name string, _ fs.DirEntry, err error) error {
		if isFile(name) {
			if all = append(all, name); filepath.Base(name) == tool.Name {
				namesakes = append(namesakes, name)
			}
		}
		return err
	})
	switch {
	case err != nil:
		return "", err
	case given == "" && len(namesakes) == 1:
		return namesakes[0], nil
	case len(namesakes) > 0:
		all = namesakes
	}
	problem := "set path to the program within the archive"
	if given != "" {
		problem = "the archive has no " + given
	}
	return "", config.Mistake(tool.File, tool.Line, fmt.Sprintf("%s; it holds %q", problem, all[:min(len(all), 8)]))
}
