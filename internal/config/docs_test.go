package config

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

func page(t *testing.T, name string) string {
	t.Helper()
	return testenv.ReadFile(t, filepath.Join(testenv.Root(), "docs", name))
}

func TestTheDocsExamplesAreValid(t *testing.T) {
	examples := regexp.MustCompile("(?s)```hcl\n(.*?)```").FindAllStringSubmatch(page(t, "configuration.md")+page(t, "pins.md"), -1)
	if len(examples) == 0 {
		t.Fatal("there are no examples")
	}
	for _, example := range examples {
		var err error
		switch heading, _, _ := strings.Cut(example[1], "\n"); heading {
		case "# " + RepoFile:
			_, err = loadRepo(t, example[1], "")
		case "# /etc/tfwrap/operator.hcl":
			_, err = loadOperator(t, t.TempDir(), example[1])
		default:
			t.Errorf("the first line does not say which file this is:\n%s", example[1])
		}
		if err != nil {
			t.Errorf("%v in:\n%s", err, example[1])
		}
	}
}

// namesIn returns what a pattern's group matches in the product's own source beneath dir.
func namesIn(t *testing.T, dir, pattern string) []string {
	t.Helper()
	names, expression := map[string]bool{}, regexp.MustCompile(pattern)
	testenv.Must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains([]string{".git", "testenv", "bench", "e2e"}, entry.Name()) {
			return fs.SkipDir
		}
		if strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			for _, match := range expression.FindAllStringSubmatch(testenv.ReadFile(t, filepath.Join(dir, name)), -1) {
				names[match[1]] = true
			}
		}
		return err
	}))
	if len(names) == 0 {
		t.Fatalf("nothing matches %s", pattern)
	}
	return slices.Sorted(maps.Keys(names))
}

func TestTheDocsNameEveryVariableAndSetting(t *testing.T) {
	text := page(t, "configuration.md")
	variables := namesIn(t, testenv.Root(), `"(TFWRAP_[A-Z_]+)`)
	settings := namesIn(t, ".", `"([a-z_0-9]+)": +(?:set\(|func\(|d\.)`)
	for _, name := range slices.Concat(variables, settings, limitedCommands()) {
		if name != "format" && !strings.Contains(text, "`"+name+"`") && !strings.Contains(text, "`"+name+` "`) {
			t.Errorf("docs/configuration.md does not mention %s", name)
		}
	}
}
