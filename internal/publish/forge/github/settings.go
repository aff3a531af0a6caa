// Package github finds a GitHub and credentials for it, and reads and writes comments there.
package github

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
)

const publicHost = "github.com"

// ErrNoCredentials means that neither the environment nor the operator's file has any.
var ErrNoCredentials = errors.New("there are no GitHub credentials here (TFWRAP_GITHUB_TOKEN sets some)")

// Settings say where to post, and as whom. They come from a process's own environment and operator's
// file, never from a report or an outbox entry.
type Settings struct {
	// API is the base of the REST API, and ends in a slash.
	API *url.URL
	// given is true if API was set for tfwrap itself, and not worked out from a host's name.
	given bool
	credentials
}

// credentials are a token or an App. Files are read at each use, since they are rotated.
type credentials struct {
	token, tokenFile      string
	appID, installationID int64
	appKey, appKeyFile    string
	// usualLogin is whom such credentials usually belong to.
	usualLogin string
}

// Resolve returns the first settings that there are: tfwrap's variables, the operator's file,
// Atlantis's variables, or those of GitHub Actions.
func Resolve(env environ.Env, op config.GitHub) (Settings, error) {
	own := credentials{
		token: variable(env, "TFWRAP_GITHUB_TOKEN"), tokenFile: op.TokenFile,
		appID: op.AppID, installationID: op.AppInstallationID, appKeyFile: op.AppKeyFile,
	}
	var s Settings
	var api string
	// Atlantis's and Actions' credentials each go with their own host, and never with the other's.
	switch actions := variable(env, "GITHUB_API_URL"); {
	case own != credentials{}:
		s.credentials, api = own, cmp.Or(apiOf(atlantisHost(env)), actions)
		if env.Get("GITHUB_ACTIONS") == "true" {
			s.usualLogin = actionsLogin
		}
	case cmp.Or(variable(env, "ATLANTIS_GH_TOKEN"), variable(env, "ATLANTIS_GH_TOKEN_FILE"), variable(env, "ATLANTIS_GH_APP_ID")) != "":
		var err error
		if s.credentials, err = atlantisCredentials(env); err != nil {
			return Settings{}, err
		}
		api = apiOf(atlantisHost(env))
	case actionsToken(env) != "":
		s.credentials, api = credentials{token: actionsToken(env), usualLogin: actionsLogin}, actions
	default:
		return Settings{}, ErrNoCredentials
	}
	given := cmp.Or(variable(env, "TFWRAP_GITHUB_API_URL"), op.APIURL)
	parsed, err := url.Parse(strings.TrimRight(cmp.Or(given, api, apiOf(publicHost)), "/") + "/")
	if err != nil || parsed.Host == "" || parsed.User != nil || parsed.Scheme != "https" && parsed.Scheme != "http" {
		// The value is not quoted, as it may hold a password.
		return Settings{}, errors.New("GitHub's address must have the form https://HOST/PATH: " +
			"check TFWRAP_GITHUB_API_URL, ATLANTIS_GH_HOSTNAME and GITHUB_API_URL")
	}
	s.API, s.given = parsed, given != ""
	return s, nil
}

const actionsLogin = "github-actions[bot]"

// actionsToken is "" outside Actions, where GITHUB_TOKEN is there for a provider or another tool.
func actionsToken(env environ.Env) string {
	if env.Get("GITHUB_ACTIONS") != "true" && env.Get("GITHUB_API_URL") == "" {
		return ""
	}
	return cmp.Or(variable(env, "GITHUB_TOKEN"), variable(env, "GH_TOKEN"))
}

func atlantisCredentials(env environ.Env) (credentials, error) {
	var errs []error
	number := func(name string) int64 {
		n, err := strconv.ParseInt(cmp.Or(variable(env, name), "0"), 10, 64)
		if err != nil || n < 0 {
			errs = append(errs, fmt.Errorf("%s must be a number", name))
		}
		return n
	}
	file := func(name string) string {
		path := variable(env, name)
		if path == "" {
			return ""
		}
		if path = env.Abs("", path); !filepath.IsAbs(path) {
			errs = append(errs, fmt.Errorf("%s must be an absolute path: in a step, %s is a file of the pull request", name, path))
		}
		return path
	}
	c := credentials{
		token: variable(env, "ATLANTIS_GH_TOKEN"), tokenFile: file("ATLANTIS_GH_TOKEN_FILE"),
		appID: number("ATLANTIS_GH_APP_ID"), installationID: number("ATLANTIS_GH_APP_INSTALLATION_ID"),
		appKey: variable(env, "ATLANTIS_GH_APP_KEY"), appKeyFile: file("ATLANTIS_GH_APP_KEY_FILE"),
		usualLogin: strings.TrimPrefix(variable(env, "ATLANTIS_GH_USER"), "@"),
	}
	if slug := variable(env, "ATLANTIS_GH_APP_SLUG"); slug != "" && c.isApp() {
		c.usualLogin = slug + "[bot]"
	}
	return c, errors.Join(errs...)
}

func (c credentials) isApp() bool { return c.token == "" && c.tokenFile == "" }

// variable drops the newline that a secret made with echo ends in.
func variable(env environ.Env, name string) string { return strings.TrimSpace(env.Get(name)) }

// atlantisHost returns the host, with its port if any, that Atlantis's variables name, or "".
func atlantisHost(env environ.Env) string {
	if host := variable(env, "ATLANTIS_GH_HOSTNAME"); host != "" {
		return strings.TrimRight(strings.TrimPrefix(host, "https://"), "/")
	}
	if pull, err := url.Parse(variable(env, "PULL_URL")); err == nil {
		return pull.Host
	}
	return ""
}

func apiOf(host string) string {
	switch host = strings.ToLower(host); {
	case host == "":
		return ""
	case host == publicHost || strings.HasSuffix(host, ".ghe.com"):
		return "https://api." + strings.TrimPrefix(host, "api.")
	default:
		return "https://" + host + "/api/v3"
	}
}

// Site returns the name of the GitHub that an address of its pages, its API or a clone belongs to, or "".
func Site(address string) string {
	parsed, err := url.Parse(strings.TrimSpace(address))
	if err != nil {
		return ""
	}
	return strings.TrimPrefix(strings.ToLower(parsed.Hostname()), "api.")
}

// AtlantisSite is Site for the GitHub that Atlantis's variables name.
func AtlantisSite(env environ.Env) string { return Site(apiOf(atlantisHost(env))) }

// Serves reports whether a pull request that a run saw on a site is one of this GitHub's. If not, a
// repository of the same name here is a stranger's. An API that was given outright serves every
// site, since it may be a proxy under any name.
func (s Settings) Serves(site string) bool {
	return s.given || site == "" || site == Site(s.API.String())
}
