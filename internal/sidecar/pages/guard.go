package pages

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// Guard decides who sees the pages.
type Guard struct {
	// Loopback says that only this machine can connect.
	Loopback bool
	// Token returns the token, or "" if none is set. It is asked each time, so the token may change.
	Token func() (string, error)
}

// admit reports whether the request may go on, and otherwise answers it.
func (g Guard) admit(w http.ResponseWriter, r *http.Request) bool {
	switch token, err := g.Token(); {
	case err != nil:
		http.Error(w, "The sidecar cannot read its token.", http.StatusServiceUnavailable)
	case token != "" && equal(offeredToken(r), token), token == "" && g.Loopback && namesLoopback(r.Host):
		return true
	case token != "":
		w.Header().Set("WWW-Authenticate", `Basic realm="tfwrap", charset="UTF-8"`)
		http.Error(w, "Give the sidecar's token as the password, with any user name, or as a bearer token.",
			http.StatusUnauthorized)
	case g.Loopback:
		http.Error(w, "Without a token the pages answer only to localhost or a loopback address. "+
			"Set TFWRAP_SIDECAR_TOKEN to serve them under another name.", http.StatusForbidden)
	default:
		http.Error(w, "The pages are off, because the sidecar listens beyond loopback and has no token. "+
			"Set TFWRAP_SIDECAR_TOKEN.", http.StatusForbidden)
	}
	return false
}

func offeredToken(r *http.Request) string {
	if _, password, ok := r.BasicAuth(); ok {
		return password
	}
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(token)
	}
	return ""
}

// equal takes the same time whatever the tokens, and their lengths, have in common.
func equal(a, b string) bool {
	sumA, sumB := sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))
	return subtle.ConstantTimeCompare(sumA[:], sumB[:]) == 1
}

// namesLoopback stops DNS rebinding: a web site that points its own name at 127.0.0.1 still has the
// browser send that name.
func namesLoopback(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	address, err := netip.ParseAddr(name)
	return strings.EqualFold(name, "localhost") || err == nil && address.IsLoopback()
}
