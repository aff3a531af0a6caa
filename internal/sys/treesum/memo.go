package treesum

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/tfwrap/tfwrap/internal/sys/atomicfile"
	"github.com/tfwrap/tfwrap/internal/sys/files"
)

const h1Length = len("h1:") + 44

// memo is what is remembered of some files. Tag proves that their content is still the one that has
// this Sum, and Stamp proves it without reading them.
type memo struct {
	Sum   string `json:"sum"`
	Key   []byte `json:"key"`
	Tag   []byte `json:"tag"`
	Stamp string `json:"stamp"`
}

// recall returns what memoDir knows of files that differ from the tree's at most in their change time.
func (t *Tree) recall(memoDir string) (m memo, ok bool) {
	ok = memoDir != "" && files.ReadJSON(t.memoFile(memoDir), &m) == nil
	return m, ok && len(m.Sum) == h1Length && strings.HasPrefix(m.Sum, "h1:")
}

// remember may fail, as on a read-only disk: that costs time and nothing else.
func (t *Tree) remember(memoDir string, m memo) {
	if text, err := json.Marshal(m); err == nil && memoDir != "" && os.MkdirAll(filepath.Dir(t.memoFile(memoDir)), 0o777) == nil {
		_ = atomicfile.Write(t.memoFile(memoDir), text, 0o644)
	}
}

func (t *Tree) memoFile(memoDir string) string { return filepath.Join(memoDir, "h1-v2", t.identity) }

// Share copies what one memo directory knows of the tree to another.
func (t *Tree) Share(from, to string) {
	there, known := t.recall(to)
	if known && there.Stamp == t.stamp {
		return
	}
	if m, ok := t.recall(from); ok && (!known || m.Stamp == t.stamp) {
		t.remember(to, m)
	}
}

// Cloned passes the tree's hash on to dir, to which its files have been linked or copied since it was
// scanned and summed just now. So neither is read again, although a link changes a file's change time.
func (t *Tree) Cloned(dir, memoDir string) {
	m, known := t.recall(memoDir)
	clone, err := Scan(dir)
	if !known || err != nil {
		return
	}
	original, err := Scan(t.dir)
	linked := clone.identity == t.identity
	proven := m.Stamp == t.stamp && err == nil && (linked || original.stamp == t.stamp)
	if m.Stamp = ""; proven && !clone.coarse {
		m.Stamp = clone.stamp
	}
	clone.remember(memoDir, m)
}
