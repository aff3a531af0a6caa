package tools

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/tfwrap/tfwrap/internal/config"
)

//go:embed catalogue.json
var catalogueJSON []byte

// recipe says where a tool is published. Its text may hold ${version}, ${os} and ${arch}.
type recipe struct {
	URL string `json:"url"`
	// Path is the program within an archive.
	Path   string            `json:"path"`
	Rename map[string]string `json:"rename"`
	// Checksums is the publisher's list of them, beside the download, whose name is ${file}.
	Checksums string `json:"checksums"`
	// Only is set when one operating system alone has a build that can be unpacked.
	Only string `json:"only"`
	// Note is advice for when the download is not found.
	Note string `json:"note"`
}

var catalogue = sync.OnceValue(func() map[string]recipe {
	var recipes map[string]recipe
	if err := json.Unmarshal(catalogueJSON, &recipes); err != nil {
		panic(err)
	}
	return recipes
})

// Catalogued reports whether a name and a version are enough to pin this tool.
func Catalogued(name string) bool {
	_, known := catalogue()[name]
	return known
}

func recipeFor(tool config.Tool) (recipe, error) {
	if tool.URL != "" {
		return recipe{URL: tool.URL, Path: tool.Path, Rename: tool.Rename}, nil
	}
	r, known := catalogue()[tool.Name]
	if !known {
		names := slices.Sorted(maps.Keys(catalogue()))
		hint := cmp.Or(config.Suggest(tool.Name, names), "; the catalogue has "+strings.Join(names, ", "))
		return recipe{}, config.Mistake(tool.File, tool.Line, fmt.Sprintf("tool %q has no url and is not in the catalogue%s", tool.Name, hint))
	}
	r.Path = cmp.Or(tool.Path, r.Path)
	if tool.Rename != nil {
		r.Rename = tool.Rename
	}
	return r, nil
}

func (r recipe) covers(platform string) bool {
	return r.Only == "" || strings.HasPrefix(platform, r.Only+"_")
}

// fill returns the recipe for one version and platform, with Checksums made a whole URL.
func (r recipe) fill(version, platform string) recipe {
	system, arch, _ := strings.Cut(platform, "_")
	words := strings.NewReplacer("${version}", version, "${os}", cmp.Or(r.Rename[system], system), "${arch}", cmp.Or(r.Rename[arch], arch))
	r.URL, r.Path = words.Replace(r.URL), words.Replace(r.Path)
	if r.Checksums != "" {
		dir, file := path.Split(r.URL)
		r.Checksums = dir + strings.ReplaceAll(words.Replace(r.Checksums), "${file}", file)
	}
	return r
}
