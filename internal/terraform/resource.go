package terraform

import "strings"

// CutAddress takes a resource instance's address off the start of a text.
func CutAddress(text string) (address, rest string, ok bool) {
	const longest = 2 << 10
	steps, length := SplitAddress(text[:min(len(text), longest)])
	for len(steps) > 2 && steps[0] == "module" {
		steps = steps[2:]
	}
	if len(steps) == 3 && (steps[0] == "data" || steps[0] == "ephemeral") {
		steps = steps[1:]
	}
	if len(steps) != 2 || steps[0] == "module" {
		return "", text, false
	}
	return strings.Clone(text[:length]), text[length:], true
}

// SplitAddress returns the names in the dotted address at the start of a text, without their keys,
// and the address's length. A key is a number or a quoted string, and may hold anything.
func SplitAddress(text string) (steps []string, length int) {
	for i := 0; ; i++ {
		start := i
		for i < len(text) && isNameByte(text[i]) {
			i++
		}
		if i == start {
			return steps, length
		}
		steps = append(steps, text[start:i])
		i += keyLength(text[i:])
		length = i
		if i == len(text) || text[i] != '.' {
			return steps, length
		}
	}
}

func isNameByte(c byte) bool {
	return c == '_' || c == '-' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

func keyLength(text string) int {
	if !strings.HasPrefix(text, "[") {
		return 0
	}
	quoted := false
	for i := 1; i < len(text); i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == '"':
			quoted = !quoted
		case text[i] == ']' && !quoted:
			return i + 1
		}
	}
	return 0
}
