package text

import (
	"bytes"
	"regexp"
	"sync"
)

// escapes matches colours and the other control sequences, and the strings that CI logs use for
// timestamps and links.
var escapes = Pattern(`\x1b\[[0-9;?]*[A-Za-z]?|\x1b[\]_][^\x07\x1b]*(?:\x07|\x1b\\)`)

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
