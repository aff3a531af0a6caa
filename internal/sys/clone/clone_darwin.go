package clone

import (
	"io/fs"

	"golang.org/x/sys/unix"
)

// reflink keeps the mode by itself.
func reflink(from, to string, _ fs.FileMode) error {
	return unix.Clonefile(from, to, unix.CLONE_NOFOLLOW)
}

func exchange(a, b string) error { return unix.RenamexNp(a, b, unix.RENAME_SWAP) }
