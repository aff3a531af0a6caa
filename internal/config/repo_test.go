package config

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

var sumA, sumB = strings.Repeat("a", 64), strings.Repeat("b", 64)

// sample returns a file that every later version must read as this one does.
func sample(t *testing.T, name string) string {
	t.Helper()
	return testenv.ReadFile(t, filepath.Join("testdata", "format1", name))
}

// savedAs holds the ways in which editors and checkouts change a file, but not its meaning.
var savedAs = map[string]func(string) string{
	"plain":            func(s string) string { return s },
	"BOM":              func(s string) string { return "\ufeff" + s },
	"CRLF":             strings.NewReplacer("\n", "\r\n").Replace,
	"CR":               strings.NewReplacer("\n", "\r").Replace,
	"trailing spaces":  strings.NewReplacer("\n", " \t\n").Replace,
	"comments":         strings.NewReplacer("\n", " # é\n").Replace,
	"no final newline": strings.TrimSpace,
	"no-break spaces":  strings.NewReplacer(" ", "\u00a0").Replace,
	"leading v":        strings.NewReplacer(`version = "1`, `version = "v1`, `version = "2`, `version = " V2`).Replace,
	"upper-case sums":  strings.NewReplacer(sumA, "sha256:"+strings.ToUpper(sumA)).Replace,
	"UTF-16": func(s string) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
		return encoded
	},
}

func loadRepo(t *testing.T, repoFile, lockFile string) (Repo, error) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "my dépôt")
	testenv.WriteFile(t, filepath.Join(dir, RepoFile), repoFile)
	if lockFile != "" {
		testenv.WriteFile(t, filepath.Join(dir, LockFile), lockFile)
	}
	return LoadRepo(dir, dir)
}

func wantMistake(t *testing.T, err error, parts ...string) {
	t.Helper()
	failure, ok := errors.AsType[*report.Failure](err)
	if !ok || failure.Cause != report.ConfigError || failure.Fix == "" {
		t.Errorf("got %v, want a config-error with %q", err, parts)
		return
	}
	testenv.Contains(t, err.Error(), parts...)
}

func TestRepoFileHoweverItIsSaved(t *testing.T) {
	for name, save := range savedAs {
		got, err := loadRepo(t, save(sample(t, RepoFile)), save(sample(t, LockFile)))
		want := Repo{
			Path: got.Path, Dir: got.Dir, CLI: &CLIPin{"terraform", "1.15.5", 1},
			Tools: []Tool{
				{Name: "kubectl", Version: "1.34.3", SHA256: map[string]string{"linux_amd64": sumA, "darwin_arm64": sumB}, File: got.Path, Line: 3},
				{
					Name: "mytool", Version: "2.1.0", URL: "https://example.com/mytool_${version}_${os}_${arch}.tar.gz", Path: "bin/mytool",
					Rename: map[string]string{"amd64": "x86_64"}, SHA256: map[string]string{"linux_amd64": sumB}, File: got.Path, Line: 5,
				},
			},
			LockedPlatforms: []string{"darwin_arm64", "linux_amd64"},
			Paths:           Paths{Variables: []string{"MYTOOL_CONFIG"}, Lists: []string{"MYTOOL_PLUGINS"}},
		}
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v\nwant %+v", name, got, err, want)
		}
	}
}

func TestRepoFileMistakes(t *testing.T) {
	tool := func(settings string) string { return "tool \"x\" {\n  version = \"1\"\n  " + settings + "\n}" }
	for text, want := range map[string]string{
		`cli "terraform" { vresion = "1.5.7" }`:      `:1: "vresion" is not known here; did you mean "version"?`,
		`cli "terrafrom" { version = "1.5.7" }`:      `did you mean "terraform"?`,
		`cli "terraform" { version = 1.5.7 }`:        `:1: put this value in double quotes`,
		`cli "terraform" { version = "newest" }`:     `neither a version`,
		`cli "terraform" { version = “1.5.7” }`:      `Curly quotes`,
		`cli "terraform" { version = var.v }`:        `values are plain`,
		`cli "terraform" { version = "${version}" }`: `no meaning here`,
		`cli { version = "1.5.7" }`:                  `write cli "NAME" { ... }`,
		"cli \"terraform\" {}\ncli \"tofu\" {}":      `:2: cli is already set in line 1`,
		"\n\ntools \"jq\" { version = \"1.8.2\" }":   `:3: "tools" is not known here; did you mean "tool"?`,
		`tool "jq" {}`:                                 `this tool block needs a version`,
		`tool "jq" { version = ">= 1" }`:               `not one version`,
		`tool "../jq" { version = "1" }`:               `a tool's name`,
		`tool "terraform" { version = "1.5.7" }`:       `pinned with a cli block`,
		`tool "jq" { version = "1"`:                    `.tfwrap.hcl:1:`,
		tool(`url = "file:///bin/sh"`):                 `:3: expected a URL`,
		tool(`url = "https://example.com/${vresion}"`): `did you mean "version"?`,
		tool(`path = "../../bin/sh"`):                  `inside the archive`,
		tool(`sha256 = "` + sumA + `"`):                `expected a map`,
		tool(`sha256 = { linux_amd64 = "abc" }`):       `this has 3 characters`,
		tool(`sha256 = { linux-amd64 = "" }`):          `did you mean "linux_amd64"?`,
		`policy { tool_urls = true }`:                  `policy belongs in the operator's file`,
		`github { api_url = "https://example.com" }`:   `github belongs in the operator's file`,
		`releases "tofu" {}`:                           `releases belongs in the operator's file`,
		`paths { variables = ["TFWRAP_CONFIG"] }`:      `tfwrap's own variable`,
		"<<<<<<< HEAD\n":                               `merge conflict`,
		"x = " + strings.Repeat("[", 100_000):          `nested deeper than the limit of 32`,
		"x = " + strings.Repeat(`"${`, 100_000):        `nested deeper than the limit of 32`,
		"x = " + strings.Repeat("!", 100_000):          `values are plain`,
		strings.Repeat("#", maxFileSize+1):             `larger than the limit of 1 MiB`,
	} {
		_, err := loadRepo(t, text, "")
		wantMistake(t, err, RepoFile, want)
	}
}

func TestAPipeInTheFilesPlaceDoesNotHang(t *testing.T) {
	dir := t.TempDir()
	testenv.Must(t, syscall.Mkfifo(filepath.Join(dir, RepoFile), 0o644))
	_, err := LoadRepo(dir, dir)
	wantMistake(t, err, "not a regular file")
}

func TestNoEditMakesTheReaderPanic(t *testing.T) {
	dir, operator := t.TempDir(), sample(t, "operator.hcl")
	pieces := []string{"", "{", "}", "[", "]", `"`, "${", "%{", "=", ",", "\n", "null", "7", "for x in y :", "<<E\n", "\xff", "/*", "[0]"}
	rapid.Check(t, func(rt *rapid.T) {
		text := rapid.SampledFrom([]string{sample(t, RepoFile), operator}).Draw(rt, "file")
		for range rapid.IntRange(1, 3).Draw(rt, "edits") {
			at := rapid.IntRange(0, len(text)).Draw(rt, "at")
			end := min(len(text), at+rapid.IntRange(0, 12).Draw(rt, "cut"))
			text = text[:at] + rapid.SampledFrom(pieces).Draw(rt, "piece") + text[end:]
		}
		path := testenv.WriteFile(t, filepath.Join(dir, RepoFile), text)
		_, asRepo := LoadRepo(dir, dir)
		_, asOperator := LoadOperator([]string{"TFWRAP_CONFIG=" + path}, dir)
		for _, err := range []error{asRepo, asOperator} {
			if err != nil && !strings.HasPrefix(err.Error(), path+":") {
				rt.Fatalf("the error names no line: %v", err)
			}
		}
	})
}

func TestLockedChecksumsAnswerOnlyForTheirDownload(t *testing.T) {
	for repoFile, want := range map[string]string{
		`tool "kubectl" { version = "1.34.3" }`:                                                sumA,
		`tool "kubectl" { version = "1.34.4" }`:                                                "",
		"tool \"kubectl\" {\nversion = \"1.34.3\"\nurl = \"https://example.com/k\"\n}":         "",
		"tool \"kubectl\" {\nversion = \"1.34.3\"\nsha256 = {linux_amd64=\"" + sumB + "\"}\n}": sumB,
	} {
		repo, err := loadRepo(t, repoFile, sample(t, LockFile))
		testenv.Must(t, err)
		if got := repo.Tools[0].SHA256["linux_amd64"]; got != want {
			t.Errorf("%s: got %q, want %q", repoFile, got, want)
		}
	}
}

func TestWriteLock(t *testing.T) {
	crlf := savedAs["CRLF"](sample(t, LockFile))
	repo, err := loadRepo(t, sample(t, RepoFile), crlf)
	testenv.Must(t, err)
	path := filepath.Join(repo.Dir, LockFile)

	testenv.Must(t, WriteLock(repo.Dir, repo.Tools))
	if testenv.ReadFile(t, path) != crlf {
		t.Error("a lock file that lacked nothing was rewritten")
	}
	testenv.Must(t, WriteLock(repo.Dir, nil))
	if testenv.Exists(path) {
		t.Error("a lock file without tools was kept")
	}
	testenv.Must(t, WriteLock(repo.Dir, repo.Tools))
	if got := testenv.ReadFile(t, path); got != sample(t, LockFile) {
		t.Errorf("got:\n%s", got)
	}
}

func TestANewerLockFileIsRefused(t *testing.T) {
	_, err := loadRepo(t, sample(t, RepoFile), "format = 2\nsignatures = []\n")
	wantMistake(t, err, LockFile+":1: format 2 needs a newer tfwrap")
}

func TestTheNearestFileWithinTheRepositoryCounts(t *testing.T) {
	top := t.TempDir()
	for _, name := range []string{"", "repo/envs", "open"} {
		testenv.WriteFile(t, filepath.Join(top, name, RepoFile), "")
	}
	testenv.WriteFile(t, filepath.Join(top, "repo", ".git"), "gitdir: elsewhere")
	testenv.Must(t, os.Chmod(filepath.Join(top, "open"), 0o777))
	for dir, want := range map[string]string{
		"repo/envs/prod": filepath.Join(top, "repo/envs"),
		"repo/other":     "",
		"loose/project":  top,
		"open/project":   "",
	} {
		dir = filepath.Join(top, dir)
		testenv.Must(t, os.MkdirAll(dir, 0o755))
		if repo, err := LoadRepo(dir, RepoRoot(dir)); err != nil || repo.Dir != want {
			t.Errorf("from %s: got %q, %v; want %q", dir, repo.Dir, err, want)
		}
	}
}
