package metrics

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"syscall"

	"github.com/tfwrap/tfwrap/internal/record/journal"
	"github.com/tfwrap/tfwrap/internal/sys/atomicfile"
	"github.com/tfwrap/tfwrap/internal/sys/filelock"
)

// format is the version of the file of totals.
const format = 1

var errNewer = errors.New("was written by a newer tfwrap")

// Ledger counts each ended run once. It keeps its totals in a file, so they neither fall when the
// journal is trimmed or the sidecar restarts, nor miss the runs that ended while it was away.
// Sidecars that share the file show the same totals.
type Ledger struct {
	journal *journal.Journal
	path    string

	mu      sync.Mutex
	totals  *totals
	running int
	saved   bool
}

// NewLedger returns the ledger of a journal, kept in the file at path.
func NewLedger(j *journal.Journal, path string) *Ledger {
	return &Ledger{journal: j, path: path, totals: newTotals()}
}

// Count adds the runs that have ended since the last call. If the file cannot be used it says so,
// and still counts in memory.
func (l *Ledger) Count() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.saved {
		if added, err := l.addNew(); err != nil || !added {
			return err
		}
	}
	_ = os.MkdirAll(filepath.Dir(l.path), 0o700) // if this fails, so does the lock
	lock, lockErr := os.OpenFile(l.path+".lock", os.O_RDWR|os.O_CREATE, 0o600)
	if lockErr == nil {
		defer filelock.Release(lock)
		lockErr = filelock.Block(lock, syscall.LOCK_EX)
	}

	loadErr := l.load() // another sidecar may have counted runs that are trimmed by now
	_, err := l.addNew()
	if err == nil && lockErr == nil && !errors.Is(loadErr, errNewer) {
		err = l.save()
		l.saved = err == nil
	}
	return errors.Join(lockErr, loadErr, err)
}

func (l *Ledger) addNew() (added bool, err error) {
	ids, err := l.journal.IDs()
	if err != nil {
		return false, err
	}
	before := l.totals.Counted
	l.running = 0
	l.totals.Counted = slices.DeleteFunc(ids, func(id string) bool {
		if _, counted := slices.BinarySearch(before, id); counted {
			return false
		}
		entry, ended := l.journal.Ended(id)
		if ended {
			l.totals.add(entry)
			added = true
		} else {
			l.running++
		}
		return !ended
	})
	return added, nil
}

func (l *Ledger) load() error {
	data, err := os.ReadFile(l.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	stored := newTotals()
	switch err := json.Unmarshal(data, stored); {
	case stored.Format > format:
		return fmt.Errorf("%s %w", l.path, errNewer)
	case err != nil || stored.Commands == nil || stored.Findings == nil || stored.Providers == nil:
		return fmt.Errorf("%s was damaged, and is replaced with what can still be counted", l.path)
	}
	slices.Sort(stored.Counted)
	l.totals = stored
	return nil
}

func (l *Ledger) save() error {
	return atomicfile.WriteJSON(atomicfile.WriteDurable, l.path, l.totals, 0o600)
}
