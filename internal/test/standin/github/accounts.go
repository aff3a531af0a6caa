package github

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

// The accounts that every server knows, and the App that InstallApp adds.
const (
	Token        = "ghp_standin0user0token"
	Login        = "atlantis-bot"
	ActionsToken = "ghs_standin0actions0token"
	ActionsLogin = "github-actions[bot]"
	AppID        = 4242
	AppSlug      = "acme-atlantis"
	AppLogin     = AppSlug + "[bot]"
	// InstallationID is the App's installation that has access to the repositories.
	InstallationID = 77
)

type user struct {
	Login string `json:"login"`
	Type  string `json:"type"`
}

func userNamed(login string) user {
	if strings.HasSuffix(login, "[bot]") {
		return user{login, "Bot"}
	}
	return user{login, "User"}
}

type installation struct {
	ID int `json:"id"`
}

type app struct {
	key           *rsa.PublicKey
	installations []installation
}

// InstallApp registers the App and returns its private key. others are its installations elsewhere.
func (s *Server) InstallApp(others ...int) (keyPEM string) {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	testenv.Must(s.t, err)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.app = &app{key: &key.PublicKey}
	for _, id := range append(others, InstallationID) {
		s.app.installations = append(s.app.installations, installation{id})
	}
	return string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}))
}

func (s *Server) routeAccounts() {
	s.route(http.MethodGet, apiRoot+"/user", func(w http.ResponseWriter, _ *http.Request, login string) {
		if userNamed(login).Type == "Bot" {
			refuse(w, http.StatusForbidden, "Resource not accessible by integration")
			return
		}
		answer(w, http.StatusOK, userNamed(login))
	})
	s.route(http.MethodPost, "/api/graphql", s.graphQL)
	s.routeApp("GET /app", func(w http.ResponseWriter, _ *http.Request) {
		answer(w, http.StatusOK, map[string]string{"slug": AppSlug})
	})
	s.routeApp("GET /app/installations", func(w http.ResponseWriter, _ *http.Request) {
		answer(w, http.StatusOK, s.app.installations)
	})
	s.routeApp("GET /repos/{owner}/{repo}/installation", func(w http.ResponseWriter, _ *http.Request) {
		answer(w, http.StatusOK, installation{InstallationID})
	})
	s.routeApp("POST /app/installations/{id}/access_tokens", func(w http.ResponseWriter, r *http.Request) {
		id := positive(r.PathValue("id"), 0)
		if !slices.Contains(s.app.installations, installation{id}) {
			refuse(w, http.StatusNotFound, "Not Found")
			return
		}
		token := "ghs_" + rand.Text()
		if id == InstallationID {
			s.accounts[token] = AppLogin
		}
		answer(w, http.StatusCreated, map[string]string{"token": token, "expires_at": time.Now().Add(time.Hour).Format(time.RFC3339)})
	})
}

// routeApp serves an endpoint to the App itself. The handler runs with the server locked.
func (s *Server) routeApp(endpoint string, handler http.HandlerFunc) {
	s.mux.HandleFunc(strings.Replace(endpoint, " ", " "+apiRoot, 1), func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		signed, bearer := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
		if !bearer || s.app == nil || !s.app.signed(signed) {
			refuse(w, http.StatusUnauthorized, "A JSON web token could not be decoded")
			return
		}
		handler(w, r)
	})
}

func (a *app) signed(token string) bool {
	var claims jwt.RegisteredClaims
	_, err := jwt.ParseWithClaims(token, &claims, func(*jwt.Token) (any, error) { return a.key, nil },
		jwt.WithValidMethods([]string{"RS256"}), jwt.WithIssuer(strconv.Itoa(AppID)), jwt.WithIssuedAt(), jwt.WithExpirationRequired())
	return err == nil && claims.IssuedAt != nil && time.Until(claims.ExpiresAt.Time) <= 10*time.Minute
}

func credential(r *http.Request) string {
	if _, password, ok := r.BasicAuth(); ok {
		return password
	}
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); scheme == "Bearer" || scheme == "token" {
		return token
	}
	return ""
}
