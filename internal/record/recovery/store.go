// Package recovery keeps what applies left unfinished, with the states that could not be saved, until
// evidence or a person closes each item. An item belongs to a state, not to a clone or a run.
//
//	open/ID/item.json      an open item
//	open/ID/state          its rescued state, as Terraform wrote it
//	closed/DIGEST          marks an errored.tfstate that was dealt with, so that it does not count again
//	running/ID/            the Trail of a command that uses a state, until it has been concluded
//	outcomes/RUN.ID.json   how a command ended without its tfwrap, until the run's report says so
//	lock                   held while items change
package recovery

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/atomicfile"
	"github.com/tfwrap/tfwrap/internal/sys/filelock"
	"github.com/tfwrap/tfwrap/internal/sys/files"
	"github.com/tfwrap/tfwrap/internal/terraform/tfstate"
)

const (
	// format is the version of the files. It rises only if an older tfwrap would misread one.
	format = 1

	itemFile, stateFile = "item.json", "state"
	// lockTimeout is far longer than the writing of a large state takes.
	lockTimeout = 30 * time.Second
)

// Store is the recovery directory of a TFWRAP_HOME. Any number of processes may use it at once.
type Store struct{ dir string }

// Open returns the store in dir, and creates nothing.
func Open(dir string) Store { return Store{dir} }

// item is the content of item.json.
type item struct {
	Format int `json:"format"`
	report.OpenItem
	Location tfstate.Location `json:"location"`
	// WorkDir is where the command ran, and CLI the name of its program.
	WorkDir string `json:"work_dir"`
	CLI     string `json:"cli"`

	// Digest is that of the rescued state, or "" if there was none to rescue.
	Digest string `json:"digest,omitempty"`
	// Damaged says that the copy is no whole state, and cannot be pushed.
	Damaged bool `json:"damaged,omitempty"`
	// Touched are the addresses that the apply began to create, change or delete.
	Touched []string `json:"touched,omitempty"`
	Orphans []orphan `json:"orphans,omitempty"`
	// Compared says that the orphans have been looked for in the state, as the run left it.
	Compared bool    `json:"compared,omitempty"`
	Holder   *holder `json:"holder,omitempty"`
	// Changed is when a half-applied plan made its last change.
	Changed time.Time `json:"changed,omitzero"`

	// unreadable is set for a damaged item or a newer tfwrap's, of which only the ID is known.
	unreadable bool
}

func (s Store) path(parts ...string) string {
	return filepath.Join(append([]string{s.dir}, parts...)...)
}

func (s Store) statePath(id string) string { return s.path("open", id, stateFile) }

// Items returns every open item, the most urgent first. It changes nothing, so what a killed run left
// is there only after a Sweep. An item that cannot be read is listed as such.
func (s Store) Items() ([]report.OpenItem, error) {
	items, err := s.items()
	return openItems(items), err
}

func openItems(items []item) []report.OpenItem {
	var open []report.OpenItem
	for _, it := range items {
		open = append(open, it.OpenItem)
	}
	return open
}

func (s Store) items() ([]item, error) {
	ids, err := names(s.path("open"))
	var items []item
	for _, id := range ids {
		if it, ok := s.read(id); ok {
			items = append(items, it)
		}
	}
	rank := func(it item) int { return slices.Index(report.OpenKinds(), it.Kind) }
	slices.SortFunc(items, func(a, b item) int {
		return cmp.Or(rank(a)-rank(b), a.Opened.Compare(b.Opened), cmp.Compare(a.ID, b.ID))
	})
	return items, err
}

// itemsAt returns the items that are, or may be, of one state.
func (s Store) itemsAt(l tfstate.Location) ([]item, error) {
	items, err := s.items()
	return slices.DeleteFunc(items, func(it item) bool { return it.unreadable || !it.Location.MayBe(l) }), err
}

func (s Store) read(id string) (it item, ok bool) {
	err := files.ReadJSON(s.path("open", id, itemFile), &it)
	switch {
	case errors.Is(err, fs.ErrNotExist): // it is being opened or closed
		return item{}, false
	case err == nil && it.Format == format && it.ID == id:
		return it, true
	case it.Format > format:
		err = errors.New("a newer tfwrap wrote it")
	case err == nil:
		err = errors.New("it is damaged")
	}
	kind := report.HalfApplied
	if _, missing := os.Lstat(s.statePath(id)); missing == nil {
		kind = report.UnsavedState
	}
	return item{unreadable: true, OpenItem: report.OpenItem{
		ID: id, Kind: kind, Summary: "this item cannot be read, so it stops no apply: " + err.Error(),
		Fix: fmt.Sprintf("Look at the files in %s. When they are dealt with:\n  tfwrap recover dismiss %s", s.path("open", id), id),
	}}, true
}

// save writes an item, after the state that it rescues if there is one. The caller holds the lock.
func (s Store) save(it *item, state []byte) error {
	it.Format, it.Updated = format, time.Now().UTC()
	it.describe()
	dir := s.path("open", it.ID)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	if state != nil {
		if err := atomicfile.WriteDurable(s.statePath(it.ID), state, 0o600); err != nil {
			return err
		}
	}
	data, err := json.MarshalIndent(it, "", "  ")
	if err == nil {
		err = atomicfile.WriteDurable(filepath.Join(dir, itemFile), append(data, '\n'), 0o600)
	}
	syncDirs(dir, s.path("open"), s.dir, filepath.Dir(s.dir))
	return err
}

// syncDirs makes new names survive a power cut, where the file system can.
func syncDirs(dirs ...string) {
	for _, dir := range dirs {
		if f, err := os.Open(dir); err == nil {
			_ = f.Sync()
			_ = f.Close()
		}
	}
}

// close removes an item with its rescued state. The caller holds the lock.
func (s Store) close(it *item, resolution string) error {
	if it.Digest != "" {
		if err := os.MkdirAll(s.path("closed"), 0o700); err != nil {
			return err
		}
		if err := atomicfile.WriteDurable(s.path("closed", it.Digest), nil, 0o600); err != nil {
			return err
		}
	}
	if err := os.RemoveAll(s.path("open", it.ID)); err != nil {
		return err
	}
	it.Resolution, it.Updated = resolution, time.Now().UTC()
	return nil
}

// locked runs change while no other process changes items.
func (s Store) locked(change func() error) error {
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	lock, err := filelock.Wait(ctx, 10*time.Millisecond, func() (*os.File, error) {
		return filelock.Open(s.path("lock"), os.O_RDWR|os.O_CREATE, syscall.LOCK_EX)
	})
	if err != nil {
		return fmt.Errorf("lock %s: %w", s.dir, err)
	}
	defer filelock.Release(lock)
	return change()
}

// names lists a directory that need not exist, without its temporary entries.
func names(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, nil
	}
	var found []string
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			found = append(found, entry.Name())
		}
	}
	return found, err
}
