package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfwrap/tfwrap/internal/test/standin/registry"
	"github.com/tfwrap/tfwrap/internal/test/standin/releases"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

// lockedTo returns a lock file that has the zip of one platform alone.
func lockedTo(release registry.Release, platform string) string {
	return fmt.Sprintf("provider \"registry.terraform.io/hashicorp/%s\" {\n  version = %q\n  hashes = [%q]\n}\n",
		release.Type, release.Version, release.Packages[platform].ZH)
}

func TestALockedAndInstalledRepositoryNeedsNoServer(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform)
	null, tiny := registry.Real(t, testenv.Null), registry.Tiny(t, "tiny", "1.0.0")
	providers, site := registry.Start(t, registry.Options{}, null, tiny), withReleaseSite(s, "")
	providers.Serve(s)
	site.Publish(realRelease(t, testenv.Terraform139))
	s.Write(".git/HEAD", "")
	s.Write(".tfwrap.hcl", publishTool(t, site, "one"))
	s.Write("old/.terraform-version", "1.3.9")
	s.Write("old/.terraform.lock.hcl", lockedTo(null, registry.OtherPlatform))
	s.Write("old/main.tf", "resource \"null_resource\" \"x\" {\n  provisioner \"local-exec\" { command = \"mytool\" }\n}")
	s.Write("terragrunt/.terraform.lock.hcl", lockedTo(tiny, testenv.Platform))
	s.Write("new/main.tf", "terraform {\n  backend \"local\" {}\n}\nresource \"null_resource\" \"x\" {}")

	said := s.Tfwrap("lock", "-platform="+testenv.Platform, "-platform="+registry.OtherPlatform).Want(0).Stderr
	testenv.Contains(t, said, "updated .tfwrap.lock.hcl", "updated old/.terraform.lock.hcl", "new: no .terraform.lock.hcl pins its providers")
	locked := s.Read("old/.terraform.lock.hcl")
	testenv.Contains(t, locked, null.Packages[testenv.Platform].H1, null.Packages[registry.OtherPlatform].H1)
	testenv.Contains(t, s.Tfwrap("lock", "old").Want(0).Stderr, "no checksum was missing")

	s.Setenv("TFWRAP_HOME", s.Home+"-image")
	testenv.Contains(t, s.Tfwrap("install").Want(0).Stderr,
		"tfwrap: old: terraform 1.3.9, mytool one, null 3.3.0\n", "tfwrap: terragrunt: terraform 1.15.5, mytool one, tiny 1.0.0\n")
	if testenv.Exists(s.Path("old/.terraform")) || s.Read("old/.terraform.lock.hcl") != locked {
		t.Error("install changed the project")
	}

	before := providers.Requests("") + site.Requests("")
	testenv.Contains(t, s.Tfwrap("-chdir=old", "apply", "-auto-approve").Want(0).Stdout, "mytool one")
	s.Tfwrap("install").Want(0)
	if after := providers.Requests("") + site.Requests(""); after != before {
		t.Errorf("%d requests after install", after-before)
	}
}

func TestInstallGoesOnAfterAFailureAndNeedsNoCLIForTools(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform)
	site := withReleaseSite(s, "")
	testenv.Must(t, os.Remove(filepath.Join(s.Bin, "terraform")))
	testenv.Contains(t, s.Tfwrap("install").Want(0).Stderr, "no project here has anything to install")

	s.Write("a/.tfwrap.hcl", `tool "jq" { vresion = "1.8.2" }`)
	s.Write("a/deeper/.terraform-version", "1.5.7")
	s.Write("b/.tfwrap.hcl", publishTool(t, site, "one"))
	s.Tfwrap("-chdir=b", "lock").Want(0)
	said := s.Tfwrap("install").Want(1).Stderr
	testenv.Contains(t, said, "a: failed", "a/deeper: failed", "b: mytool one")
	if strings.Count(said, `"vresion"`) != 1 {
		t.Errorf("one mistake should be explained once:\n%s", said)
	}
}

func TestInstallFetchesTheOperatorsPins(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform)
	registry.Start(t, registry.Options{}, registry.Tiny(t, "tiny", "1.0.0")).Serve(s)
	site := releases.Start(t, releases.Release{Name: "tofu", Version: "1.9.0", Program: []byte("#!/bin/sh\necho '{\"terraform_version\": \"1.9.0\"}'\n")})
	s.Setenv("TFWRAP_CONFIG", s.Write("../operator.hcl", site.OperatorBlocks()+fmt.Sprintf(`
pins {
  cli "tofu" { version = "1.9.0" }
  cli "tofu" { version = "1.9.99" }
  provider "hashicorp/tiny" { version = "1.0.0" }
  tool "mytool" {
    version = "2.1.0"
    url     = "%s/mytool"
    sha256  = { %s = %q }
  }
}`, site.URL, testenv.Platform, site.Put("/mytool", []byte("#!/bin/sh\n")))))
	testenv.Contains(t, s.Tfwrap("install").Want(1).Stderr, "1.9.99", "core-version")
	testenv.Contains(t, s.Tfwrap("cache", "ls").Want(0).Stdout, "tofu", "1.9.0", "mytool", "registry.opentofu.org/hashicorp/tiny")
}
