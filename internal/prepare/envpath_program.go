package prepare

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/sys/files"
)

// typedVariable tells the runs beneath a program what each path was before it became absolute, as
// JSON: by variable, then by absolute path.
const typedVariable = "TFWRAP_TYPED_PATHS"

// programEnv adapts the result of Absolutize for a program that may work in many directories, as a
// script or Terragrunt does. A relative path may be meant for each of those. So one that names
// nothing here is left as it was typed, and the others are recorded for the runs beneath the program.
func programEnv(typed, absolute environ.Env) environ.Env {
	record := map[string]map[string]string{}
	for name, value := range typed.Map() {
		form := formOf(name)
		before, after := filepath.SplitList(value), filepath.SplitList(absolute.Get(name))
		if form == written || form == searchPath || len(before) != len(after) || slices.Equal(before, after) {
			continue
		}
		record[name] = map[string]string{}
		for i, item := range before {
			if item == after[i] || strings.HasPrefix(item, "~") {
				continue
			}
			if files.Exists(after[i]) {
				record[name][after[i]] = item
			} else {
				after[i] = item
			}
		}
		absolute = absolute.With(name, strings.Join(after, string(filepath.ListSeparator)))
	}
	if text, _ := json.Marshal(record); len(record) > 0 {
		absolute = absolute.With(typedVariable, string(text))
	}
	return absolute
}

// reconsider takes back each path that ForProgram recorded, where the bare command would have found
// a file of its own under the typed name.
func reconsider(env environ.Env, places searchDirs) environ.Env {
	var record map[string]map[string]string
	if json.Unmarshal([]byte(env.Get(typedVariable)), &record) != nil {
		return env
	}
	for name, paths := range record {
		dir := places.Dir
		if formOf(name) == early {
			dir = places.Cwd
		}
		items := filepath.SplitList(env.Get(name))
		for i, item := range items {
			if typed, ok := paths[item]; ok && files.Exists(join(dir, typed)) {
				items[i] = join(dir, typed)
				env = env.With(name, strings.Join(items, string(filepath.ListSeparator)))
			}
		}
	}
	return env
}
