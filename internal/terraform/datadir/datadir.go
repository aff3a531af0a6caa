// Package datadir reads what init leaves in .terraform: the workspace, the backend and the providers.
package datadir

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/sys/text"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
)

// maxBytes has room for a whole state, of which old releases kept a copy in the record.
const maxBytes = 256 << 20

// Locate returns the absolute path of .terraform, or of what TF_DATA_DIR names in its place.
func Locate(dir string, env environ.Env) string {
	if custom := env.Get("TF_DATA_DIR"); custom != "" {
		return args.Resolve(dir, custom)
	}
	return filepath.Join(dir, ".terraform")
}

// Workspace returns the workspace that Terraform will use.
func Workspace(dataDir string, env environ.Env) string {
	selected, _ := text.ReadBytes(filepath.Join(dataDir, "environment"), maxBytes)
	return cmp.Or(env.Get("TF_WORKSPACE"), strings.TrimSpace(string(selected)), "default")
}
