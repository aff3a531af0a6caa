package cliconfig

import (
	"cmp"
	"os"
	"os/user"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/terraform"
)

// places knows where a CLI looks for its files.
type places struct {
	env                environ.Env
	cwd, home, cliName string
}

func locate(env environ.Env, cwd, cliName string) places {
	p := places{env: env, cwd: cwd, home: env.Get("HOME"), cliName: cliName}
	if p.home == "" {
		if current, err := user.Current(); err == nil {
			p.home = current.HomeDir
		}
	}
	return p
}

func (p places) defaultRegistry() string { return terraform.CLI{Name: p.cliName}.DefaultRegistry() }

// files returns the main file and then, unless a variable named that, the configuration directory's.
func (p places) files() []string {
	if named := cmp.Or(p.env.Get("TF_CLI_CONFIG_FILE"), p.env.Get("TERRAFORM_CONFIG")); named != "" {
		if !filepath.IsAbs(named) {
			named = filepath.Join(p.cwd, named)
		}
		return []string{named}
	}
	main := filepath.Join(p.home, ".terraformrc")
	dir := filepath.Join(p.home, ".terraform.d")
	if p.cliName == terraform.Tofu {
		mains, dirs := []string{filepath.Join(p.home, ".tofurc"), main}, []string{dir}
		if xdg := p.env.Get("XDG_CONFIG_HOME"); xdg != "" {
			mains, dirs = append(mains, filepath.Join(xdg, "opentofu", "tofurc")), append(dirs, filepath.Join(xdg, "opentofu"))
		}
		main, dir = firstThatExists(mains), firstThatExists(dirs)
	}
	files := []string{main}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasSuffix(strings.TrimSuffix(entry.Name(), ".json"), ".tfrc") {
			files = append(files, filepath.Join(dir, entry.Name()))
		}
	}
	return files
}

func firstThatExists(paths []string) string {
	for _, path := range paths {
		if _, err := os.Stat(path); err == nil {
			return path
		}
	}
	return paths[0]
}

// pluginDirs hold the user's own providers and credentials helpers.
func (p places) pluginDirs() []string {
	dirs := []string{filepath.Join(p.home, ".terraform.d", "plugins")}
	if xdg := p.env.Get("XDG_DATA_HOME"); xdg != "" && p.cliName == terraform.Tofu {
		dirs = append(dirs, filepath.Join(xdg, "opentofu", "plugins"))
	}
	return dirs
}

// impliedMirrors are searched when there is no provider_installation block.
func (p places) impliedMirrors() []string {
	dirs := append([]string{filepath.Join(p.cwd, "terraform.d", "plugins")}, p.pluginDirs()...)
	if runtime.GOOS == "darwin" {
		const support = "/Library/Application Support/io.terraform/plugins"
		return append(dirs, p.home+support, support)
	}
	own := p.env.Get("XDG_DATA_HOME")
	if !filepath.IsAbs(own) {
		own = filepath.Join(p.home, ".local", "share")
	}
	shared := filepath.SplitList(cmp.Or(p.env.Get("XDG_DATA_DIRS"), "/usr/local/share:/usr/share"))
	for _, dir := range append([]string{own}, shared...) {
		if filepath.IsAbs(dir) {
			dirs = append(dirs, filepath.Join(dir, "terraform", "plugins"))
		}
	}
	return dirs
}
