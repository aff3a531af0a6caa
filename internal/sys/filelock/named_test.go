package filelock

import (
	"context"
	"errors"
	"os"
	"sync"
	"sync/atomic"
	"testing"
)

func TestHoldersNeverOverlapAndLeaveNoFile(t *testing.T) {
	dir := t.TempDir()
	var holders atomic.Int32
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() {
			for range 200 {
				lock, err := Acquire(t.Context(), dir, "name", func() {})
				if err != nil {
					t.Error(err)
					return
				}
				if holders.Add(1) != 1 {
					t.Error("two holders")
				}
				holders.Add(-1)
				lock.Release()
			}
		})
	}
	all.Wait()
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestAWaitCanBeInterrupted(t *testing.T) {
	dir := t.TempDir()
	held, err := Acquire(t.Context(), dir, "name", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer held.Release()
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := Acquire(ctx, dir, "name", cancel); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
