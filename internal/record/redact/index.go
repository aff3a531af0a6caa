package redact

import (
	"encoding/base64"
	"encoding/hex"
	"net/url"
	"slices"
	"strings"
)

const (
	// gram is the length of the pieces by which needles are looked up.
	gram = 8
	// A part of a secret, as a cut-off message leaves one, counts from shortPart bytes if it looks
	// random, and from longPart bytes whatever it looks like.
	shortPart, longPart = 2 * gram, 64
)

type secret struct {
	value string
	// declared is set if a name or the configuration says that it is secret.
	declared bool
	wordlike bool
}

// needle is one spelling of a secret, squeezed.
type needle struct {
	text   string
	secret *secret
	base64 bool
}

type anchor struct {
	*needle
	offset int
}

// index finds learnt secrets in one pass, however many there are.
type index struct {
	seen    map[secret]bool
	anchors map[string][]anchor
	// short holds the spellings that are too short for an anchor. They count only as whole words,
	// unless they look random.
	short []needle
}

func (x *index) add(s secret) {
	if x.seen[s] {
		return
	}
	if x.seen == nil {
		x.seen, x.anchors = map[secret]bool{}, map[string][]anchor{}
	}
	x.seen[s] = true
	if !x.anchor(s.value, &s, false) {
		for _, spelling := range []string{s.value, url.QueryEscape(s.value), base64.RawStdEncoding.EncodeToString([]byte(s.value))} {
			x.short = append(x.short, needle{text: spelling, secret: &s})
		}
	}
	x.anchor(hex.EncodeToString([]byte(s.value)), &s, false)
	// Within longer data, base64 has three spellings of a value. Their first and last characters
	// depend on the neighbours, and are left out.
	for shift := range 3 {
		data := append(make([]byte, shift), s.value...)
		core := base64.RawStdEncoding.EncodeToString(data)[(shift*8+5)/6 : len(data)*8/6]
		x.anchor(core, &s, true)
		if strings.ContainsAny(core, "+/") {
			x.anchor(strings.NewReplacer("+", "-", "/", "_").Replace(core), &s, true)
		}
	}
}

// anchor adds a spelling, and reports whether it was long enough.
func (x *index) anchor(spelling string, s *secret, isBase64 bool) bool {
	n := &needle{text: plain(spelling).rewrite(squeeze).text, secret: s, base64: isBase64}
	for offset := 0; offset+gram <= len(n.text); offset += gram {
		key := n.text[offset : offset+gram]
		if !slices.ContainsFunc(x.anchors[key], func(a anchor) bool { return a.needle == n }) {
			x.anchors[key] = append(x.anchors[key], anchor{n, offset})
		}
	}
	return len(n.text) >= gram
}

// find calls found for each place in the text that spells a secret, or a significant part of one.
func (x *index) find(text string, found func(*secret, span)) {
	for _, n := range x.short {
		for from := 0; ; {
			i := strings.Index(text[from:], n.text)
			if i < 0 {
				break
			}
			at := span{from + i, from + i + len(n.text)}
			if at.wholeWord(text) || n.secret.declared && !n.secret.wordlike && random(n.secret.value) {
				found(n.secret, at)
			}
			from = at.start + 1
		}
	}
	if len(x.anchors) == 0 || len(text) < gram {
		return
	}
	for _, reading := range readings(text) {
		x.scan(text, reading.rewrite(squeeze), found)
	}
	if strings.Contains(text, "\n") && hasEscapes(text) { // a line may break within an escape
		x.scan(text, plain(text).rewrite(dropLayout).rewrite(unescape).rewrite(squeeze), found)
	}
}

func (x *index) scan(text string, v view, found func(*secret, span)) {
	covered := map[*needle]int{}
	var run span // the last base64 that was widened, so that none is walked twice
	for i := 0; i+gram <= len(v.text); i++ {
		for _, a := range x.anchors[v.text[i:i+gram]] {
			if i < covered[a.needle] {
				continue
			}
			match := a.extend(v.text, i)
			if !a.significant(v.text[match.start:match.end]) {
				continue
			}
			covered[a.needle] = match.end
			at := v.original(match)
			if a.base64 && (at.start < run.start || at.end > run.end) {
				run = widen(text, at)
			}
			if a.base64 {
				at = run
			}
			found(a.secret, at)
		}
	}
}

// extend grows the match of an anchor at i for as long as the text agrees with the needle.
func (a anchor) extend(text string, i int) span {
	shift := i - a.offset
	s := span{i, i + gram}
	for s.start > max(0, shift) && text[s.start-1] == a.text[s.start-1-shift] {
		s.start--
	}
	for s.end < min(len(text), shift+len(a.text)) && text[s.end] == a.text[s.end-shift] {
		s.end++
	}
	return s
}

func (n *needle) significant(part string) bool {
	return len(part) == len(n.text) || len(part) >= longPart || len(part) >= shortPart && random(part)
}

// widen grows a span to the whole of the base64 around it.
func widen(text string, s span) span {
	for s.start > 0 && isBase64(text[s.start-1]) {
		s.start--
	}
	for s.end < len(text) && (isBase64(text[s.end]) || text[s.end] == '=') {
		s.end++
	}
	return s
}
