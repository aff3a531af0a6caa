package prepare

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
)

// longestPath is macOS's limit. A longer value is content, such as a file in base64.
const longestPath = 1024

// searchDirs are the directories that a relative path may have been meant for. All are absolute.
type searchDirs struct {
	// Cwd is where the user typed the command, and Dir is where Terraform works.
	Cwd, Dir string
	// Root is the repository's top under Atlantis, and otherwise "".
	Root string
}

// absolutize returns env with the known variables, and the extra ones, made absolute. A file is
// looked for where bare Terraform would find it, then in Cwd, then in Root; one that is nowhere gets
// Terraform's place. A value that is not a path stays as it is, and so does the order of env.
func absolutize(env environ.Env, places searchDirs, extra config.Paths) environ.Env {
	env = reconsider(env, places)
	result := slices.Clone(env)
	for i, entry := range env {
		name, value, _ := strings.Cut(entry, "=")
		form := formOf(name)
		if form == notPath && slices.Contains(extra.Lists, name) {
			form = list
		} else if form == notPath && slices.Contains(extra.Variables, name) {
			form = file
		}
		if form != notPath && !isInline(value) {
			result[i] = name + "=" + form.rewrite(env, value, places)
		}
	}
	return result
}

func (f form) rewrite(env environ.Env, value string, places searchDirs) string {
	if f != list && f != searchPath {
		return f.absolute(env, value, places)
	}
	items := filepath.SplitList(value)
	for i, item := range items {
		// A directory with the separator in its name cannot be spelled in a list.
		if path := f.absolute(env, item, places); !strings.ContainsRune(path, filepath.ListSeparator) {
			items[i] = path
		}
	}
	return strings.Join(items, string(filepath.ListSeparator))
}

func (f form) absolute(env environ.Env, value string, places searchDirs) string {
	if value == "" || filepath.IsAbs(value) || len(value) > longestPath || f == program && !strings.Contains(value, "/") {
		return value
	}
	if value == "~" || strings.HasPrefix(value, "~/") {
		if env.Get("HOME") == "" {
			return value
		}
		return env.Abs(places.Cwd, value)
	}
	dirs := []string{places.Dir, places.Cwd, places.Root}
	switch f {
	case early:
		dirs = []string{places.Cwd, places.Root}
	case written:
		return join(places.Cwd, value)
	}
	for _, dir := range dirs {
		if _, err := os.Stat(join(dir, value)); dir != "" && err == nil {
			return join(dir, value)
		}
	}
	// A shell looks in a relative directory of PATH wherever it runs, as in a provisioner's working_dir.
	if f == searchPath || f == fileOrContent && !looksLikePath(value) {
		return value
	}
	return join(dirs[0], value)
}

// join leaves it to the file system where ".." leads, since dir may be, or path may pass, a link.
func join(dir, path string) string {
	if !slices.Contains(strings.Split(path, "/"), "..") {
		return filepath.Join(dir, path)
	}
	end := strings.LastIndex("/"+path+"/", "/../") + 2
	if parent, err := filepath.EvalSymlinks(dir + "/" + path[:end]); err == nil {
		return filepath.Join(parent, path[end:])
	}
	return dir + "/" + path
}

// isInline recognises content in a path's place: JSON, PEM, YAML, a URL, or a word that switches a file off.
func isInline(value string) bool {
	return strings.HasPrefix(strings.TrimSpace(value), "{") || strings.HasPrefix(value, "-----BEGIN") ||
		strings.Contains(value, "\n") || strings.Contains(value, "://") || value == "-"
}

// looksLikePath tells a missing file from a token or base64, which have no dot or a long last part.
func looksLikePath(value string) bool {
	const longestExtension = 12
	extension := filepath.Ext(value)
	return strings.HasPrefix(value, "./") || strings.HasPrefix(value, "../") || extension != "" && len(extension) <= longestExtension
}
