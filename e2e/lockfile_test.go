package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tfwrap/tfwrap/internal/terraform/datadir"
	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
	"github.com/tfwrap/tfwrap/internal/test/standin/registry"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

// lockTwins are two copies of a project: the bare CLI initialises one, and tfwrap the other.
type lockTwins struct {
	t             *testing.T
	bare, wrapped *testenv.Sandbox
}

func newLockTwins(t *testing.T, cli testenv.CLI, setUp func(*testenv.Sandbox)) lockTwins {
	twins := lockTwins{t, testenv.New(t, cli), testenv.New(t, cli)}
	twins.both(setUp)
	return twins
}

func (w lockTwins) both(do func(*testenv.Sandbox)) {
	do(w.bare)
	do(w.wrapped)
}

func (w lockTwins) write(name, content string) {
	w.both(func(s *testenv.Sandbox) { s.Write(name, content) })
}

func (w lockTwins) remove(names ...string) {
	for _, name := range names {
		w.both(func(s *testenv.Sandbox) { testenv.Must(w.t, os.RemoveAll(s.Path(name))) })
	}
}

// checkOut makes both a fresh checkout with this entry for alpha 1.0.0 as its lock file.
func (w lockTwins) checkOut(hashes ...string) {
	w.remove(".terraform")
	locks := lockfile.File{Providers: []lockfile.Provider{{Source: defaultSource(w.bare.CLI, "alpha"), Version: "1.0.0", Hashes: hashes}}}
	w.write(lockfile.Name, string(locks.Format(w.bare.CLI.Name)))
}

// same runs both inits, and demands this exit code of both, the same lock file, byte for byte, and
// after a success the same output, but for its progress lines.
func (w lockTwins) same(step string, code int, args ...string) testenv.Result {
	w.t.Helper()
	return w.sameIn("-no-color", step, code, args...)
}

// sameIn is same with a flag that chooses the format.
func (w lockTwins) sameIn(format, step string, code int, args ...string) testenv.Result {
	w.t.Helper()
	w.t.Log(step)
	args = append([]string{"init", format}, args...)
	bare, result := w.bare.Bare(args...).Want(code), w.wrapped.Tfwrap(args...).Want(code)
	if code == 0 {
		got, want := remarks(w.wrapped, result), remarks(w.bare, bare)
		if !slices.Equal(got, want) {
			w.t.Fatalf("%s: init said\n%s\nand the bare one\n%s", step, strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	}
	want, _ := os.ReadFile(w.bare.Path(lockfile.Name))
	if got, _ := os.ReadFile(w.wrapped.Path(lockfile.Name)); string(got) != string(want) {
		w.t.Fatalf("%s: the lock file is\n%s\nand the bare CLI's is\n%s", step, got, want)
	}
	return result
}

// supplied is same for an init that succeeds, in which the CLI downloads and unpacks nothing.
func (w lockTwins) supplied(step string, args ...string) {
	w.t.Helper()
	said := w.same(step, 0, args...).Stdout
	if !strings.Contains(said, "Incomplete lock file") { // for that warning the CLI needs a part in it
		testenv.Lacks(w.t, said, "- Finding", "- Installing", "- Reusing", "- Using")
	}
	if got, want := installedPackages(w.wrapped), installedPackages(w.bare); !slices.Equal(got, want) {
		w.t.Fatalf("%s: installed %q, and the bare CLI %q", step, got, want)
	}
}

// installedPackages returns the programs that the project has of the providers in its lock file.
func installedPackages(s *testenv.Sandbox) (programs []string) {
	packages, err := datadir.Installed(s.Dir, s.Path(".terraform"))
	testenv.Must(s.T, err)
	for _, pkg := range packages {
		programs = append(programs, strings.TrimPrefix(pkg.Binary, s.Dir))
	}
	return programs
}

func defaultSource(cli testenv.CLI, providerType string) string {
	if cli.Name == testenv.Tofu.Name {
		return "registry.opentofu.org/hashicorp/" + providerType
	}
	return "registry.terraform.io/hashicorp/" + providerType
}

// requiring returns a module that requires providers, each given as a name or as name=constraint.
func requiring(names ...string) string {
	text := "terraform {\n  required_providers {\n"
	for _, provider := range names {
		if name, constraint, ok := strings.Cut(provider, "="); ok {
			text += fmt.Sprintf("    %s = { version = %q }\n", name, constraint)
		} else {
			text += fmt.Sprintf("    %s = { source = \"hashicorp/%s\" }\n", name, name)
		}
	}
	return text + "  }\n}\n"
}

func tinyReleases(t *testing.T) []registry.Release {
	return []registry.Release{
		registry.Tiny(t, "alpha", "1.0.0"), registry.Tiny(t, "alpha", "1.10.0"), registry.Tiny(t, "alpha", "1.9.0"),
		registry.Tiny(t, "alpha", "2.0.0-rc1"), registry.Tiny(t, "beta", "0.3.0"), registry.Tiny(t, "gamma", "5.0.0"),
	}
}

// writeMirror lays releases out as a filesystem mirror in a directory of the project.
func writeMirror(s *testenv.Sandbox, dir string, packed bool, releases ...registry.Release) string {
	for _, r := range releases {
		base := filepath.Join(dir, defaultSource(s.CLI, r.Type))
		if packed {
			s.Write(filepath.Join(base, r.File(testenv.Platform+".zip")), string(r.Packages[testenv.Platform].Zip))
			continue
		}
		for name, content := range r.Packages[testenv.Platform].Files {
			s.Write(filepath.Join(base, r.Version, testenv.Platform, name), content)
		}
	}
	return s.Path(dir)
}

func forEachCLI(t *testing.T, clis []testenv.CLI, test func(*testing.T, testenv.CLI)) {
	t.Parallel()
	for _, cli := range clis {
		t.Run(cli.String(), func(t *testing.T) {
			t.Parallel()
			test(t, cli)
		})
	}
}

func TestLockFileIsAsABareInitLeavesItFromEverySource(t *testing.T) {
	releases := tinyReleases(t)
	own, mac := releases[0].Packages[testenv.Platform], releases[0].Packages[registry.OtherPlatform]
	sources := map[string]func(*testing.T) func(*testenv.Sandbox){
		"registry": func(t *testing.T) func(*testenv.Sandbox) {
			server := registry.Start(t, registry.Options{}, releases...)
			return func(s *testenv.Sandbox) { server.Serve(s) }
		},
		"network mirror": func(t *testing.T) func(*testenv.Sandbox) {
			both := func(p registry.Package) []string { return []string{p.H1, p.ZH} }
			return registry.Start(t, registry.Options{MirrorHashes: both}, releases...).Mirror
		},
		"packed mirror": func(*testing.T) func(*testenv.Sandbox) {
			return func(s *testenv.Sandbox) { s.UseMirrors(writeMirror(s, "../mirror", true, releases...)) }
		},
		"unpacked mirror": func(*testing.T) func(*testenv.Sandbox) {
			return func(s *testenv.Sandbox) { s.UseMirrors(writeMirror(s, "../mirror", false, releases...)) }
		},
	}
	forEachCLI(t, testenv.CLIs, func(t *testing.T, cli testenv.CLI) {
		for name, source := range sources {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				w := newLockTwins(t, cli, source(t))
				w.write("main.tf", requiring("alpha=~> 1.0", "beta"))
				w.supplied("a first init")

				w.write("main.tf", requiring("alpha=~> 1.0"))
				w.checkOut(mac.H1, mac.ZH, own.ZH)
				if name == "unpacked mirror" { // a directory has no zh
					w.same("written on a Mac", 1)
					w.checkOut(mac.ZH)
					w.supplied("zh alone")
				} else {
					testenv.Contains(t, w.same("written on a Mac, and read-only", 0, "-lockfile=readonly").Stdout, "not updated")
					w.remove(".terraform")
					w.supplied("written on a Mac")
				}
				w.checkOut(own.H1)
				w.supplied("h1 alone")
				w.supplied("an upgrade", "-upgrade")
				w.checkOut(mac.H1, mac.ZH)
				w.same("another package is locked", 1)
			})
		}
	})
}

func TestLockFileFollowsTheConfigurationAsWithABareInit(t *testing.T) {
	forEachCLI(t, append([]testenv.CLI{testenv.Terraform139}, testenv.CLIs...), func(t *testing.T, cli testenv.CLI) {
		server := registry.Start(t, registry.Options{}, tinyReleases(t)...)
		w := newLockTwins(t, cli, func(s *testenv.Sandbox) { server.Serve(s) })
		w.write("main.tf", requiring("alpha=< 1.10, >= 1, != 1.2.0")+`module "m" { source = "./m" }`)
		w.write("m/main.tf", requiring("alpha=~> 1, >=1.0.0, <= 2.0.0, >0.9,~>1.9.0")+`resource "beta_thing" "implied" {}`)
		w.same("no lock file, and read-only", 1, "-lockfile=readonly")
		w.remove(".terraform")
		w.supplied("constraints of two modules")

		w.write("m/main.tf", requiring("beta"))
		w.supplied("a change of constraints alone")
		w.write("m/main.tf", requiring("gamma=5.0.0"))
		w.same("a new provider, and read-only", 1, "-lockfile=readonly")
		w.supplied("one provider comes and one goes")

		w.write("main.tf", requiring("alpha=2.0.0-rc1"))
		testenv.Contains(t, w.same("the locked version no longer fits", 1).Stderr, "-upgrade")
		w.supplied("an upgrade to a pre-release", "-upgrade")
		w.write("main.tf", requiring("alpha=3.0.0"))
		w.same("no version fits", 1, "-upgrade")

		w.write("main.tf", requiring("alpha"))
		w.checkOut()
		w.supplied("an entry without hashes")
		w.write("terraform.tfstate", stateWithProvider(defaultSource(cli, "beta")))
		w.same("a provider that only the state names", 0)
		w.remove(".terraform")
		w.supplied("that provider, once it is locked")
		for _, resave := range []*strings.Replacer{strings.NewReplacer("\n", "\r\n"), strings.NewReplacer("# This file", "\ufeff# This file")} {
			w.write(lockfile.Name, resave.Replace(w.bare.Read(lockfile.Name)))
			w.supplied("a lock file that an editor has saved")
		}
		w.write("override.tf", requiring("gamma=5.0.0", "alpha=< 2"))
		w.supplied("an override file")
		w.write("main.tf", "this is not HCL")
		w.same("a broken configuration", 1)
	})
}

func stateWithProvider(source string) string {
	return fmt.Sprintf(`{"version": 4, "terraform_version": "1.3.0", "serial": 1, "lineage": "x", "resources": [{"mode": "managed",
		"type": "beta_thing", "name": "old", "provider": "provider[\"%s\"]", "instances": [{"attributes": {}}]}]}`, source)
}

func TestLockFileCoversTheProvidersOfRemoteModules(t *testing.T) {
	forEachCLI(t, testenv.CLIs, func(t *testing.T, cli testenv.CLI) {
		server := registry.Start(t, registry.Options{}, tinyReleases(t)...)
		w := newLockTwins(t, cli, func(s *testenv.Sandbox) { server.Serve(s) })
		publish := func(module string) {
			w.write("module.zip", string(registry.Pack(t, map[string]string{"main.tf": module}).Zip))
		}
		w.both(func(s *testenv.Sandbox) {
			s.Write("main.tf", requiring("alpha")+fmt.Sprintf("module \"m\" { source = %q }", s.Path("module.zip")))
		})
		publish(requiring("alpha=< 1.9", "beta"))
		w.supplied("a first init")
		publish(requiring("alpha=< 1.10", "gamma"))
		w.supplied("an upgrade brings another module", "-upgrade")
		w.remove(".terraform", "module.zip")
		w.same("the module is gone", 1)

		w.write("main.tf", requiring("alpha"))
		w.write("tests/setup/main.tf", requiring("alpha=1.0.0"))
		w.write("tests/a.tftest.hcl", "run \"setup\" {\n  module {\n    source = \"./tests/setup\"\n  }\n}\n")
		w.same("a test's module has requirements", 0, "-upgrade")
	})
}

func TestLockFileOfOtherSourcesAndSettings(t *testing.T) {
	releases := tinyReleases(t)
	forEachCLI(t, testenv.CLIs, func(t *testing.T, cli testenv.CLI) {
		server := registry.Start(t, registry.Options{Token: "sesame"}, releases...)
		w := newLockTwins(t, cli, func(s *testenv.Sandbox) { server.Serve(s) })
		fresh := func() { w.remove(".terraform", lockfile.Name) }
		w.write("main.tf", strings.Replace(requiring("alpha"), "hashicorp/", server.Host+"/hashicorp/", 1))
		w.same("a private registry without credentials", 1)
		credentials := func(host string) string { return fmt.Sprintf("credentials %q { token = \"sesame\" }", host) }
		w.both(func(s *testenv.Sandbox) { server.Serve(s, credentials(server.Host)) })
		w.supplied("a private registry, by discovery")

		fresh()
		w.write("main.tf", requiring("alpha", "beta"))
		w.both(func(s *testenv.Sandbox) {
			s.Setenv("TF_TOKEN_registry_terraform_io", "sesame")
			s.Setenv("TF_TOKEN_registry_opentofu_org", "sesame")
			writeMirror(s, "~/.terraform.d/plugins", true, releases[0])
		})
		w.supplied("an implied mirror hides the registry's newer version")

		fresh()
		w.both(func(s *testenv.Sandbox) {
			writeMirror(s, "vendor", false, releases...)
			server.Serve(s, "provider_installation {\n filesystem_mirror {\n path = \"vendor\"\n include = [\"hashicorp/beta\"]\n }",
				"direct { exclude = [\"hashicorp/beta\"] }\n}")
		})
		w.supplied("include, exclude and a relative path")
		fresh()
		w.supplied("-plugin-dir", "-plugin-dir=vendor")
	})
}

func TestLockFileFromAMirrorThatGivesFewHashes(t *testing.T) {
	forEachCLI(t, testenv.CLIs, func(t *testing.T, cli testenv.CLI) {
		for name, hashes := range map[string]func(registry.Package) []string{
			"h1":   nil,
			"zh":   func(p registry.Package) []string { return []string{p.ZH} },
			"none": func(registry.Package) []string { return nil },
		} {
			w := newLockTwins(t, cli, registry.Start(t, registry.Options{MirrorHashes: hashes}, registry.Tiny(t, "alpha", "1.0.0")).Mirror)
			w.write("main.tf", requiring("alpha"))
			w.supplied(name)
		}
	})
}

func TestSignaturesAreJudgedAsByTheCLI(t *testing.T) {
	forEachCLI(t, []testenv.CLI{testenv.Terraform, testenv.Tofu}, func(t *testing.T, cli testenv.CLI) {
		twins := func(signing registry.Signing) lockTwins {
			server := registry.Start(t, registry.Options{Signing: signing, Listing: true}, registry.Tiny(t, "alpha", "1.0.0"))
			w := newLockTwins(t, cli, func(s *testenv.Sandbox) { server.Serve(s) })
			w.write("main.tf", requiring("alpha"))
			return w
		}
		twins(registry.ExpiredKey).supplied("a key that has expired")
		twins(registry.UnknownKey).same("an unknown key", 1)
		twins(registry.OtherText).same("the signature of another text", 1)
		unsigned := twins(registry.NoKey)
		if cli == testenv.Tofu {
			unsigned.supplied("no key")
			unsigned.remove(".terraform")
			unsigned.both(func(s *testenv.Sandbox) { s.Setenv("OPENTOFU_ENFORCE_GPG_VALIDATION", "true") })
		}
		unsigned.same("no key, where one is needed", 1)
	})
}

func TestOpenTofuTakesOverTerraformsLockFile(t *testing.T) {
	t.Parallel()
	server := registry.Start(t, registry.Options{}, tinyReleases(t)...)
	w := newLockTwins(t, testenv.Tofu, func(s *testenv.Sandbox) { server.Serve(s) })
	w.write("main.tf", requiring("alpha"))
	w.write(lockfile.Name, "provider \"registry.terraform.io/hashicorp/alpha\" {\n  version = \"1.9.0\"\n  hashes = [\"h1:other=\"]\n}\n")
	w.supplied("the version is kept")
	testenv.Contains(t, w.wrapped.Read(lockfile.Name), "1.9.0")
}
