package filelock

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"time"
)

const pollInterval = 50 * time.Millisecond

// Lock is a held lock. File may be passed to another process, which then holds it too.
type Lock struct {
	File *os.File
}

// Acquire takes the lock of that name, and calls waiting once if another process has it. The lock
// file lies in locksDir and not in the user's clone, and exists only while the lock is held.
func Acquire(ctx context.Context, locksDir, name string, waiting func()) (*Lock, error) {
	return acquire(ctx, locksDir, name, syscall.LOCK_EX, waiting)
}

// Share is Acquire for a lock that others may share, and that keeps Acquire waiting.
func Share(ctx context.Context, locksDir, name string, waiting func()) (*Lock, error) {
	return acquire(ctx, locksDir, name, syscall.LOCK_SH, waiting)
}

func acquire(ctx context.Context, locksDir, name string, how int, waiting func()) (*Lock, error) {
	if err := os.MkdirAll(locksDir, 0o755); err != nil {
		return nil, err
	}
	path := filepath.Join(locksDir, fmt.Sprintf("%x", sha256.Sum256([]byte(name))))
	waiting = sync.OnceFunc(waiting)
	file, err := Wait(ctx, pollInterval, func() (*os.File, error) {
		file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o644)
		if err != nil {
			return nil, err
		}
		if file, err = TryNamed(file, how); errors.Is(err, ErrHeld) {
			waiting()
		}
		return file, err
	})
	if err != nil {
		return nil, err
	}
	return &Lock{file}, nil
}

// Downgrade turns a lock from Acquire into a shared one. It does nothing on nil, and nor does Release.
func (l *Lock) Downgrade() {
	if l != nil {
		_ = Block(l.File, syscall.LOCK_SH)
	}
}

// Release gives the next run its turn. The last holder removes the file.
func (l *Lock) Release() {
	if l == nil {
		return
	}
	if _, err := TryNamed(l.File, syscall.LOCK_EX); err == nil {
		_ = os.Remove(l.File.Name())
		_ = l.File.Close()
	}
}
