package datadir

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
)

// Locate returns the absolute path of .terraform, or of what TF_DATA_DIR names in its place.
func Locate(dir string, env environ.Env) string {
	if custom := env.Get("TF_DATA_DIR"); custom != "" {
		return args.Resolve(dir, custom)
	}
	return filepath.Join(dir, ".terraform")
}

// Workspace returns the workspace that Terraform will use.
func Workspace(dataDir string, env environ.Env) string {
	selected, _ := os.ReadFile(filepath.Join(dataDir, "environment"))
	return cmp.Or(env.Get("TF_WORKSPACE"), strings.TrimSpace(string(selected)), "default")
}
