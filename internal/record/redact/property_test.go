package redact

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"
)

const (
	seeds        = 300
	alphanumeric = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	before       = "Error: creating the queue failed for: "
	after        = " (status 403) in us-east-1"
)

// drawSecret returns 12 to 60 characters. Its ends are alphanumeric, since blanks and gutters beside
// a secret are not hidden with it.
func drawSecret(rng *rand.Rand) string {
	alphabet := []rune([]string{alphanumeric, alphanumeric + "+/", alphanumeric + ` !"#$%&'()*,:;<=>?@[\]^{|}~é✓` + "\n"}[rng.IntN(3)])
	secret := []rune("x9Q")
	for range 6 + rng.IntN(49) {
		secret = append(secret, alphabet[rng.IntN(len(alphabet))])
	}
	return string(secret) + "7kZ"
}

func encodings(rng *rand.Rand, secret string) map[string]string {
	quoted, _ := json.Marshal(secret)
	embedded := []byte("user:"[rng.IntN(3):] + secret + "-tail"[rng.IntN(5):])
	return map[string]string{
		"as it is":           secret,
		"query":              url.QueryEscape(secret),
		"path":               url.PathEscape(secret),
		"query, but slashes": strings.ReplaceAll(url.QueryEscape(secret), "%2F", "/"),
		"JSON":               string(quoted[1 : len(quoted)-1]),
		"Go":                 strings.Trim(strconv.QuoteToASCII(secret), `"`),
		"hex":                hex.EncodeToString([]byte(secret)),
		"base64":             base64.StdEncoding.EncodeToString([]byte(secret)),
		"within base64":      base64.StdEncoding.EncodeToString(embedded),
		"within base64url":   base64.RawURLEncoding.EncodeToString(embedded),
		"base64 in a query":  url.QueryEscape(base64.StdEncoding.EncodeToString(embedded)),
	}
}

func wrap(rng *rand.Rand, text string) string {
	gutter := []string{"\n", "\r\n", "\n│ ", "\n    ", "\n\x1b[31m│\x1b[0m \x1b[0m", "\n  | "}[rng.IntN(6)]
	width := 5 + rng.IntN(40)
	var b strings.Builder
	for i, r := range []rune(text) {
		if i > 0 && i%width == 0 {
			b.WriteString(gutter)
		}
		b.WriteRune(r)
	}
	return b.String()
}

func drawRedactor(rng *rand.Rand, secret string) *Redactor {
	r := from("TF_VAR_region=us-east-1", []string{"API_TOKEN=", "TF_VAR_x=", "OTHER="}[rng.IntN(3)]+secret)
	if len(r.known.seen) == 0 {
		r.Add(secret)
	}
	return r
}

func TestNoSpellingOfASecretSurvives(t *testing.T) {
	for seed := range uint64(seeds) {
		rng := rand.New(rand.NewPCG(seed, 1))
		secret := drawSecret(rng)
		r := drawRedactor(rng, secret)
		for name, spelling := range encodings(rng, secret) {
			for _, text := range []string{spelling, wrap(rand.New(rand.NewPCG(seed, 2)), spelling)} {
				got := r.String(before + text + after)
				middle, kept := strings.CutPrefix(got, before)
				middle, keptToo := strings.CutSuffix(middle, after)
				// What may remain is the base64 of the neighbours, and padding.
				const neighbours = len("user:-tail")*4/3 + len("%3D%3D")
				left := plain(middle).rewrite(squeeze).text
				if !kept || !keptToo || !strings.Contains(left, mask) || strings.Contains(name, "base64") && len(left) > neighbours+len(mask) ||
					!strings.Contains(name, "base64") && left != mask {
					t.Fatalf("seed %d, %s: %q, spelt %q, left %q", seed, name, secret, text, got)
				}
			}
		}
	}
}

func TestACutOffSecretIsHidden(t *testing.T) {
	for seed := range uint64(seeds) {
		rng := rand.New(rand.NewPCG(seed, 3))
		secret := ""
		for range 40 {
			secret += fmt.Sprintf("%c%d", alphanumeric[rng.IntN(52)], rng.IntN(10))
		}
		start := rng.IntN(40)
		part := secret[start : start+shortPart+rng.IntN(24)]
		if got := drawRedactor(rng, secret).String(before + part + "…"); got != before+mask+"…" {
			t.Fatalf("seed %d: %q of %q left %q", seed, part, secret, got)
		}
	}
}

func TestTextWithoutTheSecretIsUntouched(t *testing.T) {
	for seed := range uint64(seeds) {
		rng := rand.New(rand.NewPCG(seed, 4))
		r := drawRedactor(rng, drawSecret(rng))
		if text := wrap(rng, before+after); r.String(text) != text {
			t.Fatalf("seed %d: %q became %q", seed, text, r.String(text))
		}
	}
}

func FuzzString(f *testing.F) {
	f.Add("password=a %41 \\u00e9 \x1b[0m", "│ https://a:b@c eyJ")
	f.Add("-----BEGIN PRIVATE KEY-----\\", "%")
	f.Fuzz(func(t *testing.T, head, tail string) {
		const secret = "Vq83-hhT0_pz"
		got := from("A_TOKEN="+secret, "TF_VAR_x="+head).String(head + " " + secret + tail)
		if strings.Contains(got, secret) {
			t.Errorf("%q holds the secret", got)
		}
		if utf8.ValidString(head) && utf8.ValidString(tail) && !utf8.ValidString(got) {
			t.Errorf("%q has a broken character", got)
		}
	})
}
