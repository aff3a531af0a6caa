package binary

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/test/standin/releases"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

// store installs releases as another project would have.
func (m *machine) store(name string, numbers ...string) {
	for _, number := range numbers {
		m.server.Publish(release(name, number))
		_, err := InstallPin(m.t.Context(), m.Request, config.CLIPin{Name: name, Version: number})
		testenv.Must(m.t, err)
	}
}

func TestOpenTofusConstraintsAreOneRuleWhereverTheCLIIs(t *testing.T) {
	t.Parallel()
	const (
		terraformOnly = `main.tf=terraform { required_version = "~> 1.5.0" }`
		language      = "main.tf=language {\n compatible_with { opentofu = \"~> 1.12.0\" }\n}"
	)
	for name, tt := range map[string]struct {
		files           []string
		accepts, denies string
	}{
		"1.12 ignores .tf":          {[]string{terraformOnly}, "1.12.6", "1.11.5"},
		"1.12 enforces .tofu":       {[]string{terraformOnly, `own.tofu=terraform { required_version = "!= 1.12.7" }`}, "1.12.6", "1.12.7"},
		"1.12 enforces .tofu.json":  {[]string{`own.tofu.json={"terraform": {"required_version": "< 1.12.7"}}`}, "1.12.6", "1.12.7"},
		"a .tofu file hides a .tf":  {[]string{terraformOnly, `main.tofu=terraform { required_version = "~> 1.11.0" }`}, "1.11.5", "1.12.6"},
		"compatible_with":           {[]string{language}, "1.12.6", "1.13.0"},
		"compatible_with in JSON":   {[]string{`main.tf.json={"language": {"compatible_with": [{"opentofu": "~> 1.12.0"}]}}`}, "1.12.6", "1.13.0"},
		"a module's constraint":     {[]string{`root.tf=module "m" { source = "./m" }`, "m/" + language}, "1.12.6", "1.13.0"},
		"a language block is 1.12+": {[]string{"main.tf=language {}"}, "1.12.6", "1.11.5"},
	} {
		for _, place := range []string{"PATH", "the store", "the site"} {
			t.Run(name+" in "+place, func(t *testing.T) {
				m := newMachine(t)
				m.set(`.tfwrap.hcl=cli "tofu" { version = ">= 1.11" }`)
				for _, file := range tt.files {
					m.set("envs/prod/" + file)
				}
				switch place {
				case "PATH":
					m.set("bin/tofu="+tt.denies, "bin2/tofu="+tt.accepts)
				case "the store":
					m.store(terraform.Tofu, tt.denies, tt.accepts)
				default:
					m.server.Publish(release(terraform.Tofu, tt.denies))
					m.server.Publish(release(terraform.Tofu, tt.accepts))
				}
				m.want("tofu " + tt.accepts)
			})
		}
	}
}

func TestADownloadPrefersAReleaseThatMeetsAllThatIsWritten(t *testing.T) {
	t.Parallel()
	m := newMachine(t, release(terraform.Tofu, "1.8.3"), release(terraform.Tofu, "1.12.6"))
	m.set("TFWRAP_CLI=tofu", "required_version=~> 1.8.0")
	m.want("tofu 1.8.3")
}

func TestOpenTofusFirstReleasesAreZips(t *testing.T) {
	t.Parallel()
	m := newMachine(t, release(terraform.Tofu, "1.6.2"), releases.Release{Name: terraform.Tofu, Version: "1.6.1", Program: []byte(script("1.6.1")), Flaw: releases.Tampered})
	m.set(".opentofu-version=1.6.2")
	m.want("tofu 1.6.2")
	m.set(".opentofu-version=1.6.1")
	m.wantFailure(report.ChecksumMismatch, "checksum")
}

func TestAnIndexThatNamesOtherChecksumsIsRefused(t *testing.T) {
	t.Parallel()
	m := newMachine(t, release(terraform.Terraform, "1.9.0"))
	archive := "terraform_1.9.0_" + terraform.Platform + ".zip"
	m.server.Put("/terraform/1.9.0/index.json", []byte(`{"name": "terraform", "version": "1.9.0", "shasums": "`+archive+`",
		"shasums_signature": "terraform_1.9.0_SHA256SUMS.sig", "builds": [`+thisBuild(archive)+`]}`))
	m.set(".terraform-version=1.9.0")
	m.wantFailure(report.ChecksumMismatch, "usual checksum file")

	m.server.Put("/terraform/1.9.0/index.json", []byte(`{"version": "1.9.0", "builds": [{"os": "plan9", "arch": "386"}]}`))
	m.wantFailure(report.CoreVersion, "is not published for "+terraform.Platform)
}

func thisBuild(archive string) string {
	return `{"os": "` + runtime.GOOS + `", "arch": "` + runtime.GOARCH + `", "filename": "` + archive + `"}`
}

func TestAStrayShimIsAMissingProgram(t *testing.T) {
	forBothCLIs(t, func(t *testing.T, m *machine, name string) {
		m.set(".tool-versions=", "bin/"+other(name)+"=1.9.0", "shim="+name, "required_version=>= 1.0", "ATLANTIS_TERRAFORM_VERSION=1.9.0")
		if _, err := m.resolve(); !errors.Is(err, ErrNotOnPath) || m.server.Requests("") > 0 {
			t.Errorf("got %v after %d requests", err, m.server.Requests(""))
		}
		m.Env = m.Env.Without(atlantisVersion)
		m.store(name, "1.9.0")
		if _, err := m.resolve(); !errors.Is(err, ErrNotOnPath) {
			t.Errorf("another project's CLI was taken: %v", err)
		}
	})
}

func TestANeighboursInstallMovesNeitherAPlanNorAState(t *testing.T) {
	t.Parallel()
	m := newMachine(t, release(terraform.Terraform, "1.4.0"))
	m.set("required_version=>= 1.0")
	m.store(terraform.Terraform, "1.5.7", "1.15.5")
	m.want("terraform 1.15.5")
	m.set(`envs/prod/terraform.tfstate={"version": 4, "terraform_version": "1.5.7"}`)
	m.want("terraform 1.5.7")

	m.SavedPlan = testenv.WriteFile(t, m.Dir+"/saved", string(releases.Zip(t, map[string][]byte{"tfstate": []byte(`{"terraform_version": "1.4.0"}`)})))
	m.want("terraform 1.4.0")
	m.set("required_version=>= 1.6")
	m.want("terraform 1.15.5")
}

func TestTheStoreServesWithoutANetwork(t *testing.T) {
	forBothCLIs(t, func(t *testing.T, m *machine, name string) {
		m.want(name + " 1.9.0")
		m.Fetch = nil
		m.want(name + " 1.9.0")
		m.set(".tool-versions=" + name + " 1.9.1")
		if _, err := m.resolve(); !errors.Is(err, ErrNotOnPath) {
			t.Errorf("got %v", err)
		}
	})
}

func TestOnlyAnAllowedExactPinIsPending(t *testing.T) {
	forBothCLIs(t, func(t *testing.T, m *machine, name string) {
		m.server.Publish(releases.Release{Name: name, Version: "1.9.0", Flaw: releases.Stalled})
		if cli, pending := Pending(t.Context(), m.Request, 50*time.Millisecond); !pending || cli.String() != name+" 1.9.0" {
			t.Errorf("got %+v, %v", cli, pending)
		}
		m.deny(name + " < 1.10")
		for _, pin := range []string{"1.9.0", "1.9", "1.99.0"} { // denied, not exact, not published
			m.set(".tool-versions=" + name + " " + pin)
			if cli, pending := Pending(t.Context(), m.Request, time.Minute); pending {
				t.Errorf("%s: got %s", pin, cli)
			}
		}
	})
}

func TestAVersionManagerIsAskedEachTimeHoweverLarge(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.write("bin/terraform", "#!/bin/sh\nread v <chosen\necho \"{\\\"terraform_version\\\": \\\"$v\\\"}\"\nexit\n")
	testenv.Must(t, os.Truncate(m.top+"/bin/terraform", 2*smallestCLI))
	for _, number := range []string{"1.5.7", "1.9.8"} {
		m.write("envs/prod/chosen", number+"\n")
		m.want("terraform " + number)
	}
}

func TestAVersionFileThatCannotBeFollowedPinsNothingElse(t *testing.T) {
	t.Parallel()
	m := newMachine(t, release(terraform.Terraform, "1.15.5"))
	m.set(`.terraform-version=latest:^1\.(?=5)`)
	if _, err := m.resolve(); !errors.Is(err, ErrNotOnPath) {
		t.Errorf("a pattern that was not understood gave %v", err)
	}
	testenv.Must(t, os.Symlink("../moved", filepath.Join(m.Dir, terraformVersion)))
	m.wantFailure(report.ConfigError, `a link to "../moved"`)
}
