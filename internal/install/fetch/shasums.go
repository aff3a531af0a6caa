// Package fetch fetches and reads the small files that describe a release.
package fetch

import (
	"context"
	"encoding/hex"
	"net/http"
	"path"
	"strings"
)

// GetSums returns a list of checksums, its signature, or an index of releases.
func GetSums(ctx context.Context, client *Client, url string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	body, _, err := client.Read(request)
	return body, err
}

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
