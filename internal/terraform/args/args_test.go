package args

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/tfwrap/tfwrap/internal/sys/environ"
)

func TestParse(t *testing.T) {
	for _, c := range []struct {
		args string
		env  environ.Env
		want string
	}{
		{"", nil, `"" in "" [] []`},
		{"-chdir=a plan -out p -lock=false --refresh", nil, `"plan" in "a" [{out p} {lock false} {refresh true}] []`},
		{"apply -auto-approve saved", nil, `"apply" in "" [{auto-approve true}] [saved]`},
		{"apply -var a=b=c -- -odd", nil, `"apply" in "" [{var a=b=c}] [-odd]`},
		{"state rm a b", nil, `"state rm" in "" [] [a b]`},
		{"providers dir", nil, `"providers" in "" [] [dir]`},
		{"plan -out=c", environ.Env{"TF_CLI_ARGS=-out=b", "TF_CLI_ARGS_plan=-out 'a a'"}, `"plan" in "" [{out a a} {out b} {out c}] []`},
		{"state replace-provider", environ.Env{"TF_CLI_ARGS_state_replace_provider=-x"}, `"state replace-provider" in "" [{x true}] []`},
		{"plan", environ.Env{"TF_CLI_ARGS='unclosed"}, `"plan" in "" [] []`},
	} {
		inv := Parse(strings.Fields(c.args), c.env)
		if got := fmt.Sprintf("%q in %q %v %v", inv.Command, inv.Chdir, inv.Flags, inv.Operands); got != c.want {
			t.Errorf("%s: got %s, want %s", c.args, got, c.want)
		}
	}
}

func TestWhatACommandDoes(t *testing.T) {
	for args, want := range map[string][2]bool{ // informational, starts providers
		"": {true, false}, "version": {true, false}, "-v": {true, false}, "plan -help": {true, false}, "-help apply": {true, false},
		"plan": {false, true}, "plan -var -help": {false, true}, "state show a": {false, true},
		"init": {false, false}, "state list": {false, false},
	} {
		inv := Parse(strings.Fields(args), nil)
		if got := [2]bool{inv.Informational(), inv.Has(StartsProviders)}; got != want {
			t.Errorf("%q: got %v, want %v", args, got, want)
		}
	}
}

func TestOnlyPipesAreOneShot(t *testing.T) {
	dir := t.TempDir()
	if err := syscall.Mkfifo(filepath.Join(dir, "pipe"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "file"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	inv := Parse([]string{"plan", "-var-file=file", "-var-file=pipe", "-var-file=missing"}, nil)
	if got := inv.OneShotFiles(dir); !slices.Equal(got, []string{"pipe"}) {
		t.Errorf("got %v", got)
	}
}

func TestDotDotLeavesTheRealDirectory(t *testing.T) {
	root, _ := filepath.EvalSymlinks(t.TempDir())
	if err := os.MkdirAll(filepath.Join(root, "deep/real"), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("deep/real", filepath.Join(root, "link")); err != nil {
		t.Fatal(err)
	}
	if got, want := Resolve(filepath.Join(root, "link"), "../x"), filepath.Join(root, "deep/x"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
