package comment

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"io"
	"slices"
	"strings"
)

const (
	// marker begins the first line. That must never hold a project's or a command's name: Atlantis
	// hides its own login's comments whose first line has "plan" in it.
	marker = "<!-- tfwrap:v1 -->"
	// format2 follows it in a comment that a reader of format 1 would rewrite as resolved. Such a reader
	// compares the whole line, so it leaves this comment alone.
	format2 = "<!-- format 2 -->"
	// The last line holds the sections as data, for the next writer on whichever machine.
	dataOpen, dataClose = "\n<!-- tfwrap:data ", " -->"
	// maxData bounds what a comment may inflate to. tfwrap's own stay far below it.
	maxData = 4 << 20
)

// Marked reports whether a body begins as tfwrap's do. Anyone can write one that does.
func Marked(body string) bool {
	first, _, _ := strings.Cut(body, "\n")
	return strings.TrimSuffix(strings.TrimSpace(first), format2) == marker
}

// Parse returns the comment that a body holds. One whose data was damaged has no sections.
func Parse(body string) Comment {
	// Evidence may quote such a line, but the real one comes after all evidence.
	start := strings.LastIndex(body, dataOpen)
	if start < 0 {
		return Comment{}
	}
	encoded, _, _ := strings.Cut(body[start+len(dataOpen):], dataClose)
	inflated := flate.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
	var stored Comment
	if json.NewDecoder(io.LimitReader(inflated, maxData)).Decode(&stored) != nil {
		return Comment{}
	}
	for i, s := range stored.Sections { // anyone who may edit the comment could have written these
		stored.Sections[i] = s.within(fullDetail)
	}
	for i, item := range stored.Items {
		stored.Items[i] = item.within(fullDetail)
	}
	for i, c := range stored.Commits {
		stored.Commits[i].Hash = shortName(c.Hash)
	}
	return Comment{}.Merge(stored)
}

// body returns the comment in full, however long that is.
func (c Comment) body() string {
	// None of these can fail: the level is valid, the types are plain and the buffer is in memory.
	var data bytes.Buffer
	deflater, _ := flate.NewWriter(&data, flate.DefaultCompression)
	_ = json.NewEncoder(deflater).Encode(c)
	_ = deflater.Close()
	return c.firstLine() + "\n" + c.Markdown() + dataOpen + base64.StdEncoding.EncodeToString(data.Bytes()) + dataClose
}

// firstLine names the lowest format that holds the comment. Format 1 has no items, and takes a
// project's latest run for its result.
func (c Comment) firstLine() string {
	if len(c.Items) > 0 || slices.ContainsFunc(c.projects(), func(p project) bool {
		return slices.ContainsFunc(p.problems, func(s problem) bool { return s.Run != p.latest().Run })
	}) {
		return marker + format2
	}
	return marker
}
