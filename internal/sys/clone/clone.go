// Package clone gives a directory of files a second place without a second copy, where the file system
// allows it, and puts directories in place atomically.
package clone

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/tfwrap/tfwrap/internal/sys/atomicfile"
	"github.com/tfwrap/tfwrap/internal/sys/disk"
	"github.com/tfwrap/tfwrap/internal/sys/filelock"
)

// Share makes the directory dst, whose files take no room beside those of src. They are reflinks if the
// file system has those, and otherwise hard links. It fails between two mounts.
func Share(src, dst string) error {
	return eachFile(src, dst, func(from, to string, info fs.FileInfo) error {
		if reflink(from, to, info.Mode().Perm()) == nil {
			return flush(to)
		}
		return os.Link(from, to)
	})
}

// Copy is Share for files of their own. They have reached the disk when it returns.
func Copy(src, dst string) error {
	return eachFile(src, dst, func(from, to string, info fs.FileInfo) error {
		if err := disk.Require(filepath.Dir(to), info.Size()); err != nil {
			return err
		}
		in, err := os.Open(from)
		if err != nil {
			return err
		}
		defer in.Close()
		out, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
		if err != nil {
			return err
		}
		_, err = io.Copy(out, in)
		return errors.Join(err, out.Sync(), out.Close())
	})
}

func flush(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

func eachFile(src, dst string, clone func(from, to string, info fs.FileInfo) error) error {
	return fs.WalkDir(os.DirFS(src), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		from, to := filepath.Join(src, name), filepath.Join(dst, name)
		info, err := entry.Info()
		switch {
		case err != nil:
			return err
		case info.IsDir():
			return os.MkdirAll(to, 0o777)
		case !info.Mode().IsRegular():
			return fmt.Errorf("%s is not a regular file", from)
		}
		return clone(from, to, info)
	})
}

// Replace has build make a directory or a link under a temporary name, and then puts that at path in
// place of whatever is there. Whoever looks, even after a kill, finds the old or the new, and whole.
// Only a file system that cannot exchange two names has a moment in which there is neither.
func Replace(path string, build func(fresh string) error) error {
	parent := filepath.Dir(path)
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return err
	}
	if building := lockForBuilding(parent); building != nil {
		defer building.Close()
	}
	fresh := tempName(parent)
	defer os.RemoveAll(fresh)
	if err := build(fresh); err != nil {
		return err
	}
	if os.Rename(fresh, path) == nil || exchange(fresh, path) == nil {
		return nil
	}
	if err := Remove(path); err != nil {
		return err
	}
	return os.Rename(fresh, path)
}

// Remove is os.RemoveAll, except that a kill leaves no part of the directory under its name.
func Remove(path string) error {
	gone := tempName(filepath.Dir(path))
	if err := os.Rename(path, gone); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return os.RemoveAll(path) // an overlay file system renames no directory of an image
	}
	return os.RemoveAll(gone)
}

func tempName(dir string) string {
	return filepath.Join(dir, strings.Replace(atomicfile.TempPattern, "*", rand.Text(), 1))
}

// lockForBuilding takes a shared lock on a directory in which something is to be built. First, if
// nobody else holds one, it removes what killed processes left there. It returns nil where there are no such locks.
func lockForBuilding(dir string) *os.File {
	if file, err := os.Open(dir); err == nil {
		if file, err = filelock.Try(file, syscall.LOCK_EX); err == nil {
			leftovers, _ := fs.Glob(os.DirFS(dir), atomicfile.TempPattern)
			for _, name := range leftovers {
				_ = os.RemoveAll(filepath.Join(dir, name))
			}
			_ = file.Close()
		}
	}
	file, err := os.Open(dir)
	if err != nil {
		return nil
	}
	_ = filelock.Block(file, syscall.LOCK_SH)
	return file
}
