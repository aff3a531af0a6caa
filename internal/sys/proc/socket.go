package proc

import (
	"cmp"
	"errors"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/tfwrap/tfwrap/internal/sys/environ"
)

// bindGap is far more than the time from a socket's making to its first listening.
const bindGap = 200 * time.Millisecond

// SocketDir returns where a provider that is started in env makes its socket.
func SocketDir(env environ.Env) string {
	return filepath.Clean(cmp.Or(env.Get("PLUGIN_UNIX_SOCKET_DIR"), env.Get("TMPDIR"), "/tmp"))
}

// SweepSockets removes the sockets that this user's providers have made since a run started, and on
// which nobody listens. A provider that is killed leaves its own, perhaps before any log has named it.
func SweepSockets(dir string, started time.Time) {
	if !filepath.IsAbs(dir) {
		return
	}
	entries, _ := os.ReadDir(dir)
	var dead []string
	for _, entry := range entries {
		if entry.Type() != fs.ModeSocket || strings.TrimRight(entry.Name(), "0123456789") != "plugin" {
			continue
		}
		info, err := entry.Info()
		if err == nil && int(info.Sys().(*syscall.Stat_t).Uid) == os.Getuid() && !info.ModTime().Before(started.Add(-time.Second)) {
			dead = append(dead, filepath.Join(dir, entry.Name()))
		}
	}
	if dead = slices.DeleteFunc(dead, mayListen); len(dead) == 0 {
		return
	}
	time.Sleep(bindGap)
	for _, path := range slices.DeleteFunc(dead, mayListen) {
		_ = os.Remove(path)
	}
}

func mayListen(path string) bool {
	conn, err := net.DialTimeout("unix", path, bindGap)
	if err == nil {
		_ = conn.Close()
	}
	return !errors.Is(err, syscall.ECONNREFUSED)
}
