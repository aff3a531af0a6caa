package store

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/tfwrap/tfwrap/internal/sys/disk"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

func tool(name string) Key {
	return Key{Kind: "tool", Name: name, Version: "1.0.0", Platform: "linux_amd64", Digest: "sha256:" + name}
}

const filesEach = 20

// fill makes a package of 1,000 bytes.
func fill(_ context.Context, dir, _ string) (err error) {
	for i := range filesEach {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, fmt.Sprint(i)), []byte(strings.Repeat("x", 50)), 0o644))
	}
	return err
}

func names(entries []Entry) (all string) {
	for _, entry := range entries {
		all += entry.Name + " "
	}
	return strings.TrimSpace(all)
}

func TestOfThoseThatRaceOneFills(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	var fills atomic.Int32
	var racing sync.WaitGroup
	for range 16 {
		racing.Go(func() {
			s := Open(root)
			defer s.Close()
			dir, err := s.Ensure(t.Context(), tool("a"), func(ctx context.Context, dir, scratch string) error {
				fills.Add(1)
				return fill(ctx, dir, scratch)
			})
			if files, _ := os.ReadDir(dir); err != nil || len(files) != filesEach {
				t.Errorf("%d files: %v", len(files), err)
			}
		})
	}
	if racing.Wait(); fills.Load() != 1 {
		t.Errorf("%d fills", fills.Load())
	}
}

func TestAnotherDigestIsAnotherEntry(t *testing.T) {
	t.Parallel()
	s, other := Open(t.TempDir()), tool("a")
	defer s.Close()
	_, err := s.Ensure(t.Context(), tool("a"), fill)
	testenv.Must(t, err)
	other.Digest = "sha256:forged"
	if _, found := s.Lookup(t.Context(), other); found {
		t.Error("one pin answered another")
	}
}

// The child installs and evicts without end, and is killed at a random step.
func TestAKillAtAnyStepLeavesNoHalfEntry(t *testing.T) {
	const variable = "TFWRAP_TEST_CHURN"
	for root := os.Getenv(variable); root != ""; fmt.Println("round") {
		s := Open(root)
		_, err := s.Ensure(t.Context(), tool("a"), fill)
		testenv.Must(t, errors.Join(err, s.Close()))
		_, err = s.GC(disk.Budget{MaxBytes: 1})
		testenv.Must(t, err)
	}
	t.Parallel()
	root, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	for range 40 {
		cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		cmd.Env = []string{variable + "=" + root}
		child := testenv.Start(t, cmd)
		child.Await("round")
		time.Sleep(time.Duration(random.IntN(50_000)) * time.Microsecond)
		child.Signal(syscall.SIGKILL)
		child.Wait()

		entries, err := Open(root).List()
		testenv.Must(t, err)
		if len(entries) > 0 && (entries[0].Key != tool("a") || !entries[0].intact()) {
			t.Fatalf("a kill left %+v", entries)
		}
	}
	_, err := Open(root).GC(disk.Budget{MaxBytes: 1})
	if left := testenv.ReadTree(t, root); err != nil || left != "" {
		t.Errorf("gc left %.500s: %v", left, err)
	}
}

// It runs alone, since a child that another test starts holds a copy of each lease for a moment.
func TestTheOldestGoFirstAndWhatIsLeasedStays(t *testing.T) {
	root := t.TempDir()
	s, running := Open(root), Open(root)
	defer running.Close()
	for i, name := range []string{"new", "older", "oldest", "stale", "leased"} {
		holder := map[bool]*Store{false: s, true: running}[name == "leased"]
		_, err := holder.Ensure(t.Context(), tool(name), fill)
		testenv.Must(t, errors.Join(err, os.Chtimes(s.leaseFile(tool(name).id()), time.Time{}, time.Now().Add(-time.Duration(i)*time.Hour))))
	}
	testenv.Must(t, s.Close())
	for _, step := range []struct {
		budget disk.Budget
		want   string
	}{{disk.Budget{}, ""}, {disk.Budget{MaxAge: 150 * time.Minute}, "stale"}, {disk.Budget{MaxBytes: 2000}, "oldest older"}} {
		if removed, err := s.GC(step.budget); err != nil || names(removed) != step.want {
			t.Errorf("%+v removed %q, want %q", step.budget, names(removed), step.want)
		}
	}
}

// The sample is never changed: a later format gets a sample of its own.
func TestAStoreOfFormat1Opens(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	testenv.Must(t, os.CopyFS(root, os.DirFS("testdata/format1")))
	s := Open(root)
	defer s.Close()
	entry, found := s.Lookup(t.Context(), tool("sample"))
	if !found || testenv.ReadFile(t, entry.Dir+"/sample") != "#!/bin/sh\necho sample\n" {
		t.Errorf("got %+v", entry)
	}
}
