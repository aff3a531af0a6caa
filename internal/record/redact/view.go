package redact

import (
	"encoding/hex"
	"strconv"
	"strings"
	"unicode/utf8"
)

// view is a text with some disguise taken off, that remembers where each of its bytes came from.
type view struct {
	text string
	// from holds, for each byte, its span in the original. It is nil if the view is the original.
	from []origin
}

// origin is a span at half the size: there is one for every byte.
type origin struct{ start, end int32 }

func plain(text string) view { return view{text: text} }

// original maps a span of the view, which must not be empty.
func (v view) original(s span) span {
	if v.from == nil {
		return s
	}
	return span{int(v.from[s.start].start), int(v.from[s.end-1].end)}
}

// rewrite derives a view. At each place, step says how many bytes to take and what to put for them;
// taking none keeps one byte.
func (v view) rewrite(step func(text string, i int) (taken int, put string)) view {
	out := make([]byte, 0, len(v.text))
	from := make([]origin, 0, len(v.text))
	for i := 0; i < len(v.text); {
		taken, put := step(v.text, i)
		if taken == 0 {
			taken, put = 1, v.text[i:i+1]
		}
		source := v.original(span{i, i + taken})
		for j := range len(put) {
			out, from = append(out, put[j]), append(from, origin{int32(source.start), int32(source.end)})
		}
		i += taken
	}
	return view{string(out), from}
}

// readings returns the text as it stands and, if it has any escapes, with those undone.
func readings(text string) []view {
	if !hasEscapes(text) {
		return []view{plain(text)}
	}
	return []view{plain(text), plain(text).rewrite(unescape)}
}

func hasEscapes(text string) bool { return strings.ContainsAny(text, `%\`) }

// unescape undoes the escapes of URLs, and of JSON and Go strings.
func unescape(text string, i int) (int, string) {
	switch rest := text[i:]; {
	case rest[0] == '%' && len(rest) >= len("%00"):
		if decoded, err := hex.DecodeString(rest[1:3]); err == nil {
			return len("%00"), string(decoded)
		}
	case rest[0] == '\\':
		if r, wide, tail, err := strconv.UnquoteChar(rest, '"'); err == nil && wide {
			return len(rest) - len(tail), string(r)
		} else if err == nil {
			return len(rest) - len(tail), string([]byte{byte(r)})
		}
	}
	return 0, ""
}

// layout returns the length of the blank, gutter or colour code at the start of a text.
func layout(text string) int {
	const longestColour = 24
	switch {
	case text == "":
	case strings.IndexByte(" \t\r\n|", text[0]) >= 0:
		return 1
	case strings.HasPrefix(text, "│"):
		return utf8.RuneLen('│')
	case strings.HasPrefix(text, "\x1b["):
		code := text[2:min(len(text), longestColour)]
		if rest := strings.TrimLeft(code, "0123456789;"); strings.HasPrefix(rest, "m") {
			return len("\x1b[m") + len(code) - len(rest)
		}
	}
	return 0
}

// squeeze drops whatever wrapping or quoting may have put into a value. A plus is a URL's space.
func squeeze(text string, i int) (int, string) {
	if text[i] == '+' || text[i] == '\\' {
		return 1, ""
	}
	return dropLayout(text, i)
}

func dropLayout(text string, i int) (int, string) { return layout(text[i:]), "" }

// unwrap joins a token that a line break has cut. Words are not joined to the line before them.
func unwrap(text string, i int) (int, string) {
	if i == 0 || !isToken(text[i-1]) {
		return 0, ""
	}
	end := i
	for n := layout(text[end:]); n > 0; n = layout(text[end:]) {
		end += n
	}
	if !strings.Contains(text[i:end], "\n") {
		return 0, ""
	}
	next := end
	for next < len(text) && isToken(text[next]) {
		next++
	}
	if wordlike(text[end:next]) {
		return 0, ""
	}
	return end - i, ""
}

func isToken(c byte) bool { return isWord(c) || strings.IndexByte("+/-.~", c) >= 0 }

func isBase64(c byte) bool { return isWord(c) || c == '+' || c == '/' || c == '-' }
