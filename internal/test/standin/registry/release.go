package registry

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/mod/sumdb/dirhash"

	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

// OtherPlatform is one that every Release has, and that no test runs on.
const OtherPlatform = "freebsd_arm"

// Release is one version of a provider in the namespace hashicorp.
type Release struct {
	Type, Version string
	// Packages are by platform.
	Packages map[string]Package
	// Warning is what the registry says of the provider while it lists this release.
	Warning string
}

// Package is some files and their zip, with the hashes that a lock file would have for it.
type Package struct {
	Files  map[string]string
	Zip    []byte
	H1, ZH string
}

// Tiny returns a release that init accepts, and whose program only prints its platform.
func Tiny(t testing.TB, providerType, version string) Release {
	t.Helper()
	r := Release{Type: providerType, Version: version, Packages: map[string]Package{}}
	for _, platform := range []string{testenv.Platform, OtherPlatform} {
		r.Packages[platform] = Pack(t, map[string]string{
			"LICENSE.txt": "A licence.\n",
			"terraform-provider-" + providerType + "_v" + version: "#!/bin/sh\necho " + platform + "\n",
		})
	}
	return r
}

var packed = struct {
	sync.Mutex
	packages map[testenv.Provider]Package
}{packages: map[testenv.Provider]Package{}}

// Real returns a release that holds the real provider for this platform.
func Real(t testing.TB, provider testenv.Provider) Release {
	t.Helper()
	packed.Lock()
	defer packed.Unlock()
	if _, ok := packed.packages[provider]; !ok {
		entries, err := os.ReadDir(provider.Dir(t))
		testenv.Must(t, err)
		files := map[string]string{}
		for _, entry := range entries {
			files[entry.Name()] = testenv.ReadFile(t, filepath.Join(provider.Dir(t), entry.Name()))
		}
		packed.packages[provider] = Pack(t, files)
	}
	r := Tiny(t, provider.Type, provider.Version)
	r.Packages[testenv.Platform] = packed.packages[provider]
	return r
}

// Pack makes a package of executable files. It does not compress them, which would take seconds.
func Pack(t testing.TB, files map[string]string) Package {
	t.Helper()
	names := slices.Sorted(maps.Keys(files))
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	for _, name := range names {
		header := &zip.FileHeader{Name: name}
		header.SetMode(0o755)
		member, err := archive.CreateHeader(header)
		testenv.Must(t, err)
		_, err = io.WriteString(member, files[name])
		testenv.Must(t, err)
	}
	testenv.Must(t, archive.Close())
	h1, err := dirhash.Hash1(names, func(name string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(files[name])), nil })
	testenv.Must(t, err)
	return Package{Files: files, Zip: buffer.Bytes(), H1: h1, ZH: fmt.Sprintf("zh:%x", sha256.Sum256(buffer.Bytes()))}
}

// File returns the name of one of the release's files, given a platform and ".zip", or "SHA256SUMS".
func (r Release) File(suffix string) string {
	return "terraform-provider-" + r.Type + "_" + r.Version + "_" + suffix
}

// sums lists a manifest too, as those of real releases do.
func (r Release) sums() []byte {
	text := fmt.Appendf(nil, "%x  %s\n", sha256.Sum256([]byte(r.File("manifest.json"))), r.File("manifest.json"))
	for _, platform := range slices.Sorted(maps.Keys(r.Packages)) {
		text = fmt.Appendf(text, "%s  %s\n", strings.TrimPrefix(r.Packages[platform].ZH, "zh:"), r.File(platform+".zip"))
	}
	return text
}
