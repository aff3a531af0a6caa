package github

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	gogithub "github.com/google/go-github/v60/github"
)

// Error is a request that failed.
type Error struct {
	// Status is 0 if there was no answer, in which case the request may have arrived all the same.
	Status int
	// Until is when a rate limit ends, and zero for any other failure.
	Until time.Time
	text  string
	// transient is true where the same request may succeed later.
	transient bool
}

func (e *Error) Error() string { return e.text }

// IsTransient reports whether err is an outage or a rate limit, as opposed to a refusal or a mistake.
func IsTransient(err error) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.transient
}

// IsNotFound reports whether GitHub answered that there is no such thing.
func IsNotFound(err error) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.Status == http.StatusNotFound
}

var errRedirect = errors.New("GitHub's address redirects elsewhere, where credentials do not follow")

// classify turns go-github's errors into an *Error. go-github knows a rate limit only by status 403.
func classify(err error) error {
	if limit, ok := errors.AsType[*gogithub.RateLimitError](err); ok {
		return responseError(limit.Response, limit.Message, limit.Rate.Reset.Time)
	}
	if limit, ok := errors.AsType[*gogithub.AbuseRateLimitError](err); ok {
		return responseError(limit.Response, limit.Message, time.Now().Add(cmp.Or(limit.GetRetryAfter(), defaultLimitWait)))
	}
	if refusal, ok := errors.AsType[*gogithub.ErrorResponse](err); ok {
		return responseError(refusal.Response, refusal.Message, limitEnd(refusal))
	}
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted {
		return &Error{text: err.Error() + " (name its authority in SSL_CERT_FILE, or in the operator's ca_files)"}
	}
	switch {
	case err == nil:
		return nil
	case errors.Is(err, context.DeadlineExceeded):
		return &Error{text: "GitHub did not answer in time", transient: true}
	default:
		return &Error{text: err.Error(), transient: !errors.Is(err, errRedirect)}
	}
}

// defaultLimitWait is what GitHub asks of a client that hit a limit whose end it was not told.
const defaultLimitWait = time.Minute

func limitEnd(refusal *gogithub.ErrorResponse) time.Time {
	status, header := refusal.Response.StatusCode, refusal.Response.Header
	if status != http.StatusForbidden && status != http.StatusTooManyRequests {
		return time.Time{}
	}
	if seconds, err := strconv.Atoi(header.Get("Retry-After")); err == nil {
		return time.Now().Add(time.Duration(seconds) * time.Second)
	}
	if reset, err := strconv.ParseInt(header.Get("X-RateLimit-Reset"), 10, 64); err == nil && header.Get("X-RateLimit-Remaining") == "0" {
		return time.Unix(reset, 0)
	}
	if status == http.StatusTooManyRequests || strings.Contains(strings.ToLower(refusal.Message), "rate limit") {
		return time.Now().Add(defaultLimitWait)
	}
	return time.Time{}
}

func responseError(response *http.Response, message string, until time.Time) *Error {
	status := response.StatusCode
	e := &Error{Status: status, text: fmt.Sprintf("GitHub answered %d %.200s", status, cmp.Or(message, http.StatusText(status)))}
	switch {
	case !until.IsZero():
		// No limit of GitHub's lasts over an hour, whatever a clock that is off makes of it.
		e.Until, e.transient = time.Now().Add(min(time.Until(until), time.Hour)), true
		e.text += " (until " + until.UTC().Format("15:04:05 UTC") + ")"
	case status == http.StatusForbidden || status == http.StatusNotFound:
		e.text += " (the credentials need write access to the repository's pull requests)"
	default:
		e.transient = status == http.StatusRequestTimeout || status >= 500 && status != http.StatusNotImplemented
	}
	return e
}
