// Package statebackend stands in for the server behind Terraform's http backend. It keeps any number
// of states, holds their locks, can refuse writes, and fails the test on a request that breaks the protocol.
package statebackend

import (
	"crypto/md5"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

// Server is safe for concurrent use.
type Server struct {
	t   testing.TB
	url string

	mu     sync.Mutex
	states map[string]*state
}

type state struct {
	content, lock    []byte
	refuse, keepLock bool
	writes           int
}

// New starts a server on loopback, until the test ends.
func New(t testing.TB) *Server {
	s := &Server{t: t, states: map[string]*state{}}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	s.url = server.URL
	return s
}

// URL is the address of a state, and of its lock.
func (s *Server) URL(name string) string { return s.url + "/" + name }

// Settings are the backend's arguments for a state, as in a file for -backend-config.
func (s *Server) Settings(name string) string {
	return fmt.Sprintf("address = %[1]q\nlock_address = %[1]q\nunlock_address = %[1]q\n", s.URL(name))
}

// Block is the terraform block that uses a state.
func (s *Server) Block(name string) string {
	return "terraform {\nbackend \"http\" {\n" + s.Settings(name) + "}\n}\n"
}

// RefuseWrites makes the server answer each write of a state with 403, or stop doing so.
func (s *Server) RefuseWrites(name string, refuse bool) {
	s.with(name, func(st *state) { st.refuse = refuse })
}

// RefuseUnlocks does the same for each release of a state's lock.
func (s *Server) RefuseUnlocks(name string, refuse bool) {
	s.with(name, func(st *state) { st.keepLock = refuse })
}

// State returns a state's content, or "".
func (s *Server) State(name string) (content string) {
	s.with(name, func(st *state) { content = string(st.content) })
	return content
}

// Writes counts the accepted writes of a state.
func (s *Server) Writes(name string) (n int) {
	s.with(name, func(st *state) { n = st.writes })
	return n
}

// LockID returns the ID of the lock on a state, or "".
func (s *Server) LockID(name string) (id string) {
	s.with(name, func(st *state) { id = lockID(st.lock) })
	return id
}

// Unlock frees a state's lock, as the server's administrator could.
func (s *Server) Unlock(name string) { s.with(name, func(st *state) { st.lock = nil }) }

func (s *Server) with(name string, do func(*state)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.states[name] == nil {
		s.states[name] = &state{}
	}
	do(s.states[name])
}

func lockID(info []byte) string {
	var lock struct{ ID string }
	_ = json.Unmarshal(info, &lock)
	return lock.ID
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil { // the client was killed
		return
	}
	sum := md5.Sum(body)
	if len(body) > 0 && (r.Header.Get("Content-MD5") != base64.StdEncoding.EncodeToString(sum[:]) || !json.Valid(body)) {
		s.reject(w, r, "the body is not JSON with its Content-MD5")
		return
	}
	s.with(strings.TrimPrefix(r.URL.Path, "/"), func(st *state) {
		switch r.Method {
		case http.MethodGet:
			if st.content == nil {
				w.WriteHeader(http.StatusNotFound)
			}
			_, _ = w.Write(st.content)
		case http.MethodPost:
			s.write(w, r, st, body)
		case "LOCK":
			s.lock(w, r, st, body)
		case "UNLOCK":
			st.unlock(w, lockID(body))
		default:
			s.reject(w, r, "no such method")
		}
	})
}

func (s *Server) write(w http.ResponseWriter, r *http.Request, st *state, body []byte) {
	switch {
	case st.refuse:
		w.WriteHeader(http.StatusForbidden)
	case r.URL.Query().Get("ID") != lockID(st.lock):
		w.WriteHeader(http.StatusConflict)
	case len(body) == 0:
		s.reject(w, r, "there is no state in the body")
	default:
		st.content = body
		st.writes++
	}
}

func (s *Server) lock(w http.ResponseWriter, r *http.Request, st *state, body []byte) {
	switch {
	case lockID(body) == "":
		s.reject(w, r, "the lock has no ID")
	case st.lock != nil:
		w.WriteHeader(http.StatusLocked)
		_, _ = w.Write(st.lock)
	default:
		st.lock = body
	}
}

// unlock accepts a request without an ID, which is what Terraform's force-unlock sends.
func (st *state) unlock(w http.ResponseWriter, id string) {
	switch {
	case st.keepLock:
		w.WriteHeader(http.StatusForbidden)
	case id != "" && st.lock != nil && id != lockID(st.lock):
		w.WriteHeader(http.StatusConflict)
	default:
		st.lock = nil
	}
}

func (s *Server) reject(w http.ResponseWriter, r *http.Request, why string) {
	s.t.Errorf("state backend: %s %s: %s", r.Method, r.URL, why)
	http.Error(w, why, http.StatusBadRequest)
}
