package journal

import (
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"
)

// reserveSize is room for the records of some fifty runs. A full disk is when they matter most.
const reserveSize = 512 << 10

func (j *Journal) reservePath() string { return filepath.Join(j.dir, "reserve") }

// fillReserve takes what room it can get. The bytes are random, since a disk may compress zeros.
func (j *Journal) fillReserve() {
	f, err := os.OpenFile(j.reservePath(), os.O_WRONLY|os.O_APPEND|os.O_CREATE|syscall.O_NONBLOCK, 0o600)
	if err != nil {
		return
	}
	defer f.Close()
	if info, err := f.Stat(); err == nil {
		_, _ = io.CopyN(f, rand.Reader, reserveSize-info.Size())
	}
}

// withReserve calls write again while the disk is full and the reserve has room to give. It gives a
// little at a time, as whatever filled the disk takes the rest.
func (j *Journal) withReserve(write func() error) error {
	for step := int64(blockSize); ; step *= 2 {
		err := write()
		if !errors.Is(err, syscall.ENOSPC) && !errors.Is(err, syscall.EDQUOT) || step > reserveSize {
			return err
		}
		info, statErr := os.Lstat(j.reservePath())
		if statErr != nil || !info.Mode().IsRegular() || os.Truncate(j.reservePath(), max(0, info.Size()-step)) != nil {
			return err
		}
	}
}
