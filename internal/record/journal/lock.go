package journal

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"github.com/tfwrap/tfwrap/internal/sys/filelock"
)

// lock opens path and locks it, without waiting, until every copy of the file is closed.
func lock(path string, flag, how int) (*os.File, error) {
	f, err := os.OpenFile(path, flag|syscall.O_NONBLOCK, 0o600)
	if err != nil {
		return nil, err
	}
	return filelock.Try(f, how)
}

// claim takes the lock on an existing file. NFS grants that only on a file that is open for writing.
func claim(path string) (*os.File, error) { return lock(path, os.O_RDWR, syscall.LOCK_EX) }

// create makes a new file and takes its lock.
func create(path string) (*os.File, error) {
	return lock(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, syscall.LOCK_EX)
}

// release frees a lock at once, though a process that is being forked may have a copy of the file.
func release(f *os.File) {
	_ = syscall.Flock(int(f.Fd()), syscall.LOCK_UN) // closing does the same, a moment later
	f.Close()
}

// held reports whether some process has the lock on path. In doubt it says yes.
func held(path string) bool {
	f, err := lock(path, os.O_RDONLY, syscall.LOCK_SH)
	if err != nil {
		return !errors.Is(err, fs.ErrNotExist)
	}
	release(f)
	return false
}
