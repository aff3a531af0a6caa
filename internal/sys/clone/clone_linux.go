package clone

import (
	"errors"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

func reflink(from, to string, mode fs.FileMode) error {
	in, err := os.Open(from)
	if err != nil {
		return err
	}
	defer in.Close()
	out, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if err = errors.Join(unix.IoctlFileClone(int(out.Fd()), int(in.Fd())), out.Close()); err != nil {
		_ = os.Remove(to)
	}
	return err
}

func exchange(a, b string) error {
	return unix.Renameat2(unix.AT_FDCWD, a, unix.AT_FDCWD, b, unix.RENAME_EXCHANGE)
}
