package releases

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"maps"
	"slices"
	"testing"

	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

// Zip packs files, by name. Neither it nor TarGz compresses, which would take seconds for a real CLI.
func Zip(t testing.TB, files map[string][]byte) []byte {
	t.Helper()
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		member, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		testenv.Must(t, err)
		_, err = member.Write(files[name])
		testenv.Must(t, err)
	}
	testenv.Must(t, archive.Close())
	return packed.Bytes()
}

// TarGz packs files, by name.
func TarGz(t testing.TB, files map[string][]byte) []byte {
	t.Helper()
	var packed bytes.Buffer
	zipped, err := gzip.NewWriterLevel(&packed, gzip.NoCompression)
	testenv.Must(t, err)
	archive := tar.NewWriter(zipped)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		testenv.Must(t, archive.WriteHeader(&tar.Header{Name: name, Mode: 0o755, Size: int64(len(files[name]))}))
		_, err := archive.Write(files[name])
		testenv.Must(t, err)
	}
	testenv.Must(t, archive.Close())
	testenv.Must(t, zipped.Close())
	return packed.Bytes()
}
