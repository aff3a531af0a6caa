// Package archive unpacks zip and tar.gz files that nobody has vouched for.
package archive

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tfwrap/tfwrap/internal/sys/disk"
)

// The limits. The largest providers unpack to about 1.3 GB, at a ratio below 10; Google's SDK has
// some 60,000 files. Deflate cannot do better than about 1,030 to 1.
const (
	maxBytes   = 16 << 30
	maxMembers = 500_000
	maxRatio   = 200
	// smallEnough is a size that is harmless at any ratio.
	smallEnough = 256 << 20
)

// ErrFormat says that a file is neither a zip nor a gzip file.
var ErrFormat = errors.New("neither a zip nor a tar.gz archive")

// Unpack extracts src, whose content tells its format, into dstDir. It writes nothing outside dstDir
// and leaves no link that leads out of it. After an error dstDir may hold a part of the archive.
func Unpack(src, dstDir string) error {
	if err := unpack(src, dstDir); err != nil {
		return disk.Explain(fmt.Errorf("unpack %s: %w", filepath.Base(src), err))
	}
	return nil
}

func unpack(src, dstDir string) error {
	file, err := os.Open(src)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dstDir, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(dstDir)
	if err != nil {
		return err
	}
	defer root.Close()
	out := &extractor{root: root, limit: min(maxBytes, max(smallEnough, info.Size()*maxRatio))}

	buffered := bufio.NewReaderSize(file, 1<<16)
	switch magic, _ := buffered.Peek(2); {
	case bytes.Equal(magic, []byte("PK")):
		err = unzip(file, info.Size(), out)
	case bytes.Equal(magic, []byte{0x1f, 0x8b}):
		err = untar(buffered, out)
	default:
		err = ErrFormat
	}
	if err != nil {
		return err
	}
	return out.finish()
}

func unzip(file io.ReaderAt, size int64, out *extractor) error {
	reader, err := zip.NewReader(file, size)
	if err != nil {
		return err
	}
	// archive/zip fails a member that is longer than it claims, so the claims can be relied on.
	var total int64
	for _, member := range reader.File {
		if total += int64(min(member.UncompressedSize64, maxBytes+1)); total > out.limit {
			return out.tooLarge()
		}
	}
	if err := disk.Require(out.root.Name(), total); err != nil {
		return err
	}
	for _, file := range reader.File {
		if err := unzipMember(file, out); err != nil {
			return err
		}
	}
	return nil
}

func unzipMember(file *zip.File, out *extractor) error {
	content, err := file.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	m := member{name: file.Name, mode: file.Mode(), size: int64(file.UncompressedSize64), content: content}
	if m.mode&fs.ModeSymlink != 0 {
		target, err := io.ReadAll(io.LimitReader(content, 4096))
		if err != nil {
			return err
		}
		m.target = string(target)
	}
	return out.add(m)
}

func untar(file io.Reader, out *extractor) error {
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	reader := tar.NewReader(unzipped)
	for {
		header, err := reader.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case header.Typeflag == tar.TypeXGlobalHeader:
			continue
		}
		err = out.add(member{
			name: header.Name, mode: header.FileInfo().Mode(), size: header.Size, content: reader,
			target: header.Linkname, hardLink: header.Typeflag == tar.TypeLink,
		})
		if err != nil {
			return err
		}
	}
}
