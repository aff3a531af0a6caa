package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/tfwrap/tfwrap/internal/config"
)

// readToken returns the token of credentials that are not an App's.
func (c credentials) readToken() (string, error) {
	token, source := c.token, "the GitHub token"
	if token == "" {
		text, err := config.ReadText(c.tokenFile)
		if err != nil {
			return "", fmt.Errorf("read the GitHub token: %w", err)
		}
		token, source = strings.TrimSpace(text), c.tokenFile
	}
	if token == "" || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", fmt.Errorf("%s must be one word: the token and nothing else", source)
	}
	return token, nil
}

// signJWT returns the token with which an App speaks as itself.
func (c credentials) signJWT() (string, error) {
	text, source := c.appKey, "ATLANTIS_GH_APP_KEY"
	if c.appID == 0 || text == "" && c.appKeyFile == "" {
		return "", errors.New("a GitHub App needs both its ID and its private key")
	}
	if text == "" {
		var err error
		if text, err = config.ReadText(c.appKeyFile); err != nil {
			return "", fmt.Errorf("read the GitHub App's key: %w", err)
		}
		source = c.appKeyFile
	}
	// A key that went through YAML or an env file is often indented, or has \n for its line ends.
	var pem strings.Builder
	for line := range strings.Lines(strings.ReplaceAll(text, `\n`, "\n")) {
		if line = strings.TrimSpace(line); line != "" {
			pem.WriteString(line + "\n")
		}
	}
	key, err := jwt.ParseRSAPrivateKeyFromPEM([]byte(pem.String()))
	if err != nil {
		return "", fmt.Errorf("%s holds no RSA private key in PEM form, as GitHub issues for an App", source)
	}
	// GitHub refuses a token from the future or good for over ten minutes, by its own clock.
	now := time.Now()
	return jwt.NewWithClaims(jwt.SigningMethodRS256, jwt.RegisteredClaims{
		Issuer:   strconv.FormatInt(c.appID, 10),
		IssuedAt: jwt.NewNumericDate(now.Add(-time.Minute)), ExpiresAt: jwt.NewNumericDate(now.Add(8 * time.Minute)),
	}).SignedString(key)
}

// installationToken trades the App's JWT for a token that reaches the pull request's repository.
func (p *Pull) installationToken(ctx context.Context) (string, error) {
	id := p.client.settings.installationID
	if id == 0 {
		installation, _, err := p.app.Apps.FindRepositoryInstallation(ctx, p.owner, p.repo)
		if id, err = installation.GetID(), classify(err); err != nil {
			return "", fmt.Errorf("find the App's installation on %s/%s: %w", p.owner, p.repo, err)
		}
	}
	token, _, err := p.app.Apps.CreateInstallationToken(ctx, id, nil)
	if err != nil {
		return "", fmt.Errorf("get a token for the App's installation %d: %w", id, classify(err))
	}
	return token.GetToken(), nil
}

// Login asks GitHub whom the credentials belong to. It returns "" if GitHub will not say, and the
// credentials themselves give no hint.
func (p *Pull) Login(ctx context.Context) (string, error) {
	var login string
	var err error
	if p.app != nil {
		login, err = p.appLogin(ctx)
	} else if login, err = p.userLogin(ctx); login == "" && !IsTransient(err) {
		login = p.viewerLogin(ctx)
	}
	switch {
	case IsTransient(err):
		return "", fmt.Errorf("ask who we are: %w", err)
	case login == "":
		return p.client.settings.usualLogin, nil
	default:
		return login, nil
	}
}

func (p *Pull) appLogin(ctx context.Context) (string, error) {
	app, _, err := p.app.Apps.Get(ctx, "")
	if app.GetSlug() == "" {
		return "", classify(err)
	}
	return app.GetSlug() + "[bot]", nil
}

func (p *Pull) userLogin(ctx context.Context) (string, error) {
	user, _, err := p.api.Users.Get(ctx, "")
	return user.GetLogin(), classify(err)
}

// viewerLogin is for an installation's token, such as that of Actions, to which REST refuses /user.
func (p *Pull) viewerLogin(ctx context.Context) string {
	endpoint := "graphql"
	if strings.HasSuffix(p.api.BaseURL.Path, "/api/v3/") {
		endpoint = "../graphql"
	}
	var answer struct {
		Data struct{ Viewer struct{ Login string } }
	}
	if request, err := p.api.NewRequest(http.MethodPost, endpoint, map[string]string{"query": "{ viewer { login } }"}); err == nil {
		_, _ = p.api.Do(ctx, request, &answer)
	}
	return answer.Data.Viewer.Login
}
