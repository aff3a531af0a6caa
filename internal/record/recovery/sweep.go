package recovery

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/atomicfile"
	"github.com/tfwrap/tfwrap/internal/sys/filelock"
	"github.com/tfwrap/tfwrap/internal/sys/files"
	"github.com/tfwrap/tfwrap/internal/terraform/tfstate"
)

const (
	// keeperTimeout is how long the keeper may take to read the rest once Terraform has ended. It can
	// stay for longer only because a process in the background holds the output open.
	keeperTimeout = 5 * time.Second
	// leftoverAge is far longer than a run takes to create its trail.
	leftoverAge = time.Hour
)

// storedTrail is a trail as another process finds it.
type storedTrail struct {
	id, dir string
	start   start
}

// trails returns the trails of all commands that have not been concluded, oldest first.
func (s Store) trails() []storedTrail {
	ids, _ := names(s.path("running")) // what cannot be listed waits for the next time
	var trails []storedTrail
	for _, id := range ids {
		t := storedTrail{id: id, dir: s.path("running", id)}
		err := files.ReadJSON(filepath.Join(t.dir, startFile), &t.start)
		if err == nil && t.start.Format == format {
			trails = append(trails, t)
		} else if info, _ := os.Stat(t.dir); errors.Is(err, fs.ErrNotExist) && info != nil && time.Since(info.ModTime()) > leftoverAge {
			removeTrail(t.dir)
		}
	}
	slices.SortFunc(trails, func(a, b storedTrail) int { return a.start.Time.Compare(b.start.Time) })
	return trails
}

func (t storedTrail) read(name string) []byte {
	data, _ := os.ReadFile(filepath.Join(t.dir, name))
	return data
}

func (t storedTrail) activity() activity {
	return readActivity(string(t.read(notesFile)), t.start.Replaced)
}

// held reports whether tfwrap or its keeper has the trail. In doubt it says yes.
func (t storedTrail) held() bool { return filelock.Held(filepath.Join(t.dir, notesFile)) }

// alive reports whether the command, or the tfwrap that will conclude it, may still run.
func (t storedTrail) alive() bool {
	if t.start.Tfwrap.Alive() && t.held() {
		return true
	}
	terraform := t.activity().terraform
	if terraform.Alive() {
		return true
	}
	if !terraform.InScope() {
		return t.held()
	}
	for begun := time.Now(); t.held() && time.Since(begun) < keeperTimeout; {
		time.Sleep(10 * time.Millisecond)
	}
	return false
}

// judge returns the verdict on a command that ended without tfwrap.
func (t storedTrail) judge() verdict {
	var lastSeen time.Time
	if info, err := os.Stat(filepath.Join(t.dir, notesFile)); err == nil {
		lastSeen = info.ModTime().UTC()
	}
	errored := t.read(erroredFile)
	if errored == nil { // the keeper was killed too
		errored = readErrored(t.start.WorkDir)
	}
	v := t.start.judge(t.activity(), t.read(printedFile), errored, lastSeen)
	// A local state can be read from here. For another, the project's next run has the credentials.
	if t.start.File != "" {
		if state, err := tfstate.ReadFile(t.start.File); err == nil {
			v.orphans = notIn(state, v.orphans, false)
		}
	}
	return v
}

// outcome is the content of a file in outcomes.
type outcome struct {
	Format   int               `json:"format"`
	Nested   bool              `json:"nested,omitempty"`
	Passed   bool              `json:"passed,omitempty"`
	Ended    bool              `json:"ended,omitempty"`
	Partial  bool              `json:"partial,omitempty"`
	Location tfstate.Location  `json:"location"`
	Closed   []report.OpenItem `json:"closed,omitempty"`
}

func (t storedTrail) outcome(v verdict) outcome {
	return outcome{
		Format: format, Nested: t.start.Nested, Passed: v.passed, Ended: v.ended, Partial: v.partial || t.start.Partial,
		Location: t.start.Location,
	}
}

// Sweep concludes the commands that have ended without their tfwrap. It needs no backend and no clone.
func (s Store) Sweep() error {
	var errs []error
	for _, t := range s.trails() {
		if !t.alive() {
			errs = append(errs, s.sweep(t))
		}
	}
	return errors.Join(errs...)
}

func (s Store) sweep(t storedTrail) error {
	return s.locked(func() error {
		if _, err := os.Lstat(filepath.Join(t.dir, startFile)); err != nil {
			return nil // its own tfwrap or another Sweep came first
		}
		v := t.judge()
		o := t.outcome(v)
		var err error
		if o.Closed, err = s.applyVerdict(t.start, v, t.start.left(t.id, v)); err != nil {
			return err
		}
		err = atomicfile.WriteJSON(atomicfile.Write, s.path("outcomes", t.start.Run+"."+t.id+".json"), o, 0o600)
		if err == nil {
			removeTrail(t.dir)
		}
		return err
	})
}

// Aftermath is what became of the commands of a run whose tfwrap was killed.
type Aftermath struct {
	// Known says that one of them left a trail, and Pending that one may still run.
	Known, Pending bool
	// Ended says that the run's own command came to its end, and Passed that it succeeded.
	Ended, Passed, Partial bool
	// LockReleased says that the run's own command used a state whose lock ends with its holder, as a
	// local state's does.
	LockReleased bool
	Standing
}

// Aftermath changes nothing: for a trail that nobody has swept, it has the items that a Sweep would open.
func (s Store) Aftermath(run string) Aftermath {
	var a Aftermath
	var outcomes []outcome
	var unswept []item
	for _, t := range s.trails() {
		switch {
		case t.start.Run != run:
		case t.alive():
			a.Pending = true
		default:
			v := t.judge()
			outcomes, unswept = append(outcomes, t.outcome(v)), append(unswept, t.start.left(t.id, v)...)
		}
	}
	for _, path := range s.outcomeFiles(run) {
		if o := (outcome{}); files.ReadJSON(path, &o) == nil && o.Format == format {
			outcomes = append(outcomes, o)
		}
	}
	for _, o := range outcomes {
		a.Known, a.Closed = true, append(a.Closed, o.Closed...)
		if !o.Nested {
			a.Ended, a.Passed, a.Partial = o.Ended, o.Passed, o.Partial
			a.LockReleased = !o.Location.KeepsLocks && !o.Location.Guessed
		}
	}
	items, _ := s.items()
	for _, it := range append(items, unswept...) {
		concerned := it.Run == run || slices.ContainsFunc(outcomes, func(o outcome) bool { return o.Location.MayBe(it.Location) })
		if concerned && !it.unreadable && !slices.ContainsFunc(a.Open, func(seen report.OpenItem) bool { return seen.ID == it.ID }) {
			a.Open = append(a.Open, it.OpenItem)
		}
	}
	return a
}

// Forget removes what Aftermath needed for a run, once its report is written. Its items stay.
func (s Store) Forget(run string) {
	for _, path := range s.outcomeFiles(run) {
		_ = os.Remove(path)
	}
}

func (s Store) outcomeFiles(run string) (paths []string) {
	files, _ := names(s.path("outcomes"))
	for _, name := range files {
		if strings.HasPrefix(name, run+".") {
			paths = append(paths, s.path("outcomes", name))
		}
	}
	return paths
}
