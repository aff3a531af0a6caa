package archive

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

// entry is an executable file that holds its own name, or a link.
type entry struct{ name, link string }

func zipOf(t *testing.T, entries ...entry) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, e := range entries {
		header, content := &zip.FileHeader{Name: e.name}, e.name
		if header.SetMode(0o755 | fs.ModeSetuid); e.link != "" {
			header.SetMode(0o777 | fs.ModeSymlink)
			content = e.link
		}
		member, err := w.CreateHeader(header)
		testenv.Must(t, err)
		_, err = member.Write([]byte(content))
		testenv.Must(t, err)
	}
	testenv.Must(t, w.Close())
	return packed.String()
}

func tarOf(t *testing.T, entries ...entry) string {
	var packed bytes.Buffer
	zipped := gzip.NewWriter(&packed)
	w := tar.NewWriter(zipped)
	for _, e := range entries {
		if e.link != "" {
			testenv.Must(t, w.WriteHeader(&tar.Header{Name: e.name, Linkname: e.link, Typeflag: tar.TypeSymlink}))
			continue
		}
		testenv.Must(t, w.WriteHeader(&tar.Header{Name: e.name, Mode: 0o4755, Size: int64(len(e.name))}))
		_, err := w.Write([]byte(e.name))
		testenv.Must(t, err)
	}
	testenv.Must(t, errors.Join(w.Close(), zipped.Close()))
	return packed.String()
}

// unpackInto returns the directory around the one that the archive was unpacked into.
func unpackInto(t *testing.T, archive string) (string, error) {
	around := t.TempDir()
	return around, Unpack(testenv.WriteFile(t, t.TempDir()+"/archive", archive), filepath.Join(around, "in"))
}

func TestASoundArchiveIsUnpackedWithoutItsSpecialBits(t *testing.T) {
	for _, pack := range []func(*testing.T, ...entry) string{zipOf, tarOf} {
		around, err := unpackInto(t, pack(t, entry{"./dist/tool", ""}, entry{"bin/tool", "../dist/tool"}))
		testenv.Must(t, err)
		info, err := os.Stat(around + "/in/bin/tool")
		testenv.Must(t, err)
		if content := testenv.ReadFile(t, around+"/in/bin/tool"); content != "./dist/tool" || info.Mode()&^0o055 != 0o700 {
			t.Errorf("%q has the mode %v", content, info.Mode())
		}
	}
}

func TestWhatLeadsOutsideIsRefused(t *testing.T) {
	for name, entries := range map[string][]entry{
		"a parent":           {{"../out", ""}},
		"a hidden parent":    {{"a/../../out", ""}},
		"a Windows parent":   {{`..\out`, ""}},
		"an absolute path":   {{filepath.Join(t.TempDir(), "out"), ""}},
		"an absolute link":   {{"link", t.TempDir()}},
		"a link upwards":     {{"link", ".."}},
		"two links together": {{"a/up", ".."}, {"link", "a/up/.."}},
	} {
		for _, pack := range []func(*testing.T, ...entry) string{zipOf, tarOf} {
			around, err := unpackInto(t, pack(t, entries...))
			if beside, _ := os.ReadDir(around); !errors.Is(err, ErrUnsafe) || len(beside) != 1 {
				t.Errorf("%s: got %v, and %v", name, err, beside)
			}
		}
	}
}

func TestAnAbsurdSizeIsRefusedBeforeItIsWritten(t *testing.T) {
	var zipped, tarred bytes.Buffer
	z := zip.NewWriter(&zipped)
	_, err := z.CreateRaw(&zip.FileHeader{Name: "bomb", Method: zip.Deflate, UncompressedSize64: 1 << 30})
	testenv.Must(t, errors.Join(err, z.Close()))
	g := gzip.NewWriter(&tarred)
	testenv.Must(t, errors.Join(tar.NewWriter(g).WriteHeader(&tar.Header{Name: "bomb", Size: 1 << 30}), g.Close()))
	for _, bomb := range []string{zipped.String(), tarred.String()} {
		if around, err := unpackInto(t, bomb); !errors.Is(err, ErrUnsafe) || testenv.Exists(around+"/in/bomb") {
			t.Errorf("got %v", err)
		}
	}
}

func TestWhatIsNoArchiveOrCutShortIsAnError(t *testing.T) {
	long := entry{name: strings.Repeat("x", 90)}
	for _, text := range []string{"", "<html>Sign in</html>", zipOf(t, long)[:100], tarOf(t, long)[:40]} {
		if _, err := unpackInto(t, text); err == nil {
			t.Errorf("%.20q was unpacked", text)
		}
	}
}
