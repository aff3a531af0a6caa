// Package filelock takes flock locks, on files and by name. A lock can be handed to a child process,
// and lasts until its last holder closes it.
package filelock

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"syscall"
	"time"
)

// ErrHeld says that another open file holds the lock.
var ErrHeld = errors.New("the lock is held")

// Try locks the file without waiting, with syscall.LOCK_SH or LOCK_EX. If it fails, it closes the file.
func Try(file *os.File, how int) (*os.File, error) {
	err := syscall.Flock(int(file.Fd()), how|syscall.LOCK_NB)
	if err == nil {
		return file, nil
	}
	_ = file.Close()
	if errors.Is(err, syscall.EWOULDBLOCK) || errors.Is(err, syscall.EINTR) {
		return nil, ErrHeld
	}
	return nil, &fs.PathError{Op: "lock", Path: file.Name(), Err: err}
}

// Open opens a file, which is private if flag creates it, and locks it as Try does. NFS grants LOCK_EX
// only on a file that is open for writing.
func Open(path string, flag, how int) (*os.File, error) {
	file, err := os.OpenFile(path, flag|syscall.O_NONBLOCK, 0o600)
	if err != nil {
		return nil, err
	}
	return Try(file, how)
}

// Block locks the file, and waits for as long as that takes.
func Block(file *os.File, how int) error {
	for {
		if err := syscall.Flock(int(file.Fd()), how); !errors.Is(err, syscall.EINTR) {
			return os.NewSyscallError("flock", err)
		}
	}
}

// Release unlocks the file for every holder, and closes it. Closing alone would leave it locked for
// as long as a process that is being forked has a copy.
func Release(file *os.File) {
	_ = Block(file, syscall.LOCK_UN)
	_ = file.Close()
}

// Held reports whether some process has an exclusive lock on path. In doubt it says yes.
func Held(path string) bool {
	file, err := Open(path, os.O_RDONLY, syscall.LOCK_SH)
	if err != nil {
		return !errors.Is(err, fs.ErrNotExist)
	}
	Release(file)
	return false
}

// TryNamed is Try for a file that its holder may remove. A lock on one that has lost its name since
// it was opened would exclude nobody, and counts as held.
func TryNamed(file *os.File, how int) (*os.File, error) {
	if _, err := Try(file, how); err != nil {
		return nil, err
	}
	opened, errOpened := file.Stat()
	named, errNamed := os.Stat(file.Name())
	if errOpened != nil || errNamed != nil || !os.SameFile(opened, named) {
		_ = file.Close()
		return nil, ErrHeld
	}
	return file, nil
}

// Wait repeats try for as long as the lock is held.
func Wait(ctx context.Context, every time.Duration, try func() (*os.File, error)) (*os.File, error) {
	for {
		if file, err := try(); !errors.Is(err, ErrHeld) {
			return file, err
		}
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-time.After(every):
		}
	}
}
