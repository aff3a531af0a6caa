package fetch

import (
	"encoding/hex"
	"path"
	"strings"
)

// ParseSums reads the output of sha256sum, and returns the checksums by the files' base names.
// A checksum that stands alone is under "". Other lines are passed over.
func ParseSums(text []byte) map[string]string {
	sums := map[string]string{}
	for line := range strings.Lines(string(text)) {
		words := append(strings.Fields(line), "", "")
		if raw, err := hex.DecodeString(words[0]); err == nil && len(raw) == 32 {
			_, name := path.Split(strings.TrimPrefix(words[1], "*"))
			sums[name] = strings.ToLower(words[0])
		}
	}
	return sums
}
