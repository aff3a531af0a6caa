package filelock

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestALockIsHeldFromOpenToRelease(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lock")
	if Held(path) {
		t.Error("a missing file is held")
	}
	file, err := Open(path, os.O_RDWR|os.O_CREATE, syscall.LOCK_EX)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Open(path, os.O_RDWR, syscall.LOCK_EX); !errors.Is(err, ErrHeld) || !Held(path) {
		t.Errorf("a second holder got %v", err)
	}
	inherited, err := syscall.Dup(int(file.Fd()))
	if err != nil {
		t.Fatal(err)
	}
	defer syscall.Close(inherited)
	if Release(file); Held(path) {
		t.Error("a copy of the file kept the lock")
	}
}
