package providerhost_test

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/go-version"

	"github.com/tfwrap/tfwrap/internal/execute/providerhost"
	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
	"github.com/tfwrap/tfwrap/internal/test/faulty"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

const packageDir = ".terraform/providers/" + faulty.Source + "/" + faulty.Version + "/" + testenv.Platform

func (p *project) wantDirect(o providerhost.Options, reason string) {
	p.T.Helper()
	p.provider.Reset()
	h, err := providerhost.Start(context.Background(), o)
	if err == nil {
		h.Close(false)
		p.T.Fatalf("the run was hosted, want it direct because %s", reason)
	}
	testenv.Contains(p.T, err.Error(), reason)
	p.wantCount(faulty.Start, 0)
}

func (p *project) edit(name, pattern, replacement string) {
	p.T.Helper()
	p.Write(name, regexp.MustCompile(pattern).ReplaceAllString(p.Read(name), replacement))
}

// ownPackage replaces the link to the shared mirror with a copy, and returns the binary in it.
func (p *project) ownPackage() string {
	p.T.Helper()
	binary := filepath.Join(p.Path(packageDir), "terraform-provider-faulty_v"+faulty.Version)
	content := testenv.ReadFile(p.T, binary)
	testenv.Must(p.T, os.Remove(p.Path(packageDir)))
	testenv.WriteFile(p.T, binary, "#!")
	testenv.WriteFile(p.T, binary, content)
	return binary
}

func TestOnlyCommandsThatChangeNothingAreHosted(t *testing.T) {
	p := newProject(t, oneRead)
	for _, command := range []string{"apply", "apply tfplan", "destroy"} {
		p.wantDirect(p.options(strings.Fields(command)...), "an apply is never hosted")
	}
	for _, command := range []string{"init", "refresh", "import a b", "test", "console", "providers lock", "plan -help"} {
		p.wantDirect(p.options(strings.Fields(command)...), "only plan, validate, show and providers schema")
	}
	for _, command := range []string{"plan", "plan -destroy", "validate", "show", "providers schema -json"} {
		p.hosted(strings.Fields(command)...).Want(0)
	}
}

func TestTheEnvironmentCanRuleHostingOut(t *testing.T) {
	p := newProject(t, oneRead)
	overrides := p.Write("dev.tfrc", `provider_installation {
  dev_overrides { "hashicorp/null" = "/dev/null" }
}`)
	for _, tc := range []struct{ name, value, reason string }{
		{"TFWRAP_HOST", "off", "TFWRAP_HOST is off"},
		{"TFWRAP_HOST", "of", `"of", which is neither auto nor off`},
		{"TF_REATTACH_PROVIDERS", "{}", "TF_REATTACH_PROVIDERS is set already"},
		{"TF_LOG", "debug", "TF_LOG is set"},
		{"TF_LOG_PROVIDER", "TRACE", "TF_LOG_PROVIDER is set"},
		{"TF_CLI_CONFIG_FILE", overrides, "dev_overrides for registry.terraform.io/hashicorp/null"},
		{"TF_CLI_CONFIG_FILE", p.Write("bad.tfrc", "provider_installation {"), "bad.tfrc"},
	} {
		o := p.options("plan")
		o.Env = o.Env.With(tc.name, tc.value)
		p.wantDirect(o, tc.reason)
	}
	o := p.options("plan")
	o.CLI.Version = version.Must(version.NewVersion("1.2.9"))
	p.wantDirect(o, "terraform 1.2.9 is older than 1.3")

	p.Setenv("TF_LOG", "OFF")
	p.Setenv("TFWRAP_HOST", "auto")
	p.plan().Want(0)
}

func TestTheConfigurationCanRuleHostingOut(t *testing.T) {
	p := newProject(t, oneRead)
	for config, reason := range map[string]string{
		"terraform {\n  cloud {}\n}":              "the cloud backend may use remote operations",
		"terraform {\n  backend \"remote\" {}\n}": "the remote backend may use remote operations",
		`module "m" { source = "./missing" }`:     "not all of the configuration could be read",
		`resource "null_resource" "x" {}`:         "registry.terraform.io/hashicorp/null is not in the lock file",
	} {
		p.Write("more.tf", config)
		p.wantDirect(p.options("plan"), reason)
	}
	p.Write("more.tf", "")
	p.Write(".terraform/terraform.tfstate", `{"version": 3, "state_store": {"type": "faulty_store"}}`)
	p.wantDirect(p.options("plan"), "a provider stores the state")
}

// Terraform makes none of these checks for a hosted provider.
func TestWhateverFailsALockFileCheckIsLeftToTerraform(t *testing.T) {
	for name, tc := range map[string]struct {
		spoil  func(*project)
		reason string
	}{
		"wrong hash": {func(p *project) { p.edit(lockfile.Name, `h1:.{4}`, "h1:AAAA") }, "matches no checksum"},
		"only zh": {
			func(p *project) { p.edit(lockfile.Name, `h1:[^"]*`, "zh:"+strings.Repeat("0", 64)) }, "matches no checksum",
		},
		"empty lock file": {func(p *project) { p.Write(lockfile.Name, "") }, "is not in the lock file"},
		"no lock file":    {func(p *project) { _ = os.Remove(p.Path(lockfile.Name)) }, "is not in the lock file"},
		"bad lock file":   {func(p *project) { p.Write(lockfile.Name, "provider {") }, "the lock file cannot be read"},
		"not installed":   {func(p *project) { _ = os.Remove(p.Path(packageDir)) }, "is not installed"},
		"constraint": {
			func(p *project) { p.edit("main.tf", `faulty" }`, `faulty", version = ">= 2" }`) }, `does not meet ">= 2"`,
		},
		"a module's constraint": {func(p *project) {
			p.Write("m/main.tf", strings.Replace(faulty.Require, `faulty" }`, `faulty", version = "~> 0.9" }`, 1))
			p.Write("call.tf", `module "m" { source = "./m" }`)
			p.Bare("get").Want(0)
		}, `does not meet "~> 0.9"`},
		"a file added to the package": {func(p *project) {
			p.ownPackage()
			p.plan().Want(0)
			p.Write(packageDir+"/extra", "")
		}, "matches no checksum"},
		"a byte changed, with the size and time as they were": {func(p *project) {
			binary := p.ownPackage()
			p.plan().Want(0)
			before, err := os.Stat(binary)
			testenv.Must(p.T, err)
			p.Write(binary, strings.Replace(p.Read(binary), "told to fail", "told to FAIL", 1))
			testenv.Must(p.T, os.Chtimes(binary, before.ModTime(), before.ModTime()))
		}, "matches no checksum"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, oneRead)
			tc.spoil(p)
			p.wantDirect(p.options("plan"), tc.reason)
			p.Bare("plan").Want(1)
		})
	}
}

func TestAnUnlockedProviderThatIsOnlyInStateIsRefusedAsEver(t *testing.T) {
	p := newProjectOn(t, testenv.Terraform, faulty.Require+oneRead+`resource "null_resource" "gone" {}`, testenv.Null)
	p.Bare("apply", "-auto-approve").Want(0)
	p.Write("main.tf", faulty.Require+oneRead)
	p.wantDirect(p.options("plan"), "hashicorp/null is in the lock file but not in the configuration")

	p.edit(lockfile.Name, `(?s)provider "registry.terraform.io/hashicorp/null".*?\n}\n`, "")
	if hosted, bare := p.plan().Want(1), p.Bare("plan", "-no-color").Want(1); hosted.Stderr != bare.Stderr {
		t.Errorf("hosted:\n%s\nbare:\n%s", hosted.Stderr, bare.Stderr)
	}
}

func TestALockEntryWithoutChecksumsIsNotHosted(t *testing.T) {
	p := newProject(t, oneRead)
	p.edit(lockfile.Name, `(?s)hashes = \[.*?\]`, "")
	p.wantDirect(p.options("plan"), "no checksum for "+faulty.Source)
}

// The locked version is 1.0.0. Wherever the run is hosted, Terraform must have accepted it too.
func TestNoConstraintIsReadMoreLooselyThanByTerraform(t *testing.T) {
	p := newProject(t, oneRead)
	for constraint, wantHosted := range map[string]bool{
		"1.0.0": true, "= 1": true, "~> 1": true, "~>1.0": true, ">= 0.9, != 1.1.0, < 2": true,
		"~> 0": false, "~> 0.9": false, "!= 1.0": false, "> 1": false, "1.0.0-beta": false,
		"v1.0.0": false, ">= v0.1": false, "1.0.0.0": false, "1.0.0+build": false, "1.x": false,
		"< 99999999999999999999999": false,
	} {
		p.Write("main.tf", strings.Replace(faulty.Require, `faulty" }`, `faulty", version = "`+constraint+`" }`, 1))
		r, err := p.tryStart("plan")
		if (err == nil) != wantHosted {
			t.Errorf("%q: Start returned %v", constraint, err)
		}
		if err == nil {
			r.Close(false)
			p.Bare("plan").Want(0)
		}
	}
}

func TestAPackageThatChangedIsNotStartedAgain(t *testing.T) {
	p := newProject(t, oneRead)
	p.ownPackage()
	p.provider.Always(faulty.Configure, faulty.Hang)
	p.provider.Once("Read x", faulty.Kill)
	r := p.start("plan").during(func() {
		p.provider.Await(faulty.Configure)
		p.Write(packageDir+"/extra", "")
		p.provider.Heal(faulty.Configure)
	})
	r.Want(1)
	testenv.Contains(t, r.gaveUp().Reason, "matches no checksum")
	p.wantCount(faulty.Start, 1)
}
