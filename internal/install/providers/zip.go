package providers

import (
	"archive/zip"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/sumdb/dirhash"

	"github.com/tfwrap/tfwrap/internal/install/origin"
	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
)

// fetchZip returns a package's zip, which it downloads into scratch if need be, and its zh hash.
func fetchZip(ctx context.Context, finder *origin.Finder, found origin.Package, scratch string) (file, sum string, err error) {
	if found.File != "" {
		sum, err = zipHash(found.File)
		return found.File, sum, err
	}
	file = filepath.Join(scratch, "provider.zip")
	sum, err = finder.Download(ctx, found.URL, file)
	return file, "zh:" + sum, err
}

func zipHash(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, file)
	return fmt.Sprintf("zh:%x", sum.Sum(nil)), err
}

// checkBeforeReading refuses a zip whose own hash is not expected, unless an h1 hash can still verify its files.
func checkBeforeReading(sum string, expected []string) error {
	if len(expected) == 0 || slices.Contains(expected, sum) || slices.ContainsFunc(expected, lockfile.IsH1) {
		return nil
	}
	return unexpected(sum, expected)
}

// checkZip compares a package with what its source claims. A mirror's h1 is that of the zip's members,
// which differs from that of the files if the zip lists directories.
func checkZip(file string, pkg contents, expected []string) error {
	if len(expected) == 0 || len(pkg.among(expected)) > 0 {
		return nil
	}
	if members, err := dirhash.HashZip(file, dirhash.Hash1); err == nil && slices.Contains(expected, members) {
		return nil
	}
	return unexpected(pkg.h1+" and "+pkg.zip, expected)
}

func unexpected(found string, expected []string) error {
	return origin.Forged(fmt.Errorf("the package has the checksum %s, and its source gives %s", found, strings.Join(expected, " or ")))
}

// checkPlainZip refuses what Terraform would unpack to other files than tfwrap does, or not at all.
func checkPlainZip(file string) error {
	reader, err := zip.OpenReader(file)
	if err != nil {
		return err
	}
	defer reader.Close()
	for _, member := range reader.File {
		if member.Mode()&fs.ModeSymlink != 0 {
			return fmt.Errorf("its package holds the link %q", member.Name)
		}
	}
	return nil
}

// hashPacked returns the h1 hash that a zip's files would have if they were unpacked.
func hashPacked(file string) (string, error) {
	reader, err := zip.OpenReader(file)
	if err != nil {
		return "", err
	}
	defer reader.Close()
	var names []string
	for _, member := range reader.File {
		if !member.Mode().IsDir() {
			names = append(names, path.Clean(member.Name))
		}
	}
	return dirhash.Hash1(names, func(name string) (io.ReadCloser, error) { return reader.Open(name) })
}
