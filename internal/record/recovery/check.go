package recovery

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/terraform/tfstate"
)

// The summary and the fix for an errored.tfstate whose item cannot be stored.
const (
	notKept    = "errored.tfstate holds a state that was not saved to the backend, and tfwrap cannot keep a copy of it"
	pushByHand = "Push it, move the file out of the directory, and make a new plan:\n  tfwrap state push errored.tfstate"
)

// Check says how a state's items stand before a command. It takes in an errored.tfstate that lies in
// the directory, and closes what the backend shows to be dealt with. It asks the backend only if an
// unsaved state or an orphan is open. With an error, Open still holds all that is known.
func (s Store) Check(ctx context.Context, c Command) (Standing, error) {
	here := c.Backend.Location
	if c.Applies {
		s.waitForApply(ctx, here, c.LockTimeout)
	}
	sweepErr := s.Sweep()
	found, adoptErr := s.adopt(c)
	var standing Standing
	saved, compareErr := s.compare(ctx, c.Backend, &standing)
	items, err := s.itemsAt(here)
	items = slices.DeleteFunc(items, func(it item) bool { return saved[it.ID] }) // even if it could not be closed
	if adoptErr != nil {
		found.Summary, found.Fix = notKept, pushByHand
		items = slices.Insert(items, 0, *found)
	} else if found != nil { // nobody has been told of it, so nobody needs to hear that it is closed
		standing.Closed = slices.DeleteFunc(standing.Closed, func(it report.OpenItem) bool { return it.ID == found.ID })
	}
	standing.Open = openItems(items)
	return standing, errors.Join(sweepErr, adoptErr, compareErr, err)
}

// At returns the open items of a state, and changes nothing.
func (s Store) At(l tfstate.Location) []report.OpenItem {
	items, _ := s.itemsAt(l)
	return openItems(items)
}

// applying reports whether an apply of a state may be running.
func (s Store) applying(l tfstate.Location) bool {
	return slices.ContainsFunc(s.trails(), func(t storedTrail) bool {
		return t.start.Applies && sameSettings(t.start.Location, l) && t.alive()
	})
}

// waitForApply waits for another apply of the state to end. Terraform would wait for the lock too, but
// would then go on even if that apply could not save its state.
func (s Store) waitForApply(ctx context.Context, l tfstate.Location, limit time.Duration) {
	for begun := time.Now(); time.Since(begun) < limit && ctx.Err() == nil && s.applying(l); {
		time.Sleep(100 * time.Millisecond)
	}
}

// Adopt opens an item for an errored.tfstate that is in the directory, unless it is known or was closed.
func (s Store) Adopt(c Command) error {
	if _, err := s.adopt(c); err != nil {
		return &report.Failure{Cause: report.StateNotSaved, Err: fmt.Errorf("%s: %w", notKept, err), Fix: pushByHand}
	}
	return nil
}

// adopt is Adopt, and also returns the new item, or nil if there is none.
func (s Store) adopt(c Command) (*item, error) {
	data := readErrored(c.Backend.Dir())
	if data == nil {
		return nil, nil
	}
	sum, st := digest(data), c.start()
	st.Run, st.Location.Name = "", c.Redact(c.Backend.Location.Name)
	it := st.newItem(sum, report.UnsavedState)
	_, damage := tfstate.Parse(data)
	it.Digest, it.Damaged, it.Updated = sum, damage != nil, it.Opened
	if info, err := os.Stat(filepath.Join(st.WorkDir, erroredFile)); err == nil {
		it.Opened = info.ModTime().UTC()
		if !c.Backend.WasInUse(info.ModTime()) { // it may be of another backend, or another workspace
			it.Location.Guessed, it.Location.Workspace = true, ""
		}
	}
	wanted := func() bool {
		if _, err := os.Lstat(s.path("closed", sum)); err == nil {
			return false
		}
		items, _ := s.items()
		i := slices.IndexFunc(items, func(known item) bool { return known.Digest == sum })
		// One that was found before init can be given its backend now.
		return i < 0 || items[i].ID == it.ID && items[i].Location.Guessed && !it.Location.Guessed
	}
	if !wanted() {
		return nil, nil
	}
	it.describe()
	return &it, s.locked(func() error {
		if !wanted() {
			return nil
		}
		return s.save(&it, data)
	})
}

// compare closes the items that the backend's state shows to be dealt with. A backend that cannot be
// read shows nothing, and the command that follows will say why. saved has the IDs of the rescued
// states that the backend holds.
func (s Store) compare(ctx context.Context, b tfstate.Backend, standing *Standing) (saved map[string]bool, err error) {
	items, _ := s.itemsAt(b.Location)
	items = slices.DeleteFunc(items, func(it item) bool { return it.Digest == "" && it.Kind != report.PossibleOrphans })
	if len(items) == 0 {
		return nil, nil
	}
	current, err := b.Read(ctx)
	if err != nil {
		return nil, nil
	}
	saved = map[string]bool{}
	for _, it := range items {
		if it.Digest != "" {
			rescued, err := s.rescued(ctx, b, it)
			// Where ids are names, another project's state in the same directory often has the same ones.
			mayBeNeighbours := it.Run == "" && it.Location.Guessed && !current.Equal(rescued)
			own := sameSettings(it.Location, b.Location) && !mayBeNeighbours || related(current, rescued)
			saved[it.ID] = err == nil && own && it.isIn(current, rescued)
		}
	}
	// What a running apply has created again is not marked as such until it ends.
	quiet := !s.applying(b.Location)
	return saved, s.locked(func() error {
		var errs []error
		for _, listed := range items {
			switch it, open := s.read(listed.ID); {
			case !open:
			case saved[it.ID]:
				errs = append(errs, s.settle(&it, "the backend holds its resources", false, standing))
			case it.Kind == report.PossibleOrphans && quiet && sameSettings(it.Location, b.Location):
				resolution, changed := it.dropOrphansIn(current)
				errs = append(errs, s.settle(&it, resolution, changed, standing))
			}
		}
		return errors.Join(errs...)
	})
}

// rescued returns an item's state in plain text.
func (s Store) rescued(ctx context.Context, b tfstate.Backend, it item) (tfstate.State, error) {
	data, err := os.ReadFile(s.statePath(it.ID))
	if err != nil {
		return tfstate.State{}, err
	}
	if digest(data) != it.Digest {
		return tfstate.State{}, errors.New("it has changed since it was rescued")
	}
	state, err := tfstate.Parse(data)
	if err == nil && state.Encrypted {
		return b.Decrypt(ctx, s.statePath(it.ID))
	}
	return state, err
}

func related(a, b tfstate.State) bool { return a.Lineage != "" && a.Lineage == b.Lineage }

// movedOn reports whether the backend has been written to since a state was rescued. The first write
// to a backend gives it a lineage of its own.
func movedOn(current, rescued tfstate.State) bool {
	return current.Exists() && (current.Lineage != rescued.Lineage || current.Serial >= rescued.Serial)
}

// isIn reports whether the backend holds a rescued state's resources. Having the same objects is
// not enough, since it also has them after an update or a deletion was lost. Serial 0 never counts,
// since a plan that was made when there was no state could still be applied to it.
func (it item) isIn(current, rescued tfstate.State) bool {
	if current.Serial == 0 || len(current.Lacks(rescued)) > 0 {
		return false
	}
	importedAll := len(it.Resources) > 0 && len(rescued.Lacks(current)) == 0
	return movedOn(current, rescued) || importedAll || current.Equal(rescued)
}

func (it *item) dropOrphansIn(current tfstate.State) (resolution string, changed bool) {
	remaining := notIn(current, it.Orphans, it.Compared)
	if len(remaining) == 0 {
		return "the state holds them all", false
	}
	changed = !it.Compared || len(remaining) < len(it.Orphans)
	it.Orphans, it.Compared = remaining, true
	return "", changed
}

// notIn returns the orphans that a state is not known to hold. Without an id, an address proves that
// only in the state as the run left it: later, anybody may have created it again.
func notIn(state tfstate.State, orphans []orphan, later bool) []orphan {
	at := map[string][]tfstate.Object{}
	for _, object := range state.Objects {
		at[object.Address] = append(at[object.Address], object)
	}
	return slices.DeleteFunc(slices.Clone(orphans), func(o orphan) bool {
		return !o.CreatedAgain && slices.ContainsFunc(at[o.Address], func(object tfstate.Object) bool {
			if o.ID != "" {
				return object.ID == o.ID
			}
			return !later && !o.Replaces && (o.Finished || object.Tainted)
		})
	})
}
