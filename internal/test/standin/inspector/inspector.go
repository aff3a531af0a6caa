// Package inspector stands in for Amazon Inspector as examples/aws-crash meets it: the caller may
// enable a delegated administrator, but may not list them.
package inspector

import (
	"io"
	"net/http"
	"sync/atomic"
)

const denial = `{"message": "User: arn:aws:sts::111122223333:assumed-role/atlantis/x is not authorized ` +
	`to perform: inspector2:ListDelegatedAdminAccounts on resource: *"}`

// Service is an http.Handler.
type Service struct {
	// Enabled counts the accounts that were created, and Unexpected the requests for anything else.
	Enabled, Unexpected atomic.Int32
}

func (s *Service) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	switch r.Method + " " + r.URL.Path {
	case "POST /delegatedadminaccounts/enable":
		s.Enabled.Add(1)
		_, _ = io.WriteString(w, `{"delegatedAdminAccountId": "111122223333"}`)
	case "POST /delegatedadminaccounts/list":
		w.Header().Set("x-amzn-ErrorType", "AccessDeniedException")
		w.WriteHeader(http.StatusForbidden)
		_, _ = io.WriteString(w, denial)
	default:
		s.Unexpected.Add(1)
		http.NotFound(w, r)
	}
}
