package e2e

import (
	"strings"
	"testing"

	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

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
