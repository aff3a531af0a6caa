package tools

import (
	"encoding/hex"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// emulated reports whether Linux has a handler for files that start like this, as it has with QEMU or
// Rosetta for another architecture's programs, and under WSL for those of Windows.
func emulated(head []byte) bool {
	handlers, _ := filepath.Glob("/proc/sys/fs/binfmt_misc/*")
	return slices.ContainsFunc(handlers, func(path string) bool {
		text, _ := os.ReadFile(path)
		return handles(string(text), head)
	})
}

// handles reads the kernel's description of one binfmt_misc handler.
func handles(handler string, head []byte) bool {
	fields := map[string]string{}
	for line := range strings.Lines(handler) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		fields[key] = value
	}
	_, enabled := fields["enabled"]
	offset, _ := strconv.Atoi(fields["offset"])
	magic, _ := hex.DecodeString(fields["magic"])
	mask, _ := hex.DecodeString(fields["mask"])
	if !enabled || len(magic) == 0 || offset+len(magic) > len(head) {
		return false
	}
	for i, want := range magic {
		differs := head[offset+i] ^ want
		if i < len(mask) {
			differs &= mask[i]
		}
		if differs != 0 {
			return false
		}
	}
	return true
}
