package github

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"time"
)

// Limit is one of the ways in which GitHub says that a client asks too much.
type Limit struct {
	// Secondary chooses the limit on bursts, with Retry-After, over the hourly one with its reset time.
	Secondary bool
	// Status is 403 or 429: GitHub uses both for both.
	Status int
	Until  time.Time
}

type faults struct {
	down, hanging bool
	limit         Limit
	statuses      []int
	lostAnswers   int
	intercept     func(http.ResponseWriter, *http.Request) bool
}

// SetDown makes the server drop every connection without an answer, or ends that.
func (s *Server) SetDown(down bool) { s.change(func(f *faults) { f.down = down }) }

// SetHanging makes the server keep every new request waiting until its client gives up, or ends that.
func (s *Server) SetHanging(hanging bool) { s.change(func(f *faults) { f.hanging = hanging }) }

// RateLimit refuses every request until the limit ends. The zero Limit lifts it.
func (s *Server) RateLimit(limit Limit) { s.change(func(f *faults) { f.limit = limit }) }

// FailNext answers the next requests with these statuses, one each.
func (s *Server) FailNext(statuses ...int) { s.change(func(f *faults) { f.statuses = statuses }) }

// LoseNextPostAnswer carries out the next POST, and then keeps its client waiting until it gives up.
func (s *Server) LoseNextPostAnswer() { s.change(func(f *faults) { f.lostAnswers++ }) }

// Intercept shows every request to a function first, which returns true if it has answered.
// The function may call the server's methods. nil removes it.
func (s *Server) Intercept(intercept func(http.ResponseWriter, *http.Request) (answered bool)) {
	s.change(func(f *faults) { f.intercept = intercept })
}

func (s *Server) change(edit func(*faults)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	edit(&s.faults)
}

// misbehave reports whether a fault has dealt with the request.
func (s *Server) misbehave(w http.ResponseWriter, r *http.Request) bool {
	var now faults
	s.change(func(f *faults) {
		now = *f
		if len(f.statuses) > 0 {
			f.statuses = f.statuses[1:]
		} else if f.lostAnswers > 0 && r.Method == http.MethodPost {
			f.lostAnswers--
		}
	})
	switch {
	case now.intercept != nil && now.intercept(w, r):
	case len(now.statuses) > 0:
		refuse(w, now.statuses[0], http.StatusText(now.statuses[0]))
	case now.down:
		panic(http.ErrAbortHandler)
	case now.hanging:
		s.hang(r)
	case time.Now().Before(now.limit.Until):
		now.limit.refuse(w)
	case now.lostAnswers > 0 && r.Method == http.MethodPost:
		s.mux.ServeHTTP(httptest.NewRecorder(), r)
		s.hang(r)
	default:
		return false
	}
	return true
}

func (s *Server) hang(r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body) // net/http notices a closed connection only after the body
	select {
	case <-r.Context().Done():
	case <-s.closing:
	}
	panic(http.ErrAbortHandler)
}

func (l Limit) refuse(w http.ResponseWriter) {
	if !l.Secondary {
		w.Header().Set("X-RateLimit-Remaining", "0")
		w.Header().Set("X-RateLimit-Reset", strconv.FormatInt(l.Until.Unix()+1, 10))
		refuse(w, l.Status, "API rate limit exceeded")
		return
	}
	w.Header().Set("Retry-After", strconv.Itoa(int(time.Until(l.Until).Seconds())+1))
	answer(w, l.Status, map[string]string{
		"message":           "You have exceeded a secondary rate limit.",
		"documentation_url": "https://docs.github.com/rest/overview/rate-limits-for-the-rest-api#about-secondary-rate-limits",
	})
}
