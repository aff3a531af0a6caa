package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/test/standin/registry"
	"github.com/tfwrap/tfwrap/internal/test/standin/releases"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

// withReleaseSite gives a sandbox an operator's file that takes both CLIs from a loopback site, and
// has these blocks besides.
func withReleaseSite(s *testenv.Sandbox, blocks string) *releases.Server {
	site := releases.Start(s.T)
	s.Setenv("TFWRAP_CONFIG", s.Write(s.Home+".hcl", site.OperatorBlocks()+blocks))
	return site
}

func realRelease(t *testing.T, cli testenv.CLI) releases.Release {
	binary, err := os.ReadFile(cli.Path(t))
	testenv.Must(t, err)
	return releases.Release{Name: cli.Name, Version: cli.Version, Program: binary}
}

// publishTool serves a script that prints its name and the given word for two platforms, and
// returns the block that pins it, without checksums.
func publishTool(t *testing.T, site *releases.Server, word string) (block string) {
	const name = "mytool"
	for _, platform := range []string{testenv.Platform, registry.OtherPlatform} {
		script := fmt.Sprintf("#!/bin/sh\necho '{\"said\": \"%s %s\"}' # %s\n", name, word, platform)
		site.Put("/"+name+"-"+word+"-"+platform+".tar.gz", releases.TarGz(t, map[string][]byte{"bin/" + name: []byte(script)}))
	}
	return fmt.Sprintf("tool %q {\n  version = %q\n  url = \"%s/%[1]s-${version}-${os}_${arch}.tar.gz\"\n}\n", name, word, site.URL)
}

// wantFirstFinding checks the last run's first finding.
func wantFirstFinding(s *testenv.Sandbox, cause report.Cause, parts ...string) {
	s.T.Helper()
	findings := s.Report().Findings
	if len(findings) == 0 || findings[0].Cause != cause {
		s.T.Fatalf("want a finding of cause %s first, got %+v", cause, findings)
	}
	testenv.Contains(s.T, fmt.Sprint(findings[0]), parts...)
}

func TestThePinnedCLIIsInstalledOnceAndRuns(t *testing.T) {
	t.Parallel()
	for cli, pin := range map[testenv.CLI][2]string{
		testenv.Terraform157: {"versions.tf", `terraform { required_version = "~> 1.5.0" }`},
		testenv.Tofu:         {".opentofu-version", "\ufeffv1.11.5\r\n"},
	} {
		t.Run(cli.String(), func(t *testing.T) {
			t.Parallel()
			s := testenv.New(t, testenv.Terraform)
			site := withReleaseSite(s, "")
			site.Publish(realRelease(t, cli))
			s.Write(pin[0], pin[1])
			s.Write("main.tf", `resource "terraform_data" "x" {}`)

			screen := testenv.StartOnTerminal(t, s.Command(testenv.Tfwrap(t), "apply", "-auto-approve"), 80).Wait().Want(0).Stdout
			testenv.Contains(t, screen, "tfwrap: "+cli.Name+"_"+cli.Version, "% of ")
			testenv.Contains(t, s.Read("terraform.tfstate"), `"terraform_version"`, `"`+cli.Version+`"`)

			requests := site.Requests("")
			if again := s.Tfwrap("plan", "-detailed-exitcode").Want(0); again.Stderr != "" || site.Requests("") != requests {
				t.Errorf("the second run made %d requests and said %q", site.Requests("")-requests, again.Stderr)
			}
			if got := s.Report().CLI; got.Name != cli.Name || got.Version != cli.Version {
				t.Errorf("the report names %+v", got)
			}
		})
	}
}

func TestATamperedCLIStopsTheRun(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform)
	withReleaseSite(s, "").Publish(releases.Release{Name: "terraform", Version: "1.9.8", Program: []byte("#!/bin/sh\n"), Flaw: releases.Tampered})
	s.Write(".tfwrap.hcl", `cli "terraform" { version = "1.9.8" }`)
	s.Write("main.tf", `resource "terraform_data" "x" {}`)
	if result := s.Tfwrap("apply", "-auto-approve").Want(1); result.Stdout != "" || testenv.Exists(s.Path("terraform.tfstate")) {
		t.Errorf("another CLI ran:\n%s", result.Stdout)
	}
	wantFirstFinding(s, report.ChecksumMismatch, "terraform 1.9.8", ".tfwrap.hcl:1")
}

func TestAtlantisChoosesAmongTheCLIsOnPath(t *testing.T) {
	t.Parallel()
	s := inRunStep(t)
	site := withReleaseSite(s, "")
	testenv.Must(t, os.Symlink(testenv.Terraform157.Path(t), filepath.Join(s.Bin, "terraform1.5.7")))
	s.Setenv("ATLANTIS_TERRAFORM_VERSION", "1.5.7")
	s.Write("../.terraform-version", "1.15.5")
	testenv.Contains(t, s.Tfwrap("version").Want(0).Stdout, "Terraform v1.5.7")
	s.Write("../.tfwrap.hcl", `cli "terraform" { version = "1.15" }`)
	testenv.Contains(t, s.Tfwrap("version").Want(0).Stdout, "Terraform v1.15.5")
	if site.Requests("") > 0 {
		t.Error("a CLI on PATH cost a request")
	}
}

func TestALockedToolComesFirstOnPath(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform, testenv.External)
	site := withReleaseSite(s, "")
	s.Write(filepath.Join(s.Bin, "mytool"), "#!/bin/sh\necho '{\"said\": \"the machine\"}'\n")
	s.Write(".tfwrap.hcl", publishTool(t, site, "one"))
	s.Write("main.tf", `
data "external" "x" { program = ["mytool"] }
output "said" { value = data.external.x.result.said }`)

	s.Tfwrap("plan").Want(1)
	wantFirstFinding(s, report.ConfigError, "no sha256 checksum", "tfwrap lock")
	testenv.Contains(t, s.Tfwrap("lock", "--platform", runtime.GOOS+"/"+runtime.GOARCH+","+registry.OtherPlatform).Want(0).Stderr, "updated .tfwrap.lock.hcl")

	s.Write(".tfwrap.hcl", publishTool(t, site, "two"))
	s.Tfwrap("lock").Want(0)
	testenv.Contains(t, s.Read(".tfwrap.lock.hcl"), `"two"`, registry.OtherPlatform)
	testenv.Contains(t, s.Tfwrap("plan", "-no-color").Want(0).Stdout, `said = "mytool two"`)
	testenv.Contains(t, s.Tfwrap("exec", "--", "mytool").Want(0).Stdout, "mytool two")
	testenv.Contains(t, s.Tfwrap("lock", "--platform", "linux_amd46").Want(1).Stderr, `did you mean "linux_amd64"?`)
}

func TestPathsInTheEnvironmentSurviveAChangeOfDirectory(t *testing.T) {
	t.Parallel()
	// The provider runs the program in yet another directory, as tools do.
	const config = `
data "external" "x" {
  working_dir = "/"
  program     = ["reader"]
}
output "read" { value = data.external.x.result.read }`
	const reader = `#!/bin/sh
echo "{\"read\": \"$(cat "$AWS_CONFIG_FILE" "${KUBECONFIG%:*}" "${KUBECONFIG#*:}" "$MY_FILE")$(echo $GOOGLE_CREDENTIALS)\"}"`
	arrange := func(s *testenv.Sandbox, stack, outer string) {
		s.Write(stack+"/main.tf", config)
		s.Write(stack+"/aws", "nearest ")
		for name, content := range map[string]string{
			"aws": "outer ", "kubeconfig": "outer ", "my file": "listed ", "scripts/reader": reader,
			".tfwrap.hcl": `paths { variables = ["MY_FILE"] }`,
		} {
			s.Write(outer+"/"+name, content)
		}
		s.Write("~/kube", "home ")
		for name, value := range map[string]string{
			"AWS_CONFIG_FILE": "aws", "KUBECONFIG": "kubeconfig:~/kube", "MY_FILE": "./my file",
			"GOOGLE_CREDENTIALS": "{inline}", "PATH": s.Bin + ":scripts",
		} {
			s.Setenv(name, value)
		}
	}
	const want = `read = "nearest outer home listed {inline}"`

	t.Run("with -chdir", func(t *testing.T) {
		t.Parallel()
		s := testenv.New(t, testenv.Tofu, testenv.External)
		arrange(s, "my stäck", ".")
		testenv.Contains(t, s.Tfwrap("-chdir=my stäck", "plan", "-no-color").Want(0).Stdout, want)
		s.Bare("-chdir=my stäck", "plan").Want(1)
	})
	t.Run("under Atlantis", func(t *testing.T) {
		t.Parallel()
		s := inRunStep(t, testenv.External)
		arrange(s, ".", "..")
		testenv.Contains(t, runStep(s, 0, "plan", "-no-color"), want)
	})
}

func TestAModuleThatInitFetchesHasItsSayOnTheFirstRun(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform)
	testenv.Must(t, os.Symlink(testenv.Terraform157.Path(t), filepath.Join(s.Bin, "terraform1.5.7")))
	module := s.Write("../module.zip", string(releases.Zip(t, map[string][]byte{"main.tf": []byte(`terraform { required_version = "~> 1.5.0" }`)})))
	s.Write("main.tf", fmt.Sprintf("module \"m\" { source = %q }\noutput \"x\" { value = 1 }", "file://"+module))
	s.Tfwrap("apply", "-auto-approve").Want(0)
	wantWrittenBy(s, "terraform.tfstate", testenv.Terraform157)
}

func TestASavedPlanIsAppliedByTheVersionThatMadeIt(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform157)
	s.Write("main.tf", "terraform { required_version = \">= 1.0\" }\noutput \"x\" { value = 1 }")
	s.Bare("plan", "-out=saved").Want(0)

	// The next job has no CLI, and there is a newer release.
	testenv.Must(t, os.Remove(filepath.Join(s.Bin, "terraform")))
	site := withReleaseSite(s, "")
	site.Publish(realRelease(t, testenv.Terraform157))
	site.Publish(releases.Release{Name: "terraform", Version: "1.15.5"})
	s.Tfwrap("apply", "saved").Want(0)

	s.Link(testenv.Terraform.Path(t))
	s.Write(".terraform-version", "1.5.7")
	s.Setenv("TFWRAP_OFF", "1")
	testenv.Contains(t, s.Tfwrap("version").Want(0).Stdout, "Terraform v1.5.7")
}
