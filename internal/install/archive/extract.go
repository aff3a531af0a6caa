package archive

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/disk"
)

// member is one entry of an archive of either format.
type member struct {
	name     string
	mode     fs.FileMode
	size     int64
	content  io.Reader
	target   string
	hardLink bool
}

// extractor writes members through an os.Root, which no path can leave.
type extractor struct {
	root           *os.Root
	limit, written int64
	members        int
	// links are made last, so that nothing is written through one.
	links []member
}

func (x *extractor) add(m member) error {
	if x.members++; x.members > maxMembers {
		return refuse("it has more than %d members", maxMembers)
	}
	if !isLocal(m.name) {
		return refuse("the path %q leads outside the package", m.name)
	}
	m.name = filepath.Clean(m.name)
	if m.mode.IsDir() {
		return x.root.MkdirAll(m.name, 0o777)
	}
	if err := x.root.MkdirAll(filepath.Dir(m.name), 0o777); err != nil {
		return err
	}
	switch {
	case m.hardLink && !isLocal(m.target):
		return escapes(m)
	case m.hardLink:
		return x.root.Link(m.target, m.name)
	case m.mode&fs.ModeSymlink != 0:
		x.links = append(x.links, m)
		return nil
	case m.mode.IsRegular():
		return x.write(m)
	default:
		return refuse("%q is a device, a socket or a pipe", m.name)
	}
}

func isLocal(name string) bool {
	parts := strings.FieldsFunc(name, func(r rune) bool { return r == '/' || r == '\\' })
	return filepath.IsLocal(name) && !slices.Contains(parts, "..")
}

// write keeps one bit of the member's mode: whether it is executable.
func (x *extractor) write(m member) error {
	if m.size > x.limit-x.written {
		return x.tooLarge()
	}
	x.written += m.size
	if err := disk.Require(x.root.Name(), m.size); err != nil {
		return err
	}
	perm := fs.FileMode(0o644)
	if m.mode&0o111 != 0 {
		perm = 0o755
	}
	file, err := x.root.OpenFile(m.name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, perm)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, m.content)
	return errors.Join(err, file.Close())
}

// finish makes the links and then follows each, since two that look harmless can escape together.
func (x *extractor) finish() error {
	for _, link := range x.links {
		if filepath.IsAbs(link.target) || !filepath.IsLocal(filepath.Join(filepath.Dir(link.name), link.target)) {
			return escapes(link)
		}
		if err := x.root.Symlink(link.target, link.name); err != nil {
			return err
		}
	}
	for _, link := range x.links {
		if _, err := x.root.Stat(link.name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return escapes(link)
		}
	}
	return nil
}

func (x *extractor) tooLarge() error {
	return refuse("it unpacks to more than %s, which is absurd for its size", disk.Size(x.limit))
}

func escapes(link member) error {
	return refuse("the link %q to %q leads outside the package", link.name, link.target)
}

// ErrUnsafe is the error of an archive that is refused for what it holds.
var ErrUnsafe = errors.New("unsafe archive")

func refuse(format string, args ...any) error {
	return &report.Failure{
		Cause: report.PolicyDenied,
		Err:   fmt.Errorf("%w: %s", ErrUnsafe, fmt.Sprintf(format, args...)),
		Fix:   "Nothing was installed. Check where the archive comes from, and tell its publisher.",
	}
}
