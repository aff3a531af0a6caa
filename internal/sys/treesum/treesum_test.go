package treesum

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/mod/sumdb/dirhash"

	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

func wantTerraformsSum(t *testing.T, dir, memoDir string) {
	t.Helper()
	want, err := dirhash.HashDir(dir, "", dirhash.Hash1)
	testenv.Must(t, err)
	if got, err := Sum(dir, memoDir); got != want || err != nil {
		t.Fatalf("got %s, %v, want %s", got, err, want)
	}
}

func TestAChangeInPlaceIsSeenWhateverHappensToTheLinks(t *testing.T) {
	dir, memoDir, link := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "link")
	content := []byte(strings.Repeat("x", 3*chunkSize+1))
	file := testenv.WriteFile(t, dir+"/program", string(content))
	testenv.WriteFile(t, dir+"/docs/empty", "")
	wantTerraformsSum(t, dir, memoDir)
	info, err := os.Stat(file)
	testenv.Must(t, err)
	for _, at := range []int{0, chunkSize - 1, chunkSize, 2*chunkSize + 7, len(content) - 1} {
		testenv.Must(t, os.Link(file, link))
		wantTerraformsSum(t, dir, memoDir)
		content[at]++
		testenv.Must(t, os.WriteFile(link, content, 0o644))
		testenv.Must(t, os.Chtimes(link, info.ModTime(), info.ModTime()))
		testenv.Must(t, os.Remove(link))
		wantTerraformsSum(t, dir, memoDir)
	}
}

// The remembered hash is replaced by a false one, which comes back for as long as nothing is hashed again.
func TestALinkCostsNoSecondHash(t *testing.T) {
	dir, other, memoDir := t.TempDir(), t.TempDir(), t.TempDir()
	file := testenv.WriteFile(t, dir+"/program", strings.Repeat("x", chunkSize+1))
	wantTerraformsSum(t, dir, memoDir)
	tree, err := Scan(dir)
	testenv.Must(t, err)
	m, _ := tree.recall(memoDir)
	m.Sum = "h1:" + strings.Repeat("A", 44)
	tree.remember(memoDir, m)

	wantRemembered := func(dir string) {
		t.Helper()
		if got, err := Sum(dir, memoDir); got != m.Sum {
			t.Fatalf("hashed again: %s, %v", got, err)
		}
	}
	testenv.Must(t, os.Link(file, other+"/program"))
	tree.Cloned(other, memoDir)
	wantRemembered(other)
	testenv.Must(t, os.Remove(other+"/program"))
	wantRemembered(dir)
}
