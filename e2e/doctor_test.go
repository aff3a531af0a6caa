package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
	"github.com/tfwrap/tfwrap/internal/test/faulty"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

func TestDoctorWorksBeforeInitAndChangesNothing(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform, testenv.External)
	s.Write("main.tf", "variable \"tool\" { default = \"sh\" }\ndata \"external\" \"x\" { program = [var.tool] }\n")
	testenv.Contains(t, s.Tfwrap("doctor").Want(0).Stdout, "✓ CLI: terraform 1.15.5", "✓ tool sh", "hashicorp/external: not checked", "No problems found")
	testenv.Contains(t, s.Tfwrap("doctor", "-var", "tool=jq").Want(1).Stdout, "✗ tool jq", "[exec-tool-missing]", `tool "jq"`)
	testenv.Contains(t, s.Tfwrap("doctor", "--json").Want(0).Stdout, `"schema": 1`, `"findings": []`)
	if files, _ := os.ReadDir(s.Dir); len(files) != 1 {
		t.Errorf("doctor left %v", files)
	}
}

func TestDoctorProvesThatEachProviderIsTheLockedOneAndStarts(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform)
	provider := faulty.Use(s)
	s.Write("main.tf", faulty.Require)
	s.Tfwrap("init").Want(0)
	testenv.Contains(t, s.Tfwrap("doctor").Want(0).Stdout, "✓ provider "+faulty.Source, "and starts")
	provider.Once(faulty.Start, faulty.Panic)
	testenv.Contains(t, s.Tfwrap("doctor").Want(1).Stdout, "[provider-start-failed]", "panic: (its message is left out")

	before, _, _ := strings.Cut(s.Read(lockfile.Name), `"h1:`)
	s.Write(lockfile.Name, before+`"h1:`+strings.Repeat("A", 43)+"=\",\n]\n}\n")
	testenv.Must(t, os.RemoveAll(s.Path(".terraform")))
	testenv.Contains(t, s.Tfwrap("doctor").Want(1).Stdout, "[lockfile-mismatch]", "tfwrap lock")
}

func TestDoctorFindsAStoreThatIsMountedNoexec(t *testing.T) {
	t.Parallel()
	s := testenv.New(t, testenv.Terraform)
	s.Write("main.tf", "")
	result := inMountNamespace(s, `mkdir "$TFWRAP_HOME" && mount -t tmpfs -o noexec tmpfs "$TFWRAP_HOME" || exit 99; "$0" doctor`)
	testenv.Contains(t, result.Want(1).Stdout, "the store is mounted noexec")
}

// inMountNamespace runs a script whose mounts only it sees, and whose $0 is tfwrap. Its exit code 99
// says that it could not mount.
func inMountNamespace(s *testenv.Sandbox, script string, args ...string) testenv.Result {
	s.T.Helper()
	s.Link(testenv.System(s.T, "mount"))
	args = append([]string{"--map-root-user", "--mount", "sh", "-c", script, testenv.Tfwrap(s.T)}, args...)
	result := testenv.Run(s.T, s.Command(testenv.System(s.T, "unshare"), args...))
	if result.Code == 99 || strings.HasPrefix(result.Stderr, "unshare") {
		testenv.Unavailable(s.T, "no mount namespace: "+result.Stderr)
	}
	return result
}
