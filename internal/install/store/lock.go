package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"

	"github.com/tfwrap/tfwrap/internal/sys/filelock"
)

const (
	shared    = unix.LOCK_SH
	exclusive = unix.LOCK_EX

	pollEvery = 20 * time.Millisecond
)

// lock waits for a lock, which closing the file gives up.
func lock(ctx context.Context, path string, how int) (*os.File, error) {
	return filelock.Wait(ctx, pollEvery, func() (*os.File, error) { return tryLock(path, how) })
}

func tryLock(path string, how int) (*os.File, error) {
	file, err := openLockFile(path)
	if err != nil {
		return nil, err
	}
	return filelock.TryNamed(file, how) // GC unlinks a lock file while it holds it
}

// openLockFile prefers to open for writing, which NFS demands of an exclusive lock. Reading is enough
// for another user's file, or on a read-only mount.
func openLockFile(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if errors.Is(err, fs.ErrNotExist) && os.MkdirAll(filepath.Dir(path), 0o777) == nil {
		file, err = os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	}
	if err == nil {
		return file, nil
	}
	if file, readErr := os.Open(path); readErr == nil {
		return file, nil
	}
	return nil, err
}

// touch sets a file's time to now, which unlike any other time is allowed to whoever may write it.
func touch(path string) { _ = unix.Utimes(path, nil) }

func canWrite(dir string) bool { return unix.Access(dir, unix.W_OK|unix.X_OK) == nil }
