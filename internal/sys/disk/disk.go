// Package disk asks for room before a large write, and names a full disk as the cause of an error.
package disk

import (
	"errors"
	"fmt"
	"path/filepath"
	"syscall"
	"time"

	"github.com/tfwrap/tfwrap/internal/record/report"
)

const fix = "Free some space (`tfwrap cache gc --all` removes the packages that no run is using), " +
	"or point TFWRAP_HOME at a larger disk."

// Require returns a disk-full failure unless the filesystem of dir has room for so many bytes.
// A filesystem that reports no size, as some network ones do, is given the benefit of the doubt.
func Require(dir string, bytes int64) error {
	var stat syscall.Statfs_t
	if syscall.Statfs(dir, &stat) != nil || stat.Blocks == 0 {
		return nil
	}
	blocks := stat.Bavail
	if syscall.Geteuid() == 0 {
		blocks = stat.Bfree // root may use the reserve
	}
	if free := blocks * uint64(stat.Bsize); bytes > 0 && free < uint64(bytes) {
		return Explain(fmt.Errorf("%s is needed and %s is free in %s: %w", Size(bytes), Size(int64(free)), dir, syscall.ENOSPC))
	}
	return nil
}

// Same reports whether two absolute paths are, or once made will be, on one filesystem.
func Same(a, b string) bool { return nearest(a).Dev == nearest(b).Dev }

func nearest(path string) (stat syscall.Stat_t) {
	for syscall.Stat(path, &stat) != nil && path != filepath.Dir(path) {
		path = filepath.Dir(path)
	}
	return stat
}

// IsFull reports whether an error comes from a full disk, a quota or a limit on file size.
func IsFull(err error) bool {
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || errors.Is(err, syscall.EFBIG)
}

// Explain turns the error of a full disk into a disk-full failure, and returns any other as it is.
func Explain(err error) error {
	if _, explained := errors.AsType[*report.Failure](err); explained || !IsFull(err) {
		return err
	}
	return &report.Failure{Cause: report.DiskFull, Err: err, Fix: fix}
}

// Size writes a number of bytes for people.
func Size(bytes int64) string {
	if bytes < 1000 {
		return fmt.Sprintf("%d B", bytes)
	}
	value, unit := float64(bytes)/1000, 0
	for ; value >= 999.95; unit++ {
		value /= 1000
	}
	return fmt.Sprintf("%.1f %cB", value, "kMGTPE"[unit])
}

// Budget bounds a directory. Zero means no bound.
type Budget struct {
	MaxBytes int64
	MaxAge   time.Duration
}
