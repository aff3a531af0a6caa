package providerhost_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfwrap/tfwrap/internal/execute/event"
	"github.com/tfwrap/tfwrap/internal/execute/providerhost"
	"github.com/tfwrap/tfwrap/internal/terraform/datadir"
	"github.com/tfwrap/tfwrap/internal/test/faulty"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

func TestEachAliasHasAProcessAndNoneIsLeft(t *testing.T) {
	const aliases = 12
	var config strings.Builder
	for i := range aliases {
		fmt.Fprintf(&config, `
provider "faulty" {
  alias   = "a%[1]d"
  account = "account-%[1]d"
}
data "faulty_echo" "a%[1]d" {
  provider = faulty.a%[1]d
  name     = "x"
}
output "a%[1]d" { value = "a%[1]d is ${data.faulty_echo.a%[1]d.account}" }
`, i)
	}
	p := newProject(t, config.String())
	r := p.plan()
	for i := range aliases {
		testenv.Contains(t, r.Want(0).Stdout, fmt.Sprintf(`"a%[1]d is account-%[1]d"`, i))
	}
	if readers := slices.Compact(slices.Sorted(slices.Values(p.provider.PIDs("Read x")))); len(readers) != aliases {
		t.Errorf("%d aliases were read by the processes %v", aliases, readers)
	}
	starts := eventsOf[event.Started](r)
	if bare := 1 + 2*aliases; len(starts) >= bare || len(eventsOf[event.Exited](r)) != len(starts) {
		t.Errorf("%d processes started and %d ended; Terraform would start %d", len(starts), len(eventsOf[event.Exited](r)), bare)
	}
	for _, start := range starts {
		if alive(start.PID) {
			t.Errorf("process %d outlived the run", start.PID)
		}
	}
	r.wantCrashes(0)
}

func TestBothProtocolsAreKnownBeforeTerraformStarts(t *testing.T) {
	p := newProjectOn(t, testenv.Terraform139, faulty.Require+oneRead+`resource "null_resource" "x" {}`, testenv.Null)
	for _, memory := range []string{"first run", "remembered"} {
		r := p.plan()
		testenv.Contains(t, r.Want(0).Stdout, "null_resource.x will be created", `x = "acme"`)
		if got := r.reattachments(); got[faulty.Source].ProtocolVersion != 6 || got["registry.terraform.io/hashicorp/null"].ProtocolVersion != 5 {
			t.Errorf("%s: %+v", memory, got)
		}
	}
}

func TestAProviderThatNeedsItIsAskedForItsSchemaFirst(t *testing.T) {
	p := newRememberedProject(t, oneRead)
	p.Setenv("FAULTY_NEEDS_SCHEMA", "1")
	p.plan().Want(0)
	p.provider.Reset()
	p.provider.Once("Read x", faulty.Kill)
	r := p.plan()
	r.Want(0)
	r.wantCrashes(1)
	p.wantCount(faulty.Schema, 2)
}

func TestAProviderHasTerraformsDirectoryAndEnvironment(t *testing.T) {
	p := newProjectOn(t, testenv.Terraform, "", testenv.External)
	p.Write("stack/main.tf", `
data "external" "where" {
  program = ["sh", "-c", "pwd -P > seen; env -0 >> seen; echo {}"]
}`)
	p.policy.Repeatable = nil // as by default, when no process is marked
	p.Setenv("PWD", p.Dir)
	p.Setenv("TF_LOG_PATH", "unused.log")
	seen := func() []string {
		entries := strings.FieldsFunc(p.Read("stack/seen"), func(r rune) bool { return r == 0 })
		// Only go-plugin's settings for one process may differ, and the level of the SDK's log.
		return slices.DeleteFunc(entries, func(entry string) bool { return strings.HasPrefix(entry, "PLUGIN_") || entry == "TF_LOG_SDK=ERROR" })
	}
	p.Bare("-chdir=stack", "init").Want(0)
	p.Bare("-chdir=stack", "plan").Want(0)
	bare := seen()
	p.hosted("-chdir=stack", "plan").Want(0)
	hosted := seen()
	testenv.Contains(t, strings.Join(hosted, "\n"), p.Path("stack")+"\n")
	testenv.Lacks(t, strings.Join(hosted, "\n"), "TF_REATTACH_PROVIDERS")
	if slices.Sort(hosted); !slices.Equal(hosted, slices.Sorted(slices.Values(bare))) {
		t.Errorf("hosted: %q\nbare: %q", hosted, bare)
	}
}

func TestTheSocketsArePrivateAndFitUnderALongTemporaryDirectory(t *testing.T) {
	p := newProject(t, oneRead)
	o := p.options("plan")
	o.RunDir = filepath.Join(o.RunDir, strings.Repeat("d", 68-len(o.RunDir)-1)) // as long as on macOS
	testenv.Must(t, os.Mkdir(o.RunDir, 0o755))
	r, err := p.startWith(o)
	testenv.Must(t, err)
	info, err := os.Stat(filepath.Dir(r.reattachments()[faulty.Source].Addr.String))
	if err != nil || info.Mode().Perm() != 0o700 {
		t.Errorf("the sockets' directory is %v, %v", info, err)
	}
	r.during(func() {}).Want(0)
	for _, dir := range []string{o.RunDir, p.Env.Get("TMPDIR")} {
		if left, _ := os.ReadDir(dir); len(left) > 0 {
			t.Errorf("%v is left in %s", left, dir)
		}
	}
}

const withSecrets = `
variable "pin" { default = "pin-31415926" }
provider "faulty" {
  account  = "acme"
  password = "password-27182818"
  auth     = { pin = var.pin }
  exec {
    command = "${lower("AWS")}"
    env     = { AWS_REGION = "eu-west-1", API_TOKEN = "token-16180339" }
  }
}
data "faulty_echo" "x" { name = "x" }
`

func TestTheEvaluatedConfigurationAndItsSecretsAreKnown(t *testing.T) {
	r := newProject(t, withSecrets).plan()
	r.Want(0)
	if got, want := r.Secrets(), []string{"password-27182818", "pin-31415926", "token-16180339"}; !slices.Equal(got, want) {
		t.Errorf("Secrets = %q, want %q", got, want)
	}
	configured := r.Configured()
	if len(configured) != 1 || configured[0].Source != faulty.Source {
		t.Fatalf("Configured = %#v", configured)
	}
	if command := configured[0].Value.GetAttr("exec").Index(cty.Zero).GetAttr("command"); command.AsString() != "aws" {
		t.Errorf("the command is %#v", command)
	}
}

func TestProbe(t *testing.T) {
	p := newProject(t, oneRead)
	packages, err := datadir.Installed(p.Dir, p.Path(".terraform"))
	testenv.Must(t, err)
	probe := func(ctx context.Context, pkg datadir.Package) error {
		return providerhost.Probe(ctx, pkg, p.Env, p.Dir, testenv.ShortTempDir(t))
	}
	testenv.Must(t, probe(t.Context(), packages[0]))
	if alive(p.provider.Await(faulty.Start)) {
		t.Error("the provider was left running")
	}

	for content, want := range map[string]string{
		"#!/bin/sh\necho 'error while loading shared libraries: walnut.so' >&2; exit 127": "it ended before the handshake (exit status 127): a shared library that it needs is missing",
		"#!/bin/sh\necho 'cannot log in with walnut' >&2; exit 1":                         "it ended before the handshake (exit status 1)",
		"#!/bin/sh\necho '1|4|unix|/nowhere|grpc'; exec sleep 600":                        "ncompatible API version",
		"#!/no/such/loader\n": "no such file or directory",
	} {
		pkg := packages[0]
		pkg.Binary = testenv.WriteFile(t, filepath.Join(t.TempDir(), "provider"), content)
		failure := fmt.Sprint(probe(t.Context(), pkg))
		testenv.Contains(t, failure, faulty.Source+" 1.0.0 did not start", want)
		testenv.Lacks(t, failure, "walnut") // a provider's stderr is never quoted
	}

	p.provider.Reset()
	p.provider.Always(faulty.Start, faulty.Hang)
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- probe(ctx, packages[0]) }()
	p.provider.Await(faulty.Start)
	cancel()
	testenv.Contains(t, fmt.Sprint(<-ended), "context canceled")
}
