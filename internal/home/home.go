// Package home lays out TFWRAP_HOME, through which processes and containers cooperate.
package home

import (
	"os"
	"path/filepath"
	"runtime"
	"strconv"

	"github.com/tfwrap/tfwrap/internal/environ"
)

// Dir is the absolute path of TFWRAP_HOME. Each user of a subdirectory creates it.
type Dir string

// Locate returns TFWRAP_HOME or its default. atlantisData is Atlantis's data directory, or "".
func Locate(env environ.Env, cwd, atlantisData string) Dir {
	userHome := env.Get("HOME")
	switch chosen := env.Get("TFWRAP_HOME"); {
	case chosen != "":
		return Dir(env.Abs(cwd, chosen))
	case atlantisData != "":
		return Dir(filepath.Join(atlantisData, "tfwrap"))
	case filepath.IsAbs(env.Get("XDG_CACHE_HOME")):
		return Dir(filepath.Join(env.Get("XDG_CACHE_HOME"), "tfwrap"))
	case !filepath.IsAbs(userHome):
		return Dir(filepath.Join(os.TempDir(), "tfwrap-"+strconv.Itoa(os.Getuid())))
	case runtime.GOOS == "darwin":
		return Dir(filepath.Join(userHome, "Library", "Caches", "tfwrap"))
	default:
		return Dir(filepath.Join(userHome, ".cache", "tfwrap"))
	}
}

// Store holds the CLIs, providers and tools.
func (d Dir) Store() string { return filepath.Join(string(d), "store") }

// Journal holds the record of each run.
func (d Dir) Journal() string { return filepath.Join(string(d), "journal") }

// Outbox holds the reports that GitHub has not accepted yet.
func (d Dir) Outbox() string { return filepath.Join(string(d), "outbox") }

// Recovery holds what applies left unfinished, with the states that could not be saved. It is the one
// part that cannot be made again, so nothing trims it.
func (d Dir) Recovery() string { return filepath.Join(string(d), "recovery") }

// Memo holds answers that can be worked out again: CLI versions, verified hashes, schemas.
// Any file in it may be deleted at any time.
func (d Dir) Memo() string { return filepath.Join(string(d), "memo") }

// Locks holds a file for each directory in which a run has its turn.
func (d Dir) Locks() string { return filepath.Join(string(d), "locks") }
