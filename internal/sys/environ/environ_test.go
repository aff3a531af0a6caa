package environ

import (
	"slices"
	"testing"
)

func TestEditsLeaveTheOriginalAlone(t *testing.T) {
	env := append(make(Env, 0, 10), "A=1", "B=x=y", "A=2", "EMPTY=")
	edited := env.With("A", "3").WithDefault("EMPTY", "no").WithDefault("C", "4").Without("B").PrependPath("/a", "/b")
	if want := (Env{"EMPTY=", "A=3", "C=4", "PATH=/a:/b"}); !slices.Equal(edited, want) {
		t.Errorf("got %q, want %q", edited, want)
	}
	if env.Get("A") != "2" || env.Get("B") != "x=y" || env[:5][4] != "" {
		t.Errorf("the original became %q", env[:5])
	}
}
