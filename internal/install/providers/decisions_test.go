package providers

import (
	"errors"
	"strings"
	"testing"

	"github.com/hashicorp/go-version"

	"github.com/tfwrap/tfwrap/internal/install/fetch"
	"github.com/tfwrap/tfwrap/internal/install/origin"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
)

// sessionOf takes a CLI such as "tofu 1.10.0".
func sessionOf(t *testing.T, cli, command string, variables ...string) *session {
	dir := t.TempDir()
	name, release, _ := strings.Cut(cli, " ")
	env := append(environ.Env{"HOME=" + dir}, variables...)
	installer := Installer{Env: env, CLI: terraform.CLI{Name: name, Version: version.Must(version.NewVersion(release))}}
	return installer.open(Project{Cwd: dir, Dir: dir, DataDir: dir + "/.terraform", Inv: args.Parse(strings.Fields(command), env)})
}

func TestWhichInitsAreLeftToTheCLI(t *testing.T) {
	for _, c := range []struct{ cli, command, variable, want string }{
		{"terraform 1.9.0", "init -upgrade -input=false", "A=1", ""},
		{"terraform 1.2.9", "init", "A=1", "older than"},
		{"tofu 9.0.0", "init", "A=1", "newer than"},
		{"terraform 1.9.0", "init -from-module=x", "A=1", "not in this directory"},
		{"terraform 1.9.0", "init -upgrade -lockfile=readonly", "A=1", "can be written"},
		{"terraform 1.9.0", "init", "TF_CLI_ARGS_init=-novel", "-novel"},
		{"terraform 1.9.0", "init", terraform.ReattachVariable + "={}", "is set"},
	} {
		err := sessionOf(t, c.cli, c.command, c.variable).admit()
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestTheHashesThatEachCLIRecords(t *testing.T) {
	claims := origin.Claims{Own: []string{"zh:own", "zh:foreign"}, Signed: []string{"zh:signed"}, Listed: []string{"h1:listed"}}
	for cli, want := range map[string]string{
		"terraform 1.15.0": "h1:own zh:signed",
		"tofu 1.9.0":       "h1:own zh:signed",
		"tofu 1.10.0":      "h1:own zh:signed zh:own",
		"tofu 1.12.0-rc1":  "h1:own zh:signed zh:own h1:listed",
	} {
		if got := strings.Join(sessionOf(t, cli, "init").recorded(contents{"h1:own", "zh:own"}, claims), " "); got != want {
			t.Errorf("%s records %s, want %s", cli, got, want)
		}
	}
}

func TestWhichErrorsEndTheRun(t *testing.T) {
	failure := func(cause report.Cause, err error) error { return &report.Failure{Cause: cause, Err: err} }
	some := errors.New("some error")
	for name, c := range map[string]struct {
		err  error
		want bool
	}{
		"unexplained":     {some, false},
		"the lock file":   {mismatch("h1:x"), false},
		"no credentials":  {failure(report.RegistryUnavailable, &fetch.StatusError{Code: 401}), false},
		"throttled":       {failure(report.RegistryUnavailable, &fetch.StatusError{Code: 429}), true},
		"a failed server": {failure(report.RegistryUnavailable, &fetch.StatusError{Code: 503}), true},
		"no answer":       {failure(report.RegistryUnavailable, some), true},
		"forged":          {origin.Forged(some), true},
		"the policy":      {failure(report.PolicyDenied, some), true},
	} {
		if got := new(session).isFatal(t.Context(), c.err); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}
