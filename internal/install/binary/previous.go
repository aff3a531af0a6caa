package binary

import (
	"archive/zip"
	"encoding/json"
	"io"
	"os"
	"path/filepath"

	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/sys/files"
	"github.com/tfwrap/tfwrap/internal/terraform/datadir"
)

// planVersion returns the version that made a saved plan, or "". It stands in the plan's copy of the state.
func planVersion(path string) string {
	if !files.IsRegular(path) {
		return ""
	}
	plan, err := zip.OpenReader(path)
	if err != nil {
		return ""
	}
	defer plan.Close()
	state, err := plan.Open("tfstate")
	if err != nil {
		return ""
	}
	defer state.Close()
	return terraformVersionOf(state)
}

// stateVersion returns the version that last set up the directory's backend or, without one, wrote
// its local state. It is "" if that is not recorded.
func stateVersion(dir string, env environ.Env) string {
	const name = "terraform.tfstate"
	dataDir := datadir.Locate(dir, env)
	local := filepath.Join(dir, name)
	if workspace := datadir.Workspace(dataDir, env); workspace != "default" {
		local = filepath.Join(dir, name+".d", workspace, name)
	}
	for _, path := range []string{filepath.Join(dataDir, name), local} {
		if !files.IsRegular(path) {
			continue
		}
		if file, err := os.Open(path); err == nil {
			defer file.Close()
			return terraformVersionOf(file)
		}
	}
	return ""
}

// terraformVersionOf returns a state's terraform_version. That is among its first keys, so the rest is not read.
func terraformVersionOf(state io.Reader) string {
	decoder := json.NewDecoder(io.LimitReader(state, 4096))
	for {
		token, err := decoder.Token()
		if err != nil {
			return ""
		}
		if token == "terraform_version" {
			var release string
			_ = decoder.Decode(&release)
			return release
		}
	}
}
