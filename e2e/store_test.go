package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tfwrap/tfwrap/internal/install/store"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/clone"
	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
	"github.com/tfwrap/tfwrap/internal/test/standin/registry"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

const twoProviders = `
resource "null_resource" "x" {}
resource "random_pet" "x" {}
`

// withRegistry is a sandbox whose providers, real ones, come from a signed registry.
func withRegistry(t *testing.T) (*testenv.Sandbox, *registry.Server) {
	s := testenv.New(t, testenv.Terraform)
	server := registry.Start(t, registry.Options{}, registry.Real(t, testenv.Null), registry.Real(t, testenv.Random))
	server.Serve(s)
	s.Write("main.tf", `resource "null_resource" "x" {}`)
	return s, server
}

func storedPackages(s *testenv.Sandbox) (entries []store.Entry) {
	s.T.Helper()
	testenv.Must(s.T, json.Unmarshal([]byte(s.Tfwrap("cache", "ls", "--json").Want(0).Stdout), &entries))
	return entries
}

// providerCopies returns the provider programs beneath a directory, and of hard links only the first.
func providerCopies(t *testing.T, dir string) (copies []string) {
	var seen []os.FileInfo
	testenv.Must(t, filepath.WalkDir(dir, func(path string, entry os.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || !strings.HasPrefix(entry.Name(), "terraform-provider-") {
			return err
		}
		info, err := entry.Info()
		if err == nil && !slices.ContainsFunc(seen, func(other os.FileInfo) bool { return os.SameFile(info, other) }) {
			seen, copies = append(seen, info), append(copies, path)
		}
		return err
	}))
	return copies
}

// wantCopies counts the copies beneath a directory, unless its file system has reflinks, which stat cannot tell from copies.
func wantCopies(t *testing.T, dir string, want int) {
	t.Helper()
	probe := filepath.Join(testenv.ShortTempDir(t), "probe")
	original := testenv.WriteFile(t, probe+"/terraform-provider-x", "x")
	testenv.Must(t, clone.Share(filepath.Dir(original), probe+"-shared"))
	if copies := providerCopies(t, dir); len(copies) != want && len(providerCopies(t, filepath.Dir(probe))) == 1 {
		t.Errorf("want %d copies: %q", want, copies)
	}
}

func wantDownloads(t *testing.T, server *registry.Server, want int) {
	t.Helper()
	if got := server.Requests(".zip"); got != want {
		t.Errorf("%d downloads, want %d", got, want)
	}
}

// planInParallel starts a script in each of sixteen new directories, and returns the output of those that failed.
func planInParallel(s *testenv.Sandbox, script string) (failures []string) {
	var jobs []*testenv.Job
	for i := range 16 {
		cmd := s.Command(testenv.System(s.T, "sh"), "-c", script, testenv.Tfwrap(s.T))
		cmd.Dir = filepath.Dir(s.Write(fmt.Sprintf("p%d/main.tf", i), twoProviders))
		if i%2 == 0 && testenv.Exists(s.Path(lockfile.Name)) {
			s.Write(filepath.Join(cmd.Dir, lockfile.Name), s.Read(lockfile.Name))
		}
		jobs = append(jobs, testenv.Start(s.T, cmd))
		time.Sleep(20 * time.Millisecond)
	}
	for _, job := range jobs {
		if result := job.Wait(); result.Code != 0 || !strings.Contains(result.Stdout, "2 to add") {
			failures = append(failures, result.Stdout)
		}
	}
	return failures
}

// Half the runs have a lock file, and half make their first selection. With TFWRAP_TEST_COMPARE set,
// there are ten rounds instead of three. Each is then also run by the bare CLI with a shared plugin
// cache, and its failures are logged.
func TestSixteenColdRunsShareOneDownloadAndOneCopy(t *testing.T) {
	t.Parallel()
	first, server := withRegistry(t)
	first.Write("main.tf", twoProviders)
	first.Bare("init").Want(0)
	cold := func(t *testing.T) *testenv.Sandbox {
		s := testenv.New(t, testenv.Terraform)
		server.Serve(s)
		s.Write(lockfile.Name, first.Read(lockfile.Name))
		s.Setenv("TF_PLUGIN_CACHE_DIR", filepath.Dir(s.Write("../plugin-cache/keep", "")))
		return s
	}
	rounds, compare := 3, os.Getenv("TFWRAP_TEST_COMPARE") != ""
	if compare {
		rounds = 10
	}
	for round := range rounds {
		t.Run(strconv.Itoa(round), func(t *testing.T) {
			s, before := cold(t), server.Requests(".zip")
			if failures := planInParallel(s, `"$0" plan -no-color`); len(failures) > 0 {
				t.Fatalf("%d runs failed, the first with:\n%s", len(failures), failures[0])
			}
			wantDownloads(t, server, before+2)
			wantCopies(t, filepath.Dir(s.Dir), 2)
			if compare {
				before = server.Requests(".zip")
				failures := planInParallel(cold(t), "terraform init && terraform plan -no-color")
				t.Logf("shared plugin cache: %d of 16 failed, %d downloads", len(failures), server.Requests(".zip")-before)
			}
		})
	}
}

func TestAFreshCheckoutOfWhatIsStoredAsksNoRegistry(t *testing.T) {
	t.Parallel()
	s, server := withRegistry(t)
	s.Tfwrap("plan").Want(0)
	requests := server.Requests("")
	testenv.Must(t, os.RemoveAll(s.Path(".terraform")))
	s.Tfwrap("plan").Want(0)
	if use := s.Report().Store; server.Requests("") != requests || use != (report.StoreUse{Hits: 1}) {
		t.Errorf("%d more requests, and the store's use is %+v", server.Requests("")-requests, use)
	}
	s.Bare("plan").Want(0)
}

func TestAKillInTheMiddleOfADownloadLeavesNothingToSee(t *testing.T) {
	t.Parallel()
	s, server := withRegistry(t)
	zip, halfway := registry.Real(t, testenv.Null).Packages[testenv.Platform].Zip, make(chan struct{})
	server.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
		if !strings.HasSuffix(r.URL.Path, ".zip") {
			return false
		}
		w.Header().Set("Content-Length", strconv.Itoa(len(zip)))
		_, _ = w.Write(zip[:len(zip)/2])
		close(halfway)
		<-r.Context().Done()
		return true
	})
	killed := testenv.Start(t, s.Command(testenv.Tfwrap(t), "plan"))
	<-halfway
	server.Intercept(nil)
	waiting := testenv.Start(t, s.Command(testenv.Tfwrap(t), "-chdir="+filepath.Dir(s.Write("other/main.tf", s.Read("main.tf"))), "plan"))
	if entries := storedPackages(s); len(entries) > 0 {
		t.Errorf("half a package is listed: %+v", entries)
	}
	killed.SignalGroup(syscall.SIGKILL)

	waiting.Wait().Want(0)
	s.Tfwrap("plan").Want(0)
	wantDownloads(t, server, 2)
	if staged, _ := filepath.Glob(s.Home + "/store/v1/staging/*"); len(staged) > 0 {
		t.Errorf("left in staging: %q", staged)
	}
}

func TestAFullDiskIsNamedAndLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	size := len(registry.Real(t, testenv.Null).Packages[testenv.Platform].Zip)
	for step, room := range map[string]int{"download": size / 2, "unpacking": size * 3 / 2} {
		t.Run(step, func(t *testing.T) {
			t.Parallel()
			s, _ := withRegistry(t)
			// The small disk exists only for this script, which enlarges it for the second plan.
			const script = `mount -t tmpfs -o size=$1 tmpfs "$2" && cp main.tf "$2" && cd "$2" || exit 99
export TFWRAP_HOME="$2/home"
"$0" plan; echo "exit code $?"; "$0" cache ls; echo "staged: [$(ls home/store/v1/staging)]"
mount --options-mode ignore -o remount,size=$(($1 * 8)) "$2" && "$0" plan -no-color`
			result := inMountNamespace(s, script, strconv.Itoa(room), testenv.ShortTempDir(t))
			testenv.Contains(t, result.Want(0).Stdout, "exit code 1", "staged: []", "1 to add")
			testenv.Contains(t, result.Stderr, "[disk-full]", "tfwrap cache gc", "holds 0 packages")
		})
	}
}

func TestATamperedDownloadIsNeverInstalled(t *testing.T) {
	t.Parallel()
	s, server := withRegistry(t)
	forged := registry.Tiny(t, "null", testenv.Null.Version).Packages[testenv.Platform].Zip
	server.Intercept(func(w http.ResponseWriter, r *http.Request) bool {
		isZip := strings.HasSuffix(r.URL.Path, ".zip")
		if isZip {
			http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(forged))
		}
		return isZip
	})
	s.Tfwrap("plan").Want(1)
	wantFirstFinding(s, report.ChecksumMismatch, "hashicorp/null")
	if copies := providerCopies(t, filepath.Dir(s.Dir)); len(copies) > 0 || testenv.Exists(s.Path(lockfile.Name)) {
		t.Errorf("it was locked, or installed: %q", copies)
	}
}

func TestADamagedEntryIsFetchedAgain(t *testing.T) {
	t.Parallel()
	s, server := withRegistry(t)
	s.Tfwrap("plan").Want(0)
	lock := s.Read(lockfile.Name)
	for i, damage := range []func(program string) error{
		func(program string) error { // one byte, with the size and the time as they were
			info, _ := os.Stat(program)
			content := []byte(testenv.ReadFile(t, program))
			content[len(content)/2]++
			testenv.Must(t, os.WriteFile(program, content, 0o755))
			return os.Chtimes(program, info.ModTime(), info.ModTime())
		},
		func(program string) error { return os.Truncate(program, 1000) },
		func(program string) error { return os.Chmod(program, 0o644) },
		os.Remove,
		func(program string) error {
			return os.WriteFile(filepath.Join(program, "..", "..", "entry.json"), []byte("{"), 0o644)
		},
	} {
		testenv.Must(t, damage(providerCopies(t, s.Home)[0]))
		s.Tfwrap([]string{"plan", "validate"}[i%2]).Want(0) // mends the project, if it has the same file
		testenv.Must(t, os.RemoveAll(s.Path(".terraform")))
		s.Tfwrap("validate").Want(0)
		wantDownloads(t, server, i+2)
	}
	if s.Read(lockfile.Name) != lock {
		t.Error("the lock file changed")
	}
}

func TestEvictionSparesWhatRunsAndASavedPlanStillApplies(t *testing.T) {
	t.Parallel()
	s, server := withRegistry(t)
	s.Write("unused/main.tf", `resource "random_pet" "x" {}`)
	s.Tfwrap("-chdir=unused", "init").Want(0)
	s.Write("main.tf", `
resource "null_resource" "x" {
  provisioner "local-exec" { command = "echo waiting; until [ -e go ]; do sleep 0.05; done" }
}`)
	s.Tfwrap("plan", "-out=saved").Want(0)
	testenv.Contains(t, s.Tfwrap("cache", "ls").Want(0).Stdout, "hashicorp/null", "hashicorp/random", testenv.Null.Version)
	testenv.Contains(t, s.Tfwrap("cache", "gc").Want(0).Stderr, "removed 0 packages", "kept 2 packages")
	testenv.Contains(t, s.Tfwrap("cache", "gc", "--max-size=20").Want(1).Stderr, `"20" is not a size`)
	testenv.Contains(t, s.Tfwrap("cache", "gc", "--max-size=1kB").Want(0).Stderr, "removed 2 packages")
	for _, dir := range []string{"-chdir=unused", "-chdir=."} { // each finds that its package is gone
		testenv.Must(t, os.RemoveAll(s.Path(strings.TrimPrefix(dir, "-chdir=")+"/.terraform")))
		s.Tfwrap(dir, "validate").Want(0)
	}

	apply := testenv.Start(t, s.Command(testenv.Tfwrap(t), "apply", "-no-color", "saved"))
	apply.Await("(local-exec): waiting")
	apply.Signal(syscall.SIGKILL) // Terraform goes on, and holds the lease by itself
	testenv.Contains(t, s.Tfwrap("cache", "gc", "--all").Want(0).Stdout, "removed registry.terraform.io/hashicorp/random")
	if entries := storedPackages(s); len(entries) != 1 || !entries[0].InUse {
		t.Errorf("want the provider of the running apply kept: %+v", entries)
	}
	s.Write("go", "")
	testenv.Eventually(t, "the state", func() bool { return strings.Contains(s.Bare("state", "list").Stdout, "null_resource.x") })
	wantDownloads(t, server, 4)
}
