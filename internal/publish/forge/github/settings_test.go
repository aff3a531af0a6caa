package github

import (
	"errors"
	"testing"

	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
)

func TestEachTokenGoesToItsOwnGitHub(t *testing.T) {
	const atlantis, actions = "ATLANTIS_GH_TOKEN=atlantis", "GITHUB_TOKEN=actions"
	for _, c := range []struct {
		env        environ.Env
		api, token string
	}{
		{environ.Env{atlantis}, "https://api.github.com/", "atlantis"},
		{environ.Env{atlantis, "ATLANTIS_GH_HOSTNAME=git.example:8443"}, "https://git.example:8443/api/v3/", "atlantis"},
		{environ.Env{atlantis, "ATLANTIS_GH_HOSTNAME=acme.ghe.com"}, "https://api.acme.ghe.com/", "atlantis"},
		{environ.Env{atlantis, actions, "GITHUB_API_URL=https://other.example"}, "https://api.github.com/", "atlantis"},
		{environ.Env{actions, "GITHUB_API_URL=https://git.example/api/v3"}, "https://git.example/api/v3/", "actions"},
		{environ.Env{atlantis, "TFWRAP_GITHUB_TOKEN=own\n", "TFWRAP_GITHUB_API_URL=http://127.0.0.1:9/x"}, "http://127.0.0.1:9/x/", "own"},
	} {
		if s, err := Resolve(c.env, config.GitHub{}); err != nil || s.API.String() != c.api || s.token != c.token {
			t.Errorf("%q: got %+v, %v", c.env, s, err)
		}
	}
}

func TestAProvidersTokenIsNotBorrowed(t *testing.T) {
	if _, err := Resolve(environ.Env{"GITHUB_TOKEN=providers"}, config.GitHub{}); !errors.Is(err, ErrNoCredentials) {
		t.Errorf("got %v", err)
	}
}

func TestAReportOfAnotherGitHubIsNotPostedHere(t *testing.T) {
	s, err := Resolve(environ.Env{"TFWRAP_GITHUB_TOKEN=own"}, config.GitHub{})
	if err != nil || !s.Serves("github.com") || s.Serves("git.example") {
		t.Errorf("got %+v, %v", s, err)
	}
}
