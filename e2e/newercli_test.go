package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/proc"
	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
	"github.com/tfwrap/tfwrap/internal/test/standin/registry"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

// useFutureCLI stands in for a Terraform that knows more than the real one. It gives this version, and
// runs the real one on the file real.in in place of main.tf, and without a lock file's line "edition".
func useFutureCLI(s *testenv.Sandbox, version string) {
	program := filepath.Join(s.Bin, "terraform")
	testenv.Must(s.T, os.Remove(program))
	s.Write(program, fmt.Sprintf(`#!/bin/sh
[ "$1" = version ] && { echo '{"terraform_version": %q}'; exit; }
[ -e real.in ] && mv main.tf main.away && cp real.in main.tf
edition=$(grep -s ^edition %[3]s) && sed -i /^edition/d %[3]s
%[2]s "$@"; code=$?
[ -n "$edition" ] && echo "$edition" >> %[3]s
[ -e real.in ] && mv main.away main.tf
exit $code
`, version, s.CLI.Path(s.T), lockfile.Name))
}

func withTinyRegistry(t *testing.T) (*testenv.Sandbox, *registry.Server) {
	s, server := testenv.New(t, testenv.Terraform), registry.Start(t, registry.Options{}, tinyReleases(t)...)
	server.Serve(s)
	return s, server
}

func TestWhatTfwrapCannotReadIsLeftToTheCLI(t *testing.T) {
	t.Parallel()
	entry := func(text string) string { return "terraform {\n required_providers {\n alpha = " + text + "\n}\n}\n" }
	for reason, test := range map[string]struct{ version, config string }{
		"the version of provider alpha": {"1.15.5", entry(`{ version = local.v }`) + `locals { v = "1.9.0" }`},
		"the source of provider alpha":  {"1.15.5", entry(`{ source = "${var.owner}/alpha" }`)},
		`has "library"`:                 {"1.15.5", requiring("alpha") + `library "x" {}`},
		"newer than any":                {"1.99.0", requiring("alpha")},
	} {
		t.Run(reason, func(t *testing.T) {
			t.Parallel()
			s, _ := withTinyRegistry(t)
			useFutureCLI(s, test.version)
			s.Write("main.tf", test.config)
			s.Write("real.in", requiring("alpha=1.9.0"))
			testenv.Contains(t, s.Tfwrap("init", "-no-color").Want(0).Stdout, reason, "- Installing hashicorp/alpha v1.9.0")
			testenv.Contains(t, s.Read(lockfile.Name), `version     = "1.9.0"`)
			if stored := storedPackages(s); len(stored) != 1 {
				t.Errorf("the CLI's copy should be in the store: %+v", stored)
			}
			wantCopies(t, s.Path(".."), 1)

			testenv.Must(t, os.Remove(s.Path(lockfile.Name)))
			s.Setenv("TFWRAP_CONFIG", s.Write("../operator.hcl", "policy {\n providers {\n deny = [\"hashicorp/alpha 1.9.0\"]\n}\n}"))
			for _, command := range []string{"init", "plan"} {
				s.Tfwrap(command).Want(1)
				wantFirstFinding(s, report.PolicyDenied, "hashicorp/alpha 1.9.0")
			}
		})
	}
}

func TestThePolicyHoldsForAProviderThatStoresTheState(t *testing.T) {
	t.Parallel()
	s, _ := withTinyRegistry(t)
	useFutureCLI(s, "1.15.5")
	s.Write("main.tf", requiring("alpha")+"terraform {\n state_store \"alpha_files\" {\n provider \"alpha\" {}\n}\n}")
	s.Write("real.in", requiring("alpha"))
	s.Setenv("TFWRAP_CONFIG", s.Write("../operator.hcl", "policy {\n providers {\n deny = [\"hashicorp/alpha 1.10.0\"]\n}\n}"))
	s.Tfwrap("init").Want(1)
	wantFirstFinding(s, report.PolicyDenied, "state_store")
	if testenv.Exists(s.Path(".terraform/providers")) {
		t.Error("init has run")
	}
	s.Write(lockfile.Name, lockedTo(tinyReleases(t)[0], testenv.Platform))
	testenv.Contains(t, s.Tfwrap("init", "-no-color").Want(0).Stdout, `has "state_store"`, "- Installing hashicorp/alpha v1.0.0")
}

func TestALockFileKeepsWhatTfwrapDoesNotKnow(t *testing.T) {
	t.Parallel()
	s, _ := withTinyRegistry(t)
	useFutureCLI(s, "1.15.5")
	alpha := tinyReleases(t)[0]
	s.Write("main.tf", requiring("alpha"))
	s.Write(lockfile.Name, lockedTo(alpha, testenv.Platform)+"edition = 2\n")
	testenv.Contains(t, s.Tfwrap("init", "-no-color").Want(0).Stdout, `has "edition"`, "- Installing")
	s.Tfwrap("lock", "-platform="+registry.OtherPlatform).Want(0)
	testenv.Contains(t, s.Read(lockfile.Name), "edition = 2", alpha.Packages[registry.OtherPlatform].H1)

	s.Setenv("TFWRAP_CONFIG", s.Write("../operator.hcl", "policy {\n providers {\n deny = [\"hashicorp/alpha 1.0.0\"]\n}\n}"))
	s.Tfwrap("plan").Want(1)
	wantFirstFinding(s, report.PolicyDenied, "hashicorp/alpha 1.0.0")
}

func TestANewerCLIIsStillHostedWhereAllCanBeVerified(t *testing.T) {
	t.Parallel()
	s, _ := withRegistry(t)
	useFutureCLI(s, "1.99.0")
	s.Tfwrap("plan").Want(0)
	if got := s.Report(); got.Mode != report.Hosted {
		t.Errorf("not hosted: %s", got.ModeReason)
	}
	s.Write("real.in", s.Read("main.tf"))
	s.Write("main.tf", s.Read("main.tf")+"\nlibrary \"x\" {}\n")
	s.Tfwrap("plan").Want(0)
	testenv.Contains(t, s.Report().ModeReason, `has "library"`)
}

func TestLocalTerraformComIsLeftToTheCLI(t *testing.T) {
	t.Parallel()
	s, server := withTinyRegistry(t)
	// The host block stands in for the alias that a cloud backend sets up. The proxy keeps any other request on loopback.
	server.Serve(s, fmt.Sprintf("host \"localterraform.com\" {\n services = { \"providers.v1\" = \"https://%s/v1/providers/\" }\n}", server.Host))
	proxy := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("a request for %s", r.Host) }))
	t.Cleanup(proxy.Close)
	s.Setenv("HTTPS_PROXY", proxy.URL)
	s.Write("main.tf", strings.Replace(requiring("alpha", "beta"), "hashicorp/", "localterraform.com/hashicorp/", 1))
	for range 2 {
		said := s.Tfwrap("init", "-no-color").Want(0).Stdout
		testenv.Contains(t, said, "stands for the host of the backend", "localterraform.com/hashicorp/alpha v1.10.0")
		testenv.Lacks(t, said, "Installing hashicorp/beta")
	}
	s.Tfwrap("install").Want(0)
	s.Tfwrap("lock").Want(0)
}

func TestAFilledPluginCacheServesAsItDoesBare(t *testing.T) {
	forEachCLI(t, testenv.CLIs, func(t *testing.T, cli testenv.CLI) {
		releases := tinyReleases(t)
		own, mac := releases[0].Packages[testenv.Platform], releases[0].Packages[registry.OtherPlatform]
		server := registry.Start(t, registry.Options{}, releases...)
		w := newLockTwins(t, cli, func(s *testenv.Sandbox) {
			server.Serve(s)
			s.Setenv("TF_PLUGIN_CACHE_DIR", writeMirror(s, "../cache", false, releases[0]))
		})
		w.write("main.tf", requiring("alpha=1.0.0"))
		w.checkOut(own.H1, mac.H1)
		w.supplied("a cached package whose h1 is locked")
		wantRealFiles(w.wrapped)
		wantDownloads(t, server, 0)

		w.both(func(s *testenv.Sandbox) { s.Setenv("TF_PLUGIN_CACHE_MAY_BREAK_DEPENDENCY_LOCK_FILE", "1") })
		w.remove(".terraform", lockfile.Name)
		w.same("the cache may break the lock file", 0)
		wantRealFiles(w.wrapped)

		w.checkOut(own.H1, mac.H1)
		w.remove(w.wrapped.Home)
		server.Intercept(func(w http.ResponseWriter, _ *http.Request) bool {
			w.WriteHeader(http.StatusServiceUnavailable)
			return true
		})
		w.wrapped.Tfwrap("init").Want(0) // of the bare CLIs, only OpenTofu 1.12 manages this
		wantDownloads(t, server, 0)

		server.Intercept(nil)
		w.checkOut(own.H1, mac.H1)
		w.both(func(s *testenv.Sandbox) { s.Setenv("TF_PLUGIN_CACHE_DIR", s.Path("../missing")) })
		w.same("the cache is missing", 0)
		said := w.wrapped.Tfwrap("init", "-no-color").Want(0)
		testenv.Contains(t, said.Stdout+said.Stderr, "cannot be opened")
	})
}

func TestAProviderThatIsOnlyLockedNeedsNoSource(t *testing.T) {
	t.Parallel()
	s, server := withTinyRegistry(t)
	s.Write("main.tf", `output "x" { value = 1 }`)
	s.Write(lockfile.Name, lockedTo(tinyReleases(t)[0], testenv.Platform))
	server.Intercept(func(w http.ResponseWriter, _ *http.Request) bool {
		w.WriteHeader(http.StatusServiceUnavailable)
		return true
	})
	s.Tfwrap("init").Want(0)
	testenv.Lacks(t, s.Read(lockfile.Name), "alpha")
}

func TestAWarningOfAModuleRegistryIsShown(t *testing.T) {
	t.Parallel()
	module := registry.Pack(t, map[string]string{"main.tf": requiring("alpha")}).Zip
	modules := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch filepath.Base(r.URL.Path) {
		case "versions":
			fmt.Fprint(w, `{"modules": [{"versions": [{"version": "1.0.0"}, {"version": "latest"}]}]}`)
		case "download":
			w.Header().Set("X-Terraform-Get", (&url.URL{Scheme: "http", Host: r.Host, Path: "/m.zip"}).String())
			w.WriteHeader(http.StatusNoContent)
		case "m.zip":
			_, _ = w.Write(module)
		default:
			t.Errorf("unexpected request for %s", r.URL)
		}
	}))
	t.Cleanup(modules.Close)
	server := registry.Start(t, registry.Options{}, tinyReleases(t)...)
	for _, cli := range testenv.CLIs {
		w := newLockTwins(t, cli, func(s *testenv.Sandbox) {
			server.Serve(s, fmt.Sprintf("host \"modules.test\" {\n services = { \"modules.v1\" = \"%s/\" }\n}", modules.URL))
		})
		w.write("main.tf", `module "m" { source = "modules.test/acme/vpc/aws" }`)
		if said := w.same("a first init", 0).Stdout; cli == testenv.Tofu { // Terraform 1.15 loses it even bare
			testenv.Contains(t, said, "Invalid response from remote module registry")
		}
		w.same("an upgrade", 0, "-upgrade")
	}
}

func TestASignalEndsTheGitBeneathAnInit(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform)
	git := filepath.Join(s.Bin, "git")
	testenv.Must(t, os.Remove(git))
	s.Write(git, "#!/bin/sh\ntrap '' INT TERM\nsleep 600 & echo $! > "+s.Path("pid.new")+"; mv "+s.Path("pid.new")+" "+s.Path("pid")+"\nwait\n")
	s.Write("main.tf", `module "m" { source = "git::file:///nowhere" }`)
	job := testenv.Start(t, s.Command(testenv.Tfwrap(t), "init"))
	testenv.Eventually(t, "git", func() bool { return testenv.Exists(s.Path("pid")) })
	pid, err := strconv.Atoi(strings.TrimSpace(s.Read("pid")))
	testenv.Must(t, err)
	sleep, err := proc.Identify(pid)
	testenv.Must(t, err)

	job.Signal(syscall.SIGTERM)
	job.Wait().Want(128 + int(syscall.SIGTERM))
	wantFirstFinding(s, report.ProcessKilled, "interrupted")
	testenv.Eventually(t, "the end of what git started", func() bool { return !sleep.Alive() })
}
