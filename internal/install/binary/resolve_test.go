package binary

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/install/fetch"
	"github.com/tfwrap/tfwrap/internal/install/store"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/module"
	"github.com/tfwrap/tfwrap/internal/test/standin/releases"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
	"github.com/tfwrap/tfwrap/policy"
)

// script answers `version -json` as a CLI does. The end-to-end tests install the real ones.
func script(release string) string {
	return fmt.Sprintf("#!/bin/sh\necho '{\"terraform_version\": \"%s\"}'\n", release)
}

func release(name, number string) releases.Release {
	return releases.Release{Name: name, Version: number, Program: []byte(script(number))}
}

// machine is a repository with the project envs/prod, a PATH of two directories, and a release site.
type machine struct {
	Request
	t      *testing.T
	top    string
	server *releases.Server
}

func newMachine(t *testing.T, published ...releases.Release) *machine {
	t.Helper()
	m := &machine{t: t, top: filepath.Join(t.TempDir(), "my dépôt"), server: releases.Start(t, published...)}
	mirror := config.Release{URL: m.server.URL, Key: m.server.Key}
	m.Request = Request{
		Env: environ.Env{"PATH=" + m.top + "/bin:" + m.top + "/bin2"}, Root: m.top, Dir: m.top + "/envs/prod",
		Operator: config.Operator{Releases: map[string]config.Release{terraform.Terraform: mirror, terraform.Tofu: mirror}},
		Store:    store.Open(m.top + "/store"), Fetch: fetch.New(fetch.Options{Backoff: time.Millisecond}), Memo: m.top + "/memo",
	}
	testenv.Must(t, os.MkdirAll(m.Dir, 0o755))
	t.Cleanup(func() { testenv.Must(t, m.Store.Close()) })
	return m
}

func (m *machine) write(name, content string) {
	testenv.WriteFile(m.t, filepath.Join(m.top, name), content)
}

// set takes NAME=value for a variable, and file=content for a file of the repository.
func (m *machine) set(settings ...string) {
	for _, setting := range settings {
		switch name, value, _ := strings.Cut(setting, "="); {
		case name == "shim":
			m.ShimName = value
		case name == "required_version":
			m.RequiredVersions = append(m.RequiredVersions, value)
		case name == strings.ToUpper(name):
			m.Env = m.Env.With(name, value)
		case strings.HasPrefix(name, "bin"):
			m.write(name, script(value))
		default:
			m.write(name, value)
		}
	}
}

func (m *machine) resolve() (cli terraform.CLI, err error) {
	m.TofuVersions = func() module.TofuVersions {
		versions := module.Load(module.Options{Dir: m.Dir, Tofu: true}).TofuVersions()
		versions.Required = append(versions.Required, m.RequiredVersions...)
		return versions
	}
	m.Repo, err = config.LoadRepo(m.Dir, m.Root)
	testenv.Must(m.t, err)
	return Resolve(m.t.Context(), m.Request)
}

func (m *machine) want(want string) terraform.CLI {
	m.t.Helper()
	cli, err := m.resolve()
	if err != nil {
		m.t.Fatalf("want %s, got %v", want, err)
	}
	if cli.String() != want || !testenv.Exists(cli.Path) {
		m.t.Fatalf("want %s, got %s at %s", want, cli, cli.Path)
	}
	return cli
}

func (m *machine) wantFailure(cause report.Cause, parts ...string) {
	m.t.Helper()
	_, err := m.resolve()
	if failure, ok := errors.AsType[*report.Failure](err); !ok || failure.Cause != cause || failure.Fix == "" {
		m.t.Fatalf("want a failure of cause %s, got %#v: %[2]v", cause, err)
	}
	testenv.Contains(m.t, err.Error(), parts...)
}

func (m *machine) deny(text string) {
	rule, err := policy.ParseRule(text)
	testenv.Must(m.t, err)
	m.Operator.Policy.CLIs.Deny = []policy.Rule{rule}
}

func TestWhichCLIIsChosen(t *testing.T) {
	t.Parallel()
	var published []releases.Release
	for _, number := range []string{"1.3.9", "1.4.0", "1.5.0", "1.5.7", "1.9.8", "1.15.5", "1.16.0-rc1"} {
		published = append(published, release(terraform.Terraform, number))
	}
	published = append(published, release(terraform.Tofu, "1.10.0"), release(terraform.Tofu, "1.11.5"))
	const (
		repo     = `.tfwrap.hcl=cli "terraform" { version = "1.3.9" }`
		atlantis = "ATLANTIS_TERRAFORM_VERSION=1.4.0"
		file     = ".terraform-version=1.5.0"
		tofuFile = ".opentofu-version=1.10.0"
		asdf     = ".tool-versions=golang 1.26.0\nterraform 1.5.7 1.9.8"
		required = "required_version=< 1.10"
		tofuLock = `envs/prod/.terraform.lock.hcl=provider "registry.opentofu.org/hashicorp/null" { version = "3.3.0" }`
	)
	both := []string{"bin/terraform=1.2.0", "bin/tofu=1.8.0"}
	for name, tt := range map[string]struct {
		given []string
		want  string
	}{
		"a shim's name first":               {[]string{"shim=terraform1.9.8", repo}, "terraform 1.9.8"},
		"then .tfwrap.hcl":                  {[]string{repo, atlantis, file, tofuFile, asdf, required, "TFWRAP_CLI=tofu"}, "terraform 1.3.9"},
		"then Atlantis":                     {[]string{atlantis, file, tofuFile, asdf, required}, "terraform 1.4.0"},
		"then .terraform-version":           {[]string{file, tofuFile, asdf, required}, "terraform 1.5.0"},
		"then .opentofu-version":            {[]string{tofuFile, asdf, required}, "tofu 1.10.0"},
		"then .tool-versions":               {[]string{asdf, required}, "terraform 1.5.7"},
		"then required_version":             {[]string{required}, "terraform 1.9.8"},
		"the nearest file wins":             {[]string{file, "envs/.tool-versions=opentofu 1.11.5"}, "tofu 1.11.5"},
		"a file without a CLI is past":      {[]string{file, "envs/.tool-versions=golang 1.26.0"}, "terraform 1.5.0"},
		"TFWRAP_CLI picks of two files":     {[]string{file, tofuFile, "TFWRAP_CLI=OpenTofu"}, "tofu 1.10.0"},
		"a name takes a later version":      {[]string{`.tfwrap.hcl=cli "tofu" {}`, atlantis, file, tofuFile}, "tofu 1.10.0"},
		"Atlantis's distribution":           {[]string{"ATLANTIS_TERRAFORM_DISTRIBUTION=tofu", "ATLANTIS_TERRAFORM_VERSION=1.11.5"}, "tofu 1.11.5"},
		"a shim keeps its own CLI":          {[]string{"shim=tofu", repo, tofuFile}, "tofu 1.10.0"},
		"a constraint and the modules'":     {[]string{`.tfwrap.hcl=cli "terraform" { version = ">= 1.4" }`, required, "required_version=!= 1.9.8"}, "terraform 1.5.7"},
		"no pre-release unasked":            {[]string{"required_version=>= 1.0"}, "terraform 1.15.5"},
		"a pre-release by name":             {[]string{".terraform-version=1.16.0-rc1"}, "terraform 1.16.0-rc1"},
		"the start of a version":            {[]string{".terraform-version=1.5"}, "terraform 1.5.7"},
		"latest":                            {[]string{".terraform-version=latest"}, "terraform 1.15.5"},
		"tfenv's pattern":                   {[]string{`.terraform-version=latest:^1\.5`}, "terraform 1.5.7"},
		"asdf's prefix":                     {[]string{".tool-versions=terraform latest:1.9"}, "terraform 1.9.8"},
		"min-required":                      {[]string{".terraform-version=min-required", "required_version=>= 1.4"}, "terraform 1.4.0"},
		"an exact pin is not overruled":     {[]string{file, "required_version=>= 1.9"}, "terraform 1.5.0"},
		"PATH without any pin":              {[]string{"bin/terraform=1.2.0", "bin/tofu=1.8.0"}, "terraform 1.2.0"},
		"tofu if it is alone":               {[]string{"bin/tofu=1.8.0"}, "tofu 1.8.0"},
		"TFWRAP_CLI without a pin":          {[]string{"bin/terraform=1.2.0", "bin/tofu=1.8.0", "TFWRAP_CLI=tofu"}, "tofu 1.8.0"},
		"PATH before a newer release":       {[]string{"bin/terraform=1.2.0", required}, "terraform 1.2.0"},
		"a later match on PATH":             {[]string{"bin/terraform=1.2.0", "bin2/terraform=1.2.1", ".terraform-version=1.2.1"}, "terraform 1.2.1"},
		"Atlantis's own download":           {[]string{"bin/terraform=1.2.0", "bin2/terraform1.2.2=1.2.2", "ATLANTIS_TERRAFORM_VERSION=1.2.2"}, "terraform 1.2.2"},
		"such a name by constraint":         {[]string{"bin/terraform=1.2.0", "bin/terraform1.2.2=1.2.2", "required_version=~> 1.2.1"}, "terraform 1.2.2"},
		"a release if PATH's is unfit":      {[]string{"bin/terraform=1.2.0", "required_version=~> 1.5.0"}, "terraform 1.5.7"},
		"OpenTofu's lock file, if unpinned": {[]string{both[0], both[1], tofuLock}, "tofu 1.8.0"},
		"a .tofu file without a twin":       {[]string{both[0], both[1], "envs/prod/db.tofu="}, "tofu 1.8.0"},
		"a .tofu file with a twin":          {[]string{both[0], both[1], "envs/prod/db.tofu=", "envs/prod/db.tf="}, "terraform 1.2.0"},
		"a pin before the lock file":        {[]string{both[0], both[1], tofuLock, file}, "terraform 1.5.0"},
		"Terraform's version is not tofu's": {[]string{both[0], both[1], "shim=tofu", "ATLANTIS_TERRAFORM_VERSION=1.10.0"}, "tofu 1.8.0"},
		"a shim that a file asks for":       {[]string{both[0], "shim=tofu", tofuFile}, "tofu 1.10.0"},
		"a shim on an empty machine":        {[]string{"shim=tofu", "required_version=>= 1.0"}, "tofu 1.11.5"},
		"OpenTofu 1.12 takes any":           {[]string{"bin/tofu=1.12.1", "required_version=~> 1.5.0"}, "tofu 1.12.1"},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t, published...)
			m.set(tt.given...)
			if cli := m.want(tt.want); !strings.Contains(cli.Path, "/store/") && m.server.Requests("") > 0 {
				t.Error("a CLI on PATH cost a request")
			}
		})
	}
}

func TestVersionFilesHoweverTheyAreSaved(t *testing.T) {
	t.Parallel()
	for name, contents := range map[string][]string{
		terraformVersion: {
			"1.5.7", "1.5.7\n", "v1.5.7\r\n", "\ufeff1.5.7 \t\n\n", "# why\n\n  1.5.7 # é\n", `"1.5.7"`, "= 1.5.7",
			"\xff\xfe1\x00.\x005\x00.\x007\x00\r\x00\n\x00",
		},
		toolVersions: {"\ufeffterraform\tv1.5.7\r\n", "# terraform 1.2.0\nterraform-docs 0.20.0\n\n terraform  1.5.7#old\n"},
	} {
		for _, content := range contents {
			m := newMachine(t)
			m.set("bin/terraform=1.2.0", "bin2/terraform=1.5.7", name+"="+content)
			m.want("terraform 1.5.7")
		}
	}
}

func TestMistakenPins(t *testing.T) {
	t.Parallel()
	for setting, want := range map[string]string{
		".terraform-version=\nlatets":                `.terraform-version:2: "latets" is not a version; did you mean "latest"?`,
		".terraform-version=1.5.7.1":                 `"1.5.7.1" is not a version`,
		".terraform-version=../../1.5.7":             `is not a version`,
		".opentofu-version=token-0123456789abcdefgh": `.opentofu-version:1: this is not a version`,
		".tool-versions=golang 1.26\nterraform":      `.tool-versions:2: "" is not a version`,
		"TFWRAP_CLI=tofo":                            `did you mean "tofu"?`,
		"ATLANTIS_TERRAFORM_VERSION=newest":          `ATLANTIS_TERRAFORM_VERSION: "newest" is not a version`,
	} {
		m := newMachine(t)
		m.set(setting)
		m.wantFailure(report.ConfigError, want)
	}
}

func TestNothingIsInstalledWithoutAPin(t *testing.T) {
	t.Parallel()
	for _, setting := range []string{".terraform-version=", ".tool-versions=terraform system"} {
		m := newMachine(t, release(terraform.Terraform, "1.15.5"))
		m.set(setting)
		if _, err := m.resolve(); !errors.Is(err, ErrNotOnPath) || m.server.Requests("") > 0 {
			t.Errorf("%s: got %v after %d requests", setting, err, m.server.Requests(""))
		}
	}
}

func TestAnUnmetRequiredVersionIsLeftToTerraform(t *testing.T) {
	t.Parallel()
	m := newMachine(t, release(terraform.Terraform, "1.15.5"))
	m.set("bin/terraform=1.5.7", "required_version=>= 2.0")
	testenv.Contains(t, m.want("terraform 1.5.7").Note, "no release matches terraform >= 2.0 (from required_version)")
}

func TestAnUnmetPinSaysWhatPathHolds(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.set("bin/terraform=1.5.7", ".terraform-version=1.99.0")
	m.wantFailure(report.CoreVersion, "terraform 1.99.0 (from "+m.top+"/.terraform-version:1) is not published", "bin/terraform is terraform 1.5.7")
}

func TestAProgramThatTellsNoVersionRunsIfNothingIsPinned(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.write("bin/terraform", "#!/bin/sh\necho no version is set >&2\nexit 1\n")
	m.want("terraform 0.0.0")
	m.deny("terraform < 1.5")
	m.wantFailure(report.PolicyDenied, "version unknown")
}

func TestPolicy(t *testing.T) {
	t.Parallel()
	m := newMachine(t, release(terraform.Terraform, "1.5.7"), release(terraform.Terraform, "1.15.5"))
	m.deny("terraform >= 1.6")
	m.set(".terraform-version=1.15.5")
	m.wantFailure(report.PolicyDenied, "policy.clis.deny")
	if m.server.Requests("") > 0 {
		t.Error("a denied version was requested")
	}
	m.set(".terraform-version=latest")
	m.want("terraform 1.5.7")
	m.set("bin/terraform=1.15.5")
	m.wantFailure(report.PolicyDenied, "terraform 1.15.5 is denied")
}

func TestRealBinariesAreKnownAndRemembered(t *testing.T) {
	t.Parallel()
	for _, real := range []testenv.CLI{testenv.Terraform013, testenv.Terraform157, testenv.Tofu} {
		m := newMachine(t)
		m.write("bin2/terraform", "#!/bin/sh\nexit 1\n")
		testenv.Must(t, os.Mkdir(m.top+"/bin", 0o755))
		link := m.top + "/bin/terraform" // some images give OpenTofu this name
		testenv.Must(t, os.Symlink(real.Path(t), link))
		m.want(real.Name + " " + real.Version)
		if known := m.examine(link); known.version == nil || known.version.String() != real.Version {
			t.Errorf("%s would be run again for its version: %+v", real, known)
		}

		testenv.Must(t, os.Remove(link))
		m.set("bin/terraform=1.0.0")
		m.want("terraform 1.0.0")
	}
}
