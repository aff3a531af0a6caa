package lockfile

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestALockFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	want := &File{Providers: []Provider{
		{Source: "registry.terraform.io/hashicorp/aws", Version: "6.46.0", Constraints: "~> 6.0", Hashes: []string{"h1:a=", "zh:b"}},
		{Source: "registry.terraform.io/hashicorp/null", Version: "3.3.0"},
	}}
	text := string(want.Format("terraform"))
	for name, variant := range map[string]string{
		"as written": text, "a byte order mark": "\ufeff" + text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"),
		"spaces and blank lines": strings.ReplaceAll(text, "\n", "  \n\n"), "comments": strings.ReplaceAll(text, "\n", " # \"x\"\n"),
	} {
		if got, err := Parse([]byte(variant), Name); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestABadLockFileIsRefusedWithItsFault(t *testing.T) {
	for text, want := range map[string]string{
		"<<<<<<< HEAD\n":                            Name + ":1",
		`provider "a/b/c" { vresion = "1.0.0" }`:    "version",
		`provider "a/../c" { version = "1.0.0" }`:   "not a provider address",
		`provider "a/b/c" { version = "../1.0.0" }`: "not a version",
		"x = " + strings.Repeat("[", 100_000):       "brackets",
	} {
		if _, err := Parse([]byte(text), Name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestWhatIsNotKnownIsDoubtAndIsKept(t *testing.T) {
	const start = "provider \"a.b/c/d\" {\n  version = \"1.0.0\"\n"
	for name, text := range map[string]string{
		"module":  start + "}\n\nmodule \"m\" {\n  version = \"2.0.0\"\n}\n",
		"origin":  start + "  origin  = \"x\"\n}\n",
		"signed":  start + "  signed {\n  }\n}\n",
		"edition": "edition = 2\n" + start + "}\n",
		"marked":  "\ufeffmarked = 2\n" + start + "}\n",
	} {
		file, err := Parse([]byte(text), Name)
		if err != nil || !strings.Contains(file.Doubt, name) || len(file.Providers) != 1 {
			t.Fatalf("%s: read %+v, %v", name, file, err)
		}
		file.Providers[0].Hashes = []string{"zh:2", "h1:1"}
		amended, err := file.Amended()
		if err != nil || !strings.Contains(string(amended), "  hashes = [\n    \"h1:1\",\n    \"zh:2\",\n  ]\n") {
			t.Fatalf("%s: wrote %s, %v", name, amended, err)
		}
		if again, err := Parse(amended, Name); err != nil || again.Doubt != file.Doubt {
			t.Errorf("%s is lost from %s: %v", name, amended, err)
		}
	}
}

const asTofuWrites = `# This file is maintained automatically by "tofu init".
# Manual edits may be lost in future updates.

provider "a.b/c/d" {
  version     = "1.0.0"
  constraints = "~> 1.0"
  hashes = [
    "h1:a=",
    "zh:b",
  ]
}

provider "a.b/c-c/d" {
  version = "2.0.0"
}
`

func TestFormatWritesWhatTheCLIWrites(t *testing.T) {
	file := File{Providers: []Provider{{Source: "a.b/c-c/d", Version: "2.0.0"}, {"a.b/c/d", "1.0.0", "~> 1.0", []string{"zh:b", "h1:a=", "zh:b"}}}}
	if got := string(file.Format("tofu")); got != asTofuWrites {
		t.Errorf("got:\n%s", got)
	}
}

func TestAFileThatTheCLICannotReadIsNeitherRepairedNorEmpty(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(asTofuWrites)
	for content, want := range map[string]string{utf16: "UTF-8", strings.ReplaceAll(asTofuWrites, "\n", "\r"): "CR alone"} {
		dir := t.TempDir()
		if err := os.WriteFile(dir+"/"+Name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if file, err := Read(dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %+v, %v; want %q", file, err, want)
		}
	}
}

func TestEachReadGivesWhatTheFileHoldsNow(t *testing.T) {
	dir := t.TempDir()
	for _, hash := range []string{"h1:a=", "h1:a=", "h1:b="} {
		if err := os.WriteFile(dir+"/"+Name, []byte(strings.Replace(asTofuWrites, "h1:a=", hash, 1)), 0o600); err != nil {
			t.Fatal(err)
		}
		file, err := Read(dir)
		if err != nil || file.Providers[0].Hashes[0] != hash || file.Providers[0].Version != "1.0.0" {
			t.Fatalf("got %+v, %v; want %s", file, err, hash)
		}
		file.Providers[0].Hashes[0], file.Providers[0].Version = "changed by a caller", "2.0.0"
	}
}
