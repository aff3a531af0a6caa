// Package secretname judges from the name of a variable, argument or key whether it holds a secret.
package secretname

import (
	"slices"
	"strings"
	"unicode"
)

const (
	// secretWords count only as whole words of a name, and secretParts anywhere in it.
	secretWords = "key keys pass pw pwd pat pin auth authorization creds dsn sas cookie salt webhook jwt bearer"
	secretParts = "secret token password passwd passphrase credential apikey accesskey privatekey connectionstring connstr"
	// secretEndings also count at the end of a longer word.
	secretEndings = "jwt authorization key_pem key_data"
	publicEndings = "file path dir sock name arn type method mode email user username region domain " +
		"uri url endpoint host version enabled ttl length id"
)

// Is reports whether a value of this name is likely to be a secret.
func Is(name string) bool {
	if strings.HasPrefix(name, "TF_TOKEN_") { // the rest is a host, whatever its last word
		return true
	}
	if name == "PWD" || name == "GOOGLE_APPLICATION_CREDENTIALS" || Public(name) {
		return false
	}
	words, lower := Words(name), strings.ToLower(name)
	joined := strings.Join(words, "")
	return anyOf(secretWords, func(word string) bool { return slices.Contains(words, word) }) ||
		anyOf(secretParts, func(part string) bool { return strings.Contains(joined, part) }) ||
		anyOf(secretEndings, func(ending string) bool { return strings.HasSuffix(lower, ending) })
}

// Public reports whether a name describes a secret rather than holds one, as token_file and secret_arn do.
func Public(name string) bool {
	words := Words(name)
	if len(words) == 0 || slices.Contains(words, "webhook") || strings.HasSuffix(strings.Join(words, " "), "secret id") {
		return false
	}
	return anyOf(publicEndings, func(ending string) bool { return ending == words[len(words)-1] })
}

// Words splits a name in snake, kebab or camel case, and lowers the parts.
func Words(name string) []string {
	var b strings.Builder
	var last rune
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(last) {
			b.WriteByte(' ')
		}
		b.WriteRune(unicode.ToLower(r))
		last = r
	}
	return strings.FieldsFunc(b.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func anyOf(list string, matches func(string) bool) bool {
	for word := range strings.FieldsSeq(list) {
		if matches(word) {
			return true
		}
	}
	return false
}
