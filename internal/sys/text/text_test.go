package text

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestOnlyAByteOrderMarkChoosesTheEncoding(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	for raw, want := range map[string]string{
		"": "", "é": "é", "\ufeffé": "é", "\xff\xfe\xe9\x00": "é", "\xfe\xff\x00\xe9": "é", "a\x00b\x00": "a\x00b\x00", "\xe9": "\xe9",
	} {
		if err := os.WriteFile(path, []byte(raw), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := ReadFile(path, 5); err != nil || string(got) != want {
			t.Errorf("%q: got %q, %v", raw, got, err)
		}
		if got, err := ReadBytes(path, 5); err != nil || string(got) != raw {
			t.Errorf("%q: got the bytes %q, %v", raw, got, err)
		}
	}
}

func TestWhatCouldBlockOrFillMemoryIsRefused(t *testing.T) {
	dir := t.TempDir()
	if err := syscall.Mkfifo(dir+"/pipe", 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(dir+"/large", make([]byte, 1<<20+1), 0o600); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{"pipe": "not a regular file", ".": "not a regular file", "large": "limit of 1 MiB", "none": "no such file"} {
		if _, err := ReadFile(filepath.Join(dir, name), 1<<20); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
	if got, err := ReadFile(os.DevNull, 1); err != nil || len(got) > 0 {
		t.Errorf("the null device: got %q, %v", got, err)
	}
}

func TestPlain(t *testing.T) {
	for line, want := range map[string]string{
		"a [0m": "a [0m", "\x1b[1;31mError: \x1b[0m\x1b[mx\r": "Error: x", "cut\x1b[3": "cut", "a\rb": "a\rb",
		"\x1b[0Ka\x1b[?25l": "a", "\x1b_bk;t=1\x07a": "a", "\x1b]8;;https://example.com\x1b\\a": "a",
		"a\x1b]0;\nb\x07": "a\x1b]0;\nb\x07",
	} {
		if got := Plain([]byte(line)); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}
