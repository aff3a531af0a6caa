package credhelper

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/google"

	"github.com/tfwrap/tfwrap/internal/sys/environ"
)

// gkeToken is `gke-gcloud-auth-plugin`.
type gkeToken struct {
	defaultCredentials                           bool
	account, project, configuration, impersonate string
}

// gkeScopes has the address too, without which RBAC knows an account only by its number.
func gkeScopes() []string {
	return []string{"https://www.googleapis.com/auth/cloud-platform", "https://www.googleapis.com/auth/userinfo.email"}
}

func parseGKE(args []string) (request, error) {
	var r gkeToken
	flags := newFlags()
	flags.BoolVar(&r.defaultCredentials, "use_application_default_credentials", false, "")
	flags.StringVar(&r.account, "account", "", "")
	flags.StringVar(&r.project, "project", "", "")
	flags.StringVar(&r.configuration, "configuration", "", "")
	flags.StringVar(&r.impersonate, "impersonate_service_account", "", "")
	return &r, flags.Parse(args)
}

func (r *gkeToken) answer(ctx context.Context, env environ.Env) (string, error) {
	token, err := r.token(ctx, env)
	if err != nil {
		return "", err
	}
	return newCredential(env, token.AccessToken, token.Expiry).json(), nil
}

// token is of the identity that the real plugin would use: gcloud's, where there is a gcloud.
func (r *gkeToken) token(ctx context.Context, env environ.Env) (*oauth2.Token, error) {
	if r.defaultCredentials {
		return defaultToken(ctx)
	}
	if gcloud, err := env.LookPath("gcloud"); err == nil {
		return r.askGcloud(ctx, gcloud)
	}
	if r.account != "" || r.configuration != "" {
		return nil, errors.New("--account and --configuration choose among gcloud's logins, and gcloud is not on PATH")
	}
	token, err := ambientToken(ctx, env)
	if chain := cmp.Or(r.impersonate, env.Get("CLOUDSDK_AUTH_IMPERSONATE_SERVICE_ACCOUNT")); err == nil && chain != "" {
		return impersonate(ctx, env, token, strings.Split(chain, ","))
	}
	return token, err
}

func (r *gkeToken) askGcloud(ctx context.Context, gcloud string) (*oauth2.Token, error) {
	cmd := exec.CommandContext(ctx, gcloud, "config", "config-helper", "--format=json")
	for _, flag := range [][2]string{
		{"account", r.account}, {"project", r.project},
		{"configuration", r.configuration}, {"impersonate-service-account", r.impersonate},
	} {
		if flag[1] != "" {
			cmd.Args = append(cmd.Args, "--"+flag[0]+"="+flag[1])
		}
	}
	output, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return nil, fmt.Errorf("gcloud: %w: %s", err, bytes.TrimSpace(exit.Stderr))
	}
	if err != nil {
		return nil, err
	}
	var helper struct {
		Credential struct {
			AccessToken string    `json:"access_token"`
			Expiry      time.Time `json:"token_expiry"`
		} `json:"credential"`
	}
	if json.Unmarshal(output, &helper) != nil || helper.Credential.AccessToken == "" {
		return nil, errors.New("`gcloud config config-helper` printed no access token")
	}
	return &oauth2.Token{AccessToken: helper.Credential.AccessToken, Expiry: helper.Credential.Expiry}, nil
}

// ambientToken honours the variables that gcloud would, and then the default credentials.
func ambientToken(ctx context.Context, env environ.Env) (*oauth2.Token, error) {
	if token := env.Get("CLOUDSDK_AUTH_ACCESS_TOKEN"); token != "" {
		return &oauth2.Token{AccessToken: token}, nil
	}
	if path := env.Get("CLOUDSDK_AUTH_ACCESS_TOKEN_FILE"); path != "" {
		token, err := os.ReadFile(path)
		return &oauth2.Token{AccessToken: string(bytes.TrimSpace(token))}, err
	}
	if path := env.Get("CLOUDSDK_AUTH_CREDENTIAL_FILE_OVERRIDE"); path != "" {
		// The SDK has no other way to take a file of any type. This process does nothing else.
		if err := os.Setenv("GOOGLE_APPLICATION_CREDENTIALS", path); err != nil {
			return nil, err
		}
	}
	return defaultToken(ctx)
}

func defaultToken(ctx context.Context) (*oauth2.Token, error) {
	source, err := google.DefaultTokenSource(ctx, gkeScopes()...)
	if err != nil {
		return nil, err
	}
	return source.Token()
}

// impersonate returns a token of the last account of chain, by way of those before it.
func impersonate(ctx context.Context, env environ.Env, caller *oauth2.Token, chain []string) (*oauth2.Token, error) {
	const accounts = "projects/-/serviceAccounts/"
	target, delegates := chain[len(chain)-1], []string{}
	for _, account := range chain[:len(chain)-1] {
		delegates = append(delegates, accounts+account)
	}
	body, _ := json.Marshal(map[string][]string{"scope": gkeScopes(), "delegates": delegates})
	service := cmp.Or(env.Get("CLOUDSDK_API_ENDPOINT_OVERRIDES_IAMCREDENTIALS"), "https://iamcredentials.googleapis.com")
	address := strings.TrimSuffix(service, "/") + "/v1/" + accounts + url.PathEscape(target) + ":generateAccessToken"
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	caller.SetAuthHeader(request)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, fmt.Errorf("impersonate %s: %w", target, err)
	}
	defer response.Body.Close()
	var granted struct {
		AccessToken string
		ExpireTime  time.Time
		Error       struct{ Message string }
	}
	if json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&granted) != nil || granted.AccessToken == "" {
		return nil, fmt.Errorf("impersonate %s: %s: %s", target, response.Status, granted.Error.Message)
	}
	return &oauth2.Token{AccessToken: granted.AccessToken, Expiry: granted.ExpireTime}, nil
}
