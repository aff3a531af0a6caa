package deploy_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/record/journal"
	"github.com/tfwrap/tfwrap/internal/test/journaltest"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
	"github.com/tfwrap/tfwrap/internal/test/testenv/companion"
	"github.com/tfwrap/tfwrap/internal/test/testenv/family"
)

const atlantisUID, atlantisGID = 100, 1000

// buildah works in a store of its own, with no engine and no registry.
type buildah struct {
	t   *testing.T
	dir string
}

func (b buildah) command(args ...string) *exec.Cmd {
	cmd := exec.Command(testenv.System(b.t, "buildah"), append([]string{
		"--storage-driver=vfs", "--root=" + b.dir + "/root", "--runroot=" + b.dir + "/run",
	}, args...)...)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + b.dir, "TMPDIR=" + b.dir, "BUILDAH_ISOLATION=chroot"}
	return cmd
}

func (b buildah) do(args ...string) string {
	b.t.Helper()
	return strings.TrimSpace(testenv.Run(b.t, b.command(args...)).Want(0).Stdout)
}

// localBase makes an empty image that stands for both the Go and the Atlantis image, and returns the
// mounts that give it this machine's shell, certificates, Go and Go's caches.
func (b buildah) localBase(name string) (mounts []string) {
	goEnv := strings.Split(testenv.Run(b.t, exec.Command("go", "env", "GOROOT", "GOMODCACHE", "GOCACHE")).Want(0).Stdout, "\n")
	root, modules, cache := goEnv[0], goEnv[1], goEnv[2]
	container := b.do("from", "scratch")
	testenv.Must(b.t, os.Mkdir(filepath.Join(b.do("mount", container), "tmp"), 0o777))
	b.do("config", "--env=PATH=/usr/bin:/bin:"+root+"/bin", "--env=GOMODCACHE="+modules, "--env=GOCACHE=/cache",
		"--env=GOPROXY=off", "--env=GOTOOLCHAIN=local", container)
	b.do("commit", "--quiet", container, name)
	for _, dir := range []string{"/bin", "/lib", "/lib64", "/usr", "/etc/ssl/certs", root, modules} {
		if testenv.Exists(dir) {
			mounts = append(mounts, "--volume="+dir+":"+dir+":ro")
		}
	}
	return append(mounts, "--volume="+cache+":/cache")
}

func TestImages(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" || os.Geteuid() != 0 {
		testenv.Unavailable(t, "buildah's chroot isolation needs root on Linux")
	}
	b := buildah{t, testenv.ShortTempDir(t)}
	build := append(b.localBase("localhost/base"), "--pull-never", "--layers", "--build-arg=VERSION=9.8.7",
		"--build-arg=BUILD_IMAGE=localhost/base", "--build-arg=ATLANTIS_IMAGE=localhost/base")
	for _, target := range []string{"runtime", "atlantis"} {
		b.do(append(append([]string{"build", "--target=" + target, "--tag=localhost/" + target}, build...), testenv.Root())...)
	}
	t.Run("runtime", func(t *testing.T) { checkRuntime(buildah{t, b.dir}) })
	t.Run("atlantis", func(t *testing.T) {
		b := buildah{t, b.dir}
		container := b.do("from", "--pull-never", "localhost/atlantis")
		testenv.Contains(t, b.do("run", container, "tfwrap", "--version"), "9.8.7")
		testenv.Contains(t, b.do("inspect", "--format={{.OCIv1.Config.User}} {{.OCIv1.Config.Env}}", container),
			"100 ", "PATH=/opt/tfwrap:/usr/bin")
		if target, err := os.Readlink(b.do("mount", container) + "/opt/tfwrap/terraform"); target != "tfwrap" {
			t.Errorf("terraform is a link to %q: %v", target, err)
		}
	})
}

// checkRuntime uses the image as a pod does: to install the shim, and as the sidecar.
func checkRuntime(b buildah) {
	t, container := b.t, b.do("from", "--pull-never", "localhost/runtime")
	root := b.do("mount", container)
	testenv.Contains(t, b.do("inspect", "--format={{.OCIv1.Config.User}} {{.OCIv1.Config.Entrypoint}} {{.OCIv1.Config.Cmd}}", container),
		"100:1000 [/usr/local/bin/tfwrap] [sidecar --listen=:4142]")
	testenv.Contains(t, testenv.ReadFile(t, root+"/etc/ssl/certs/ca-certificates.crt"), "BEGIN CERTIFICATE")
	testenv.Contains(t, b.do("run", container, "tfwrap", "--version"), "9.8.7")

	// buildah cannot mount the root read-only. But its user can write nowhere else, which is as good.
	testenv.Must(t, filepath.Walk(root, func(path string, info fs.FileInfo, err error) error {
		if err != nil {
			return err
		}
		owner := info.Sys().(*syscall.Stat_t)
		writable := owner.Uid == atlantisUID || owner.Gid == atlantisGID || info.Mode()&0o002 != 0
		if writable != (path == root+"/var/lib/tfwrap") {
			t.Errorf("%s is %v, and belongs to %d:%d", strings.TrimPrefix(path, root), info.Mode(), owner.Uid, owner.Gid)
		}
		return nil
	}))

	volume := filepath.Join(b.dir, "volume")
	killed := journaltest.Kill(t, journal.Open(config.Home(volume).Journal(), config.Home(volume).Recovery()), journaltest.Plan(time.Now()), journal.Progress{})
	testenv.Must(t, filepath.Walk(volume, func(path string, _ fs.FileInfo, _ error) error {
		return os.Chown(path, atlantisUID, atlantisGID)
	}))
	b.do("run", "--volume="+volume+":/opt/tfwrap", container, "tfwrap", "shim", "/opt/tfwrap")
	if !testenv.Exists(filepath.Join(volume, "terraform")) {
		t.Error("the shim was not installed")
	}

	sidecar := companion.Start(t, b.command("run", "--volume="+volume+":/var/lib/tfwrap", container, "tfwrap"))
	sidecar.Get("/readyz")
	sidecar.AwaitMetric(`tfwrap_runs_total{command="plan",status="killed"} 1`)
	testenv.Contains(t, sidecar.Get("/runs/"+killed.ID), "process-killed")
	processes := family.Of(sidecar.ID) // buildah passes no signal on
	testenv.Must(t, syscall.Kill(processes[len(processes)-1].PID, syscall.SIGTERM))
	testenv.Eventually(t, "the container to stop", sidecar.Ended)
	testenv.Contains(t, sidecar.Log(), "sidecar stopped")
}
