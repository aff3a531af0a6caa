package github

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// graphQL answers the question of who is calling, and the mutation with which Atlantis hides comments.
func (s *Server) graphQL(w http.ResponseWriter, r *http.Request, login string) {
	var request struct {
		Query     string
		Variables struct{ Input struct{ SubjectID string } }
	}
	_ = json.NewDecoder(r.Body).Decode(&request)
	subject := slices.IndexFunc(s.comments, func(c Comment) bool { return c.NodeID() == request.Variables.Input.SubjectID })
	switch query := strings.Join(strings.Fields(request.Query), ""); {
	case query == "{viewer{login}}":
		answer(w, http.StatusOK, json.RawMessage(fmt.Sprintf(`{"data": {"viewer": {"login": %q}}}`, login)))
	case strings.Contains(query, "{minimizeComment(") && subject >= 0:
		s.comments[subject].Hidden = true
		answer(w, http.StatusOK, json.RawMessage(`{"data": {"minimizeComment": {"minimizedComment": {"isMinimized": true}}}}`))
	default:
		s.t.Errorf("GitHub got an unexpected GraphQL request: %+v", request)
		answer(w, http.StatusOK, json.RawMessage(`{"errors": [{"message": "unknown query"}]}`))
	}
}
