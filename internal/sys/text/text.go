// Package text reads bounded files, decodes bytes, splits lines and strips colour.
package text

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"sync"
	"syscall"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decoder turns bytes into UTF-8. A byte order mark chooses UTF-16, and is dropped.
func Decoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

// ReadFile is ReadBytes, through Decoder.
func ReadFile(path string, limit int64) ([]byte, error) {
	raw, err := ReadBytes(path, limit)
	if err != nil {
		return nil, err
	}
	decoded, _, err := transform.Bytes(Decoder(), raw)
	return decoded, err
}

// ReadBytes reads a regular file of at most limit bytes, or the null device. It refuses pipes,
// since reading one could block, or take what was meant for Terraform.
func ReadBytes(path string, limit int64) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil || path == os.DevNull:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0) // it may have become a pipe since
	if err != nil {
		return nil, err
	}
	defer file.Close()
	raw, err := io.ReadAll(io.LimitReader(file, limit+1))
	if int64(len(raw)) > limit {
		return nil, fmt.Errorf("%s is larger than the limit of %s", path, MiB(limit))
	}
	return raw, err
}

// MiB formats an amount of memory, to the nearest mebibyte.
func MiB(bytes int64) string { return fmt.Sprintf("%d MiB", (bytes+1<<19)>>20) }

// NonEmpty returns the parts that say something.
func NonEmpty(parts ...string) []string {
	return slices.DeleteFunc(parts, func(part string) bool { return part == "" })
}

// escapes matches colours and the other control sequences, and the strings that CI logs use for
// timestamps and links.
var escapes = Pattern(`\x1b\[[0-9;?]*[A-Za-z]?|\x1b[\]_][^\x07\x1b\n]*(?:\x07|\x1b\\)`)

// Plain returns a line without its escape sequences, and without the carriage return that a terminal adds.
func Plain(line []byte) string {
	if bytes.IndexByte(line, '\x1b') >= 0 {
		line = escapes().ReplaceAll(line, nil)
	}
	return string(bytes.TrimSuffix(line, []byte("\r")))
}

// Pattern compiles a regular expression at its first use, so that a run pays only for those that it needs.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
