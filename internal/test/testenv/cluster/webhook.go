package cluster

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

type tokenReview struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Spec       struct {
		Token string `json:"token"`
	} `json:"spec"`
	Status struct {
		Authenticated bool   `json:"authenticated"`
		Error         string `json:"error,omitempty"`
		User          struct {
			Username string   `json:"username"`
			Groups   []string `json:"groups"`
		} `json:"user"`
	} `json:"status"`
}

// webhookFlags starts a token webhook, and returns the flags that make the server ask it every time.
func webhookFlags(t testing.TB, dir string, authenticate func(token string) (string, error)) []string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var review tokenReview
		if err := json.NewDecoder(r.Body).Decode(&review); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		user, err := authenticate(review.Spec.Token)
		review.Status.Authenticated = err == nil
		review.Status.User.Username, review.Status.User.Groups = user, []string{"system:masters"}
		if err != nil {
			review.Status.Error = err.Error()
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(review) // the server may have been stopped
	}))
	t.Cleanup(server.Close)
	config := testenv.WriteFile(t, filepath.Join(dir, "webhook.yaml"), fmt.Sprintf(`
apiVersion: v1
kind: Config
current-context: webhook
contexts: [{name: webhook, context: {cluster: webhook}}]
clusters: [{name: webhook, cluster: {server: %q}}]
`, server.URL))
	return []string{
		"--authentication-token-webhook-config-file=" + config,
		"--authentication-token-webhook-version=v1", "--authentication-token-webhook-cache-ttl=0s",
	}
}
