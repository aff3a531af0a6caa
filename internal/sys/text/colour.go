package text

import (
	"bytes"
	"strings"
)

// Plain returns a line without its colours, and without the carriage return that a terminal adds.
func Plain(line []byte) string {
	var b strings.Builder
	for {
		before, after, found := bytes.Cut(line, []byte("\x1b["))
		b.Write(before)
		if !found {
			return strings.TrimSuffix(b.String(), "\r")
		}
		line = bytes.TrimPrefix(bytes.TrimLeft(after, "0123456789;"), []byte("m"))
	}
}
