package recovery

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/text"
	"github.com/tfwrap/tfwrap/internal/terraform/tfstate"
)

// ErrNoSuchItem is returned for an ID that no open item has.
var ErrNoSuchItem = errors.New("no open item has the ID")

// Dismissed is the Resolution of an item that a person has closed.
const Dismissed = "dismissed"

// IsID reports whether text has the form of an ID, an item's or a run's.
func IsID(text string) bool { return idForm().MatchString(text) }

var idForm = text.Pattern(`^([0-9a-f]{8}|[a-z-]*\d{8}-\d{6}-[0-9a-z-]+)$`)

// Entry is an open item as `tfwrap recover` lists it.
type Entry struct {
	report.OpenItem
	// Backend says in words which state the item belongs to.
	Backend string `json:"backend"`
	// StateFile is the rescued state, if there is one.
	StateFile string `json:"state_file,omitempty"`
	// WorkDir is where the command ran. It may be gone.
	WorkDir string `json:"work_dir,omitempty"`
	// WhereToPush says how to get a directory from which the state can be pushed.
	WhereToPush string `json:"-"`
}

// List returns the items of a project: those of its state, and of every other that its directory has
// been used with. Without a project it returns all.
func (s Store) List(project *tfstate.Location) ([]Entry, error) {
	items, err := s.items()
	var entries []Entry
	for _, it := range items {
		if project != nil && !it.unreadable && !it.Location.MayBe(*project) && !it.Location.Place.Is(project.Place) {
			continue
		}
		entry := Entry{OpenItem: it.OpenItem, WorkDir: it.WorkDir}
		if !it.unreadable {
			entry.Backend = it.Location.String()
		}
		if it.Digest != "" {
			entry.StateFile, entry.WhereToPush = s.statePath(it.ID), it.whereToPush()
		}
		entries = append(entries, entry)
	}
	return entries, err
}

// Choose returns the one item that a person means: by the start of its ID or by its run's, or without
// an ID the project's only one. If kind is set, only items of that kind count.
func (s Store) Choose(id string, kind report.OpenKind, project *tfstate.Location) (Entry, error) {
	if id != "" {
		project = nil
	}
	entries, err := s.List(project)
	if err != nil {
		return Entry{}, err
	}
	entries = slices.DeleteFunc(entries, func(e Entry) bool { return !strings.HasPrefix(e.ID, id) && e.Run != id })
	fitting := slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return kind != "" && e.Kind != kind })
	switch {
	case len(fitting) == 1:
		return fitting[0], nil
	case len(fitting) > 1:
		var choices []string
		for _, e := range fitting {
			choices = append(choices, fmt.Sprintf("%s (%s, %s)", e.ID, e.Kind, e.Backend))
		}
		return Entry{}, fmt.Errorf("%d items are open; give the ID of one: %s", len(fitting), strings.Join(choices, "; "))
	case id != "" && len(entries) > 0:
		return Entry{}, fmt.Errorf("item %s is of kind %s, and has no state to push", entries[0].ID, entries[0].Kind)
	case id != "":
		return Entry{}, fmt.Errorf("%w %q in %s; `tfwrap recover` lists them", ErrNoSuchItem, id, s.dir)
	case kind != "":
		return Entry{}, fmt.Errorf("there is no rescued state to push here (TFWRAP_HOME has its items in %s)", s.dir)
	}
	return Entry{}, fmt.Errorf("nothing is open here (TFWRAP_HOME has its items in %s)", s.dir)
}

// Dismiss closes an item that a person has dealt with, and deletes its rescued state.
func (s Store) Dismiss(id string) (report.OpenItem, error) {
	return s.closeID(id, Dismissed)
}

func (s Store) closeID(id, resolution string) (closed report.OpenItem, err error) {
	err = s.locked(func() error {
		it, open := s.read(id)
		if !open {
			return fmt.Errorf("item %s has just been closed by another command", id)
		}
		err := s.close(&it, resolution)
		closed = it.OpenItem
		return err
	})
	return closed, err
}

// Consent is what a person has said beyond asking for a push.
type Consent struct {
	// ThisBackend says that the directory's backend is the item's. It counts only where tfwrap is in doubt.
	ThisBackend bool
	// Drop says that the backend may lose objects which the apply is not known to have deleted.
	Drop bool
}

// Push writes an item's rescued state to its own backend, which must be the one that b has, in
// whichever workspace. The CLI checks lineage and serial, and is never forced. The item is closed only
// once the backend is seen to hold the state.
func (s Store) Push(ctx context.Context, id string, b tfstate.Backend, consent Consent) (Standing, error) {
	it, open := s.read(id)
	if !open || it.Digest == "" || it.Damaged {
		return Standing{}, &report.Failure{Cause: report.StateNotSaved, Err: fmt.Errorf("item %s has no state to push", id), Fix: it.Fix}
	}
	if workspace := it.Location.Workspace; workspace != "" && workspace != b.Location.Workspace && !it.Location.Guessed {
		b = b.InWorkspace(workspace)
	}
	if err := s.push(ctx, it, b, consent); err != nil {
		return Standing{}, err
	}
	closed, err := s.closeID(id, "pushed with `tfwrap recover push`")
	if err != nil {
		return Standing{}, fmt.Errorf("the state was pushed, but its item could not be closed: %w", err)
	}
	standing := Standing{Closed: []report.OpenItem{closed}}
	_, _ = s.compare(ctx, b, &standing) // the next plan does that too
	standing.Open = s.At(b.Location)
	return standing, nil
}

func (s Store) push(ctx context.Context, it item, b tfstate.Backend, consent Consent) error {
	path := s.statePath(it.ID)
	refuse := func(fix, format string, args ...any) error {
		return &report.Failure{Cause: report.StateNotSaved, Err: fmt.Errorf(format, args...), Fix: fix}
	}
	again := "Correct that, and push again. The copy stays in " + path + "."
	if !it.Location.MayBe(b.Location) {
		return refuse(it.whereToPush(), "nothing was pushed: item %s belongs to %s, and this directory has %s", it.ID, it.Location, b.Location)
	}
	current, err := b.Read(ctx)
	if err != nil {
		return refuse(again, "nothing was pushed, since the backend cannot be read: %w", err)
	}
	rescued, err := s.rescued(ctx, b, it)
	if err != nil {
		return refuse(again, "nothing was pushed, since the rescued state cannot be read: %w", err)
	}
	if !it.Location.Is(b.Location) && !related(current, rescued) && !consent.ThisBackend {
		return refuse("Initialise the backend that the apply used, and push again. If you are sure that it is this one:"+
			"\n  tfwrap recover push --this-backend "+it.ID,
			"nothing was pushed: tfwrap cannot prove that item %s belongs to %s, whose state has another lineage or none", it.ID, b.Location)
	}
	importInstead := fmt.Sprintf("Import what it lacks (%s), whose ids are in %s, and then:\n  tfwrap recover dismiss %s",
		cmp.Or(strings.Join(current.Lacks(rescued), ", "), "nothing"), path, it.ID)
	// Each write that failed has raised the rescued serial, so the CLI's check can miss a later write.
	if dropped := it.drops(current, rescued); len(dropped) > 0 && !movedOn(current, rescued) && !consent.Drop {
		return refuse("If another apply has created that since, the backend's state must stay. "+importInstead+
			"\nIf it no longer exists, or is meant to leave the state:\n  tfwrap recover push --drop "+it.ID,
			"nothing was pushed, since that would drop %s from the backend's state", strings.Join(dropped, ", "))
	}

	if !movedOn(current, rescued) || len(current.Lacks(rescued)) > 0 {
		if err := b.Push(ctx, rescued); err != nil {
			if movedOn(current, rescued) && len(current.Objects) > 0 {
				again = "The backend has been written to since, and tfwrap never forces a push. " + importInstead
			}
			return refuse(again, "the state was not pushed: %w", err)
		}
		current, err = b.Read(ctx)
	}
	// Older CLIs write a first state with serial 0, which does not outdate a plan made without a state.
	if err == nil && current.Exists() && current.Serial == 0 {
		if current, err = current.Next(); err == nil {
			err = b.Push(ctx, current)
		}
		if err == nil {
			current, err = b.Read(ctx)
		}
	}
	if err == nil && !it.isIn(current, rescued) {
		err = errors.New("the backend returns another state")
	}
	if err != nil {
		return refuse(again, "the state was pushed, but the item stays open, since that cannot be confirmed: %w", err)
	}
	return nil
}

// drops returns the addresses of the backend's objects that a push would take out of its state,
// although the apply is not known to have deleted or replaced them.
func (it item) drops(current, rescued tfstate.State) []string {
	expected := map[string]bool{}
	for _, address := range it.Touched {
		address, _, _ = strings.Cut(address, " (deposed object ")
		expected[address] = true
	}
	for _, object := range rescued.Objects {
		if object.ID == "" { // a refresh is enough to make it look like another
			expected[object.Address] = true
		}
	}
	return slices.DeleteFunc(rescued.Lacks(current), func(address string) bool { return expected[address] })
}

func (it item) whereToPush() string {
	where, push := it.Location.Place.Dir, "tfwrap recover push "+it.ID
	if repo := it.Location.Place.Repo; repo != "" {
		where += " of " + repo
	}
	switch {
	case tfstate.Unit(it.WorkDir) != it.WorkDir:
		return "In the Terragrunt unit " + where + ", run:\n  terragrunt init\n  terragrunt exec --in-download-dir -- " + push
	case it.Location.Type == "local":
		return "That state is a local file. Push from " + it.WorkDir + ". If that is gone, or the apply had -state, put the copy that " +
			"`tfwrap recover` names in the place of the state file, and run:\n  tfwrap recover dismiss " + it.ID
	}
	return "In a checkout of " + where + ", set that backend up with the settings and the environment that its runs have, and push again:" +
		"\n  tfwrap init -reconfigure -backend-config=FILE\n  " + push
}
