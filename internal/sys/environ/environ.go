// Package environ is a process environment as a value. A run edits copies of it and never the
// environment of tfwrap's own process.
package environ

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/term"
)

// Env holds NAME=value entries in the form of os.Environ. No method changes its receiver.
type Env []string

// Lookup returns a variable's value. Of two entries with one name the last wins, as in os/exec.
func (e Env) Lookup(name string) (string, bool) {
	for _, entry := range slices.Backward(e) {
		if key, value, _ := strings.Cut(entry, "="); key == name {
			return value, true
		}
	}
	return "", false
}

// Get returns a variable's value, or "" if it is not set.
func (e Env) Get(name string) string {
	value, _ := e.Lookup(name)
	return value
}

// With returns the environment with one variable set.
func (e Env) With(name, value string) Env {
	return append(e.Without(name), name+"="+value)
}

// WithDefault is With for a variable that is not set yet.
func (e Env) WithDefault(name, value string) Env {
	if _, set := e.Lookup(name); set {
		return e
	}
	return e.With(name, value)
}

// Without returns the environment less the named variables.
func (e Env) Without(names ...string) Env {
	return slices.DeleteFunc(append(Env{}, e...), func(entry string) bool {
		key, _, _ := strings.Cut(entry, "=")
		return slices.Contains(names, key)
	})
}

// Map returns the variables by name.
func (e Env) Map() map[string]string {
	vars := make(map[string]string, len(e))
	for _, entry := range e {
		key, value, _ := strings.Cut(entry, "=")
		vars[key] = value
	}
	return vars
}

// PrependPath returns the environment with dirs first on PATH.
func (e Env) PrependPath(dirs ...string) Env {
	if len(dirs) == 0 {
		return e
	}
	all := slices.Concat(dirs, filepath.SplitList(e.Get("PATH")))
	return e.With("PATH", strings.Join(all, string(filepath.ListSeparator)))
}

// LookPathAll returns every executable file of that name on PATH, in order.
func (e Env) LookPathAll(name string) []string {
	var found []string
	for _, dir := range filepath.SplitList(e.Get("PATH")) {
		path := filepath.Join(dir, name)
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Mode()&0o111 != 0 {
			found = append(found, path)
		}
	}
	return found
}

// LookPath is exec.LookPath for a bare name on this environment's PATH.
func (e Env) LookPath(name string) (string, error) {
	found := e.LookPathAll(name)
	if len(found) == 0 {
		return "", fmt.Errorf("%s: %w", name, exec.ErrNotFound)
	}
	return found[0], nil
}

// Abs makes a path that a user wrote absolute: a leading ~ is HOME, and the rest is relative to dir.
func (e Env) Abs(dir, path string) string {
	if home := e.Get("HOME"); home != "" && (path == "~" || strings.HasPrefix(path, "~/")) {
		path = home + path[1:]
	}
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// WantsColour reports whether a terminal may be written to in colour (https://no-color.org).
func (e Env) WantsColour() bool {
	return e.Get("NO_COLOR") == "" && e.Get("TERM") != "dumb"
}

// IsTerminal reports whether a stream is a terminal.
func IsTerminal(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
