package config

import (
	"testing"

	"github.com/tfwrap/tfwrap/internal/sys/environ"
)

func TestLocate(t *testing.T) {
	for _, c := range []struct {
		env      environ.Env
		atlantis string
		want     Home
	}{
		{environ.Env{"TFWRAP_HOME=here", "HOME=/u"}, "/data", "/cwd/here"},
		{environ.Env{"TFWRAP_HOME=~/t", "HOME=/u"}, "", "/u/t"},
		{environ.Env{"XDG_CACHE_HOME=/cache"}, "/data", "/data/tfwrap"},
		{environ.Env{"XDG_CACHE_HOME=/cache", "HOME=/u"}, "", "/cache/tfwrap"},
	} {
		if got := LocateHome(c.env, "/cwd", c.atlantis); got != c.want {
			t.Errorf("%v: got %s, want %s", c.env, got, c.want)
		}
	}
}
