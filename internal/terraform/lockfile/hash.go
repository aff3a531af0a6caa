package lockfile

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"slices"
	"strings"
)

// IsH1 tells the hash of a package's files from that of its zip, which starts with "zh:".
func IsH1(hash string) bool { return strings.HasPrefix(hash, "h1:") }

// IsHash reports whether text is a well-formed hash of either kind.
func IsHash(text string) bool {
	var sum []byte
	var err error
	switch scheme, value, _ := strings.Cut(text, ":"); scheme {
	case "h1":
		sum, err = base64.StdEncoding.DecodeString(value)
	case "zh":
		sum, err = hex.DecodeString(value)
	}
	return err == nil && len(sum) == sha256.Size
}

// Checkable returns the hashes that are of a kind the CLIs know. They ignore the others.
func Checkable(hashes []string) []string {
	return slices.DeleteFunc(slices.Clone(hashes), func(hash string) bool { return !IsH1(hash) && !strings.HasPrefix(hash, "zh:") })
}

// Sorted returns hashes as a lock file lists them: in order, and each once.
func Sorted(hashes []string) []string { return slices.Compact(slices.Sorted(slices.Values(hashes))) }
