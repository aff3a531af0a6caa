package binary

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"

	"github.com/tfwrap/tfwrap/internal/terraform"
)

// onPath is what a search of PATH found.
type onPath struct {
	// best meets the pin and required_version; pinned is the first that meets the pin alone.
	best, pinned *terraform.CLI
	// unversioned is the program that the bare command would run, if it did not tell its version.
	unversioned string
	// passed says why each program would not do.
	passed []string
}

func (r Request) searchPath(ctx context.Context, w want) onPath {
	var found onPath
	for path := range r.candidates(w) {
		b := r.examine(r.Env.Abs(r.startDir(), path))
		if b.isTfwrap() {
			continue
		}
		v, err := r.versionOf(ctx, b)
		if errors.Is(err, errLoop) {
			continue
		}
		if err != nil {
			if found.passed == nil && w.open() {
				return onPath{unversioned: b.path}
			}
			found.passed = append(found.passed, fmt.Sprintf("%s did not tell its version (%v)", b.path, err))
			continue
		}
		cli := &terraform.CLI{Name: cmp.Or(b.kind, w.name), Version: v, Path: b.path}
		if w.pin.accepts(v) && (cli.Name == w.name || !w.fromRepo) {
			if r.wantOf(w.pin, cli.Name).accepts(v) {
				return onPath{best: cli}
			}
			found.pinned = cmp.Or(found.pinned, cli)
		}
		found.passed = append(found.passed, fmt.Sprintf("%s is %s", b.path, cli))
	}
	return found
}

// candidates yields the programs of the CLI's name, then those named as Atlantis names the versions
// that it keeps, such as terraform1.5.7. It lists no directory before it has to.
func (r Request) candidates(w want) iter.Seq[string] {
	return func(yield func(string) bool) {
		named := func(name string) bool {
			return !slices.ContainsFunc(r.Env.LookPathAll(name), func(path string) bool { return !yield(path) })
		}
		if !named(w.name) {
			return
		}
		for _, v := range r.versionsInNames(w) {
			if !named(w.name + v.Original()) {
				return
			}
		}
	}
}

func (r Request) versionsInNames(w want) []*version.Version {
	if w.exact != nil {
		return []*version.Version{w.exact}
	}
	var numbers []string
	for _, dir := range filepath.SplitList(r.Env.Get("PATH")) {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if number, ok := strings.CutPrefix(entry.Name(), w.name); ok {
				numbers = append(numbers, number)
			}
		}
	}
	return w.choose(numbers)
}

// choose returns those of the numbers that are final releases and will do, the best first.
func (w want) choose(numbers []string) []*version.Version {
	var versions []*version.Version
	for _, number := range numbers {
		if v, err := version.NewSemver(number); err == nil && v.Core().String() == number && w.accepts(v) {
			versions = append(versions, v)
		}
	}
	slices.SortFunc(versions, w.order)
	return slices.CompactFunc(versions, (*version.Version).Equal)
}
