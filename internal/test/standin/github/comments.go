package github

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

const longestBody = 65536

// Comment is a comment on a pull request.
type Comment struct {
	ID           int64
	Repo         string
	Number       int
	Author, Body string
	// Hidden is true once the comment has been minimized.
	Hidden bool
}

// NodeID is the comment's name in the GraphQL API.
func (c Comment) NodeID() string { return "IC_" + strconv.FormatInt(c.ID, 10) }

// MarshalJSON writes the comment as the API does.
func (c Comment) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		ID     int64  `json:"id"`
		NodeID string `json:"node_id"`
		Body   string `json:"body"`
		User   user   `json:"user"`
	}{c.ID, c.NodeID(), c.Body, userNamed(c.Author)})
}

// Comments returns the comments of a pull request, oldest first. repo is owner/name.
func (s *Server) Comments(repo string, number int) []Comment {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.thread(repo, number)
}

// Only returns the body of a pull request's comment, and ends the test unless there is exactly one.
func (s *Server) Only(repo string, number int) string {
	s.t.Helper()
	comments := s.Comments(repo, number)
	if len(comments) != 1 {
		s.t.Fatalf("%s#%d has %d comments, want 1: %v", repo, number, len(comments), comments)
	}
	return comments[0].Body
}

// Add posts a comment as anyone.
func (s *Server) Add(repo string, number int, author, body string) Comment {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.add(repo, number, author, body)
}

// Edit replaces the body of a comment.
func (s *Server) Edit(id int64, body string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.comments[slices.IndexFunc(s.comments, func(c Comment) bool { return c.ID == id })].Body = body
}

func (s *Server) thread(repo string, number int) []Comment {
	return slices.DeleteFunc(append([]Comment{}, s.comments...), func(c Comment) bool {
		return !strings.EqualFold(c.Repo, repo) || c.Number != number
	})
}

func (s *Server) add(repo string, number int, author, body string) Comment {
	s.lastID++
	s.comments = append(s.comments, Comment{ID: s.lastID, Repo: repo, Number: number, Author: author, Body: body})
	return s.comments[len(s.comments)-1]
}

// Like GitHub, the server lets anyone with write access edit and delete anyone's comment.
func (s *Server) routeComments() {
	const issues = apiRoot + "/repos/{owner}/{repo}/issues/"
	s.route(http.MethodGet, issues+"{number}/comments", s.list)
	s.route(http.MethodPost, issues+"{number}/comments", func(w http.ResponseWriter, r *http.Request, login string) {
		if body, ok := s.body(w, r); ok {
			answer(w, http.StatusCreated, s.add(repoOf(r), s.number(r), login, body))
		}
	})
	s.route(http.MethodPatch, issues+"comments/{id}", func(w http.ResponseWriter, r *http.Request, _ string) {
		if i, found := s.find(w, r); found {
			if body, ok := s.body(w, r); ok {
				s.comments[i].Body = body
				answer(w, http.StatusOK, s.comments[i])
			}
		}
	})
	s.route(http.MethodDelete, issues+"comments/{id}", func(w http.ResponseWriter, r *http.Request, _ string) {
		if i, found := s.find(w, r); found {
			s.comments = slices.Delete(s.comments, i, i+1)
			w.WriteHeader(http.StatusNoContent)
		}
	})
}

func (s *Server) list(w http.ResponseWriter, r *http.Request, _ string) {
	thread := s.thread(repoOf(r), s.number(r))
	size, page := min(positive(r.FormValue("per_page"), 30), 100), positive(r.FormValue("page"), 1)
	if page*size < len(thread) {
		link := fmt.Sprintf("%s%s?per_page=%d&page=", s.URL, strings.TrimPrefix(r.URL.Path, apiRoot), size)
		w.Header().Set("Link", fmt.Sprintf(`<%s%d>; rel="next", <%s%d>; rel="last"`, link, page+1, link, (len(thread)+size-1)/size))
	}
	answer(w, http.StatusOK, thread[min((page-1)*size, len(thread)):min(page*size, len(thread))])
}

func (s *Server) find(w http.ResponseWriter, r *http.Request) (int, bool) {
	i := slices.IndexFunc(s.comments, func(c Comment) bool {
		return strconv.FormatInt(c.ID, 10) == r.PathValue("id") && strings.EqualFold(c.Repo, repoOf(r))
	})
	if i < 0 {
		refuse(w, http.StatusNotFound, "Not Found")
	}
	return i, i >= 0
}

func (s *Server) body(w http.ResponseWriter, r *http.Request) (string, bool) {
	var request struct{ Body string }
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
		refuse(w, http.StatusBadRequest, "Problems parsing JSON")
		return "", false
	}
	if length := utf8.RuneCountInString(request.Body); length == 0 || length > longestBody {
		s.t.Errorf("GitHub got a comment of %d characters", length)
		refuse(w, http.StatusUnprocessableEntity, "Validation Failed")
		return "", false
	}
	return request.Body, true
}

func (s *Server) number(r *http.Request) int {
	number := positive(r.PathValue("number"), 0)
	if number == 0 {
		s.t.Errorf("GitHub got a request for no pull request: %s", r.URL)
	}
	return number
}

func repoOf(r *http.Request) string { return r.PathValue("owner") + "/" + r.PathValue("repo") }

func positive(text string, otherwise int) int {
	if n, err := strconv.Atoi(text); err == nil && n > 0 {
		return n
	}
	return otherwise
}
