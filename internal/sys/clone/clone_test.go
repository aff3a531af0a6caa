package clone

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

func TestRacingReplacementsAlwaysShowAWholeDirectory(t *testing.T) {
	src, path := t.TempDir(), filepath.Join(t.TempDir(), "package")
	testenv.WriteFile(t, src+"/docs/a", "a")
	testenv.WriteFile(t, src+"/program", "#!/bin/sh\n")
	testenv.WriteFile(t, tempName(filepath.Dir(path))+"/half", "left by a kill")
	testenv.Must(t, os.Symlink(src, path))
	var racers sync.WaitGroup
	for _, cloneDir := range []func(src, dst string) error{Share, Share, Share, Copy} {
		racers.Go(func() {
			for range 10 {
				if err := Replace(path, func(fresh string) error { return cloneDir(src, fresh) }); err != nil {
					t.Error(err)
				}
				if info, err := os.Lstat(path); err != nil || !info.IsDir() {
					t.Errorf("no directory: %v", err)
				}
			}
		})
	}
	racers.Wait()
	failure := errors.New("the disk is full")
	if err := Replace(path, func(fresh string) error { return errors.Join(os.Mkdir(fresh, 0o755), failure) }); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	if got, want := testenv.ReadTree(t, filepath.Dir(path)), strings.ReplaceAll(testenv.ReadTree(t, src), src, path); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if info, err := os.Stat(path + "/program"); err != nil || info.Mode()&0o100 == 0 {
		t.Errorf("the program cannot be run: %v", err)
	}
}
