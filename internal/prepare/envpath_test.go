package prepare

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

func TestAbsolutize(t *testing.T) {
	top := testenv.ShortTempDir(t)
	for _, name := range []string{
		"dir/everywhere", "cwd/everywhere", "root/everywhere", "cwd/typed", "root/typed", "root/shared", "dir/my clé",
		"dir/only", "dir/bin/tool", "elsewhere/deep/file", "elsewhere/beside",
	} {
		testenv.WriteFile(t, filepath.Join(top, name), "")
	}
	testenv.Must(t, os.Symlink("../elsewhere/deep", filepath.Join(top, "dir/link")))
	places := searchDirs{Cwd: top + "/cwd", Dir: top + "/dir", Root: top + "/root"}
	extra := config.Paths{Variables: []string{"MINE", "PATH"}, Lists: []string{"MY_LIST"}}

	const same = "(unchanged)"
	for entry, want := range map[string]string{
		"AWS_CONFIG_FILE=everywhere":     "@/dir/everywhere",
		"AWS_CONFIG_FILE=./typed":        "@/cwd/typed",
		"AWS_CONFIG_FILE=shared":         "@/root/shared",
		"AWS_CONFIG_FILE=not/yet":        "@/dir/not/yet",
		"AWS_CONFIG_FILE=my clé":         "@/dir/my clé",
		"AWS_CONFIG_FILE=../root/shared": "@/root/shared",
		"AWS_CONFIG_FILE=link/../beside": "@/elsewhere/beside",
		"AWS_CONFIG_FILE=~/.aws/config":  "/home/me/.aws/config",
		"AWS_CONFIG_FILE=/a/../b":        same,
		"AWS_CONFIG_FILE=":               same,

		"KUBECONFIG=typed:/etc/k::~/k:shared": "@/cwd/typed:/etc/k::/home/me/k:@/root/shared",
		"PATH=bin:/usr/bin:.:":                "@/dir/bin:/usr/bin:@/dir:",
		"PATH=node_modules/.bin:/bin":         same,
		"MINE=typed":                          "@/cwd/typed",
		"MY_LIST=typed:only":                  "@/cwd/typed:@/dir/only",
		"TF_VAR_file=typed":                   same,
		"TF_DATA_DIR=.data":                   same,

		`GOOGLE_CREDENTIALS= {"type": "service_account"}`:  same,
		`GOOGLE_APPLICATION_CREDENTIALS={"type": "a/b.c"}`: same,
		"GOOGLE_CREDENTIALS=eyJ0eXBlIjog/InNlcnZpY2Ui":     same,
		"GOOGLE_CREDENTIALS=typed":                         "@/cwd/typed",
		"GOOGLE_CREDENTIALS=missing.json":                  "@/dir/missing.json",
		"PGSSLROOTCERT=system":                             same,
		"VAULT_CACERT=-----BEGIN CERTIFICATE-----":         same,
		"KUBECONFIG=apiVersion: v1\nkind: Config":          same,
		"KUBE_CONFIG_PATHS=https://example.com/k":          same,
		"MINE=https://example.com/config":                  same,
		"GIT_SSH=ssh":                                      same,
		"GIT_SSH=bin/tool":                                 "@/dir/bin/tool",

		// Terraform opens these before it changes directory.
		"TF_CLI_CONFIG_FILE=everywhere": "@/cwd/everywhere",
		"TF_CLI_CONFIG_FILE=only":       "@/cwd/only",
		"TF_CLI_CONFIG_FILE=shared":     "@/root/shared",
		"TF_LOG_PATH=shared":            "@/cwd/shared",
	} {
		name, value, _ := strings.Cut(entry, "=")
		if want = strings.ReplaceAll(want, "@", top); want == same {
			want = value
		}
		got := absolutize(environ.Env{entry, "HOME=/home/me"}, places, extra)
		if !slices.Equal(got, environ.Env{name + "=" + want, "HOME=/home/me"}) {
			t.Errorf("%q: got %q, want %q", entry, got, want)
		}
		if again := absolutize(got, searchDirs{Cwd: "/x", Dir: "/y"}, extra); !slices.Equal(again, got) {
			t.Errorf("%q: a nested run changed it to %q", entry, again)
		}
	}
}

func TestWhatCannotBeSpelledStaysRelative(t *testing.T) {
	env := environ.Env{"KUBECONFIG=config", "AWS_CONFIG_FILE=~/config"}
	if got := absolutize(env, searchDirs{Cwd: "/a:b", Dir: "/a:b"}, config.Paths{}); !slices.Equal(got, env) {
		t.Errorf("got %q", got)
	}
}

func TestTheDocsListEveryVariable(t *testing.T) {
	page := testenv.ReadFile(t, filepath.Join(testenv.Root(), "docs", "pins.md"))
	_, table, _ := strings.Cut(page, "### The variables")
	var documented []string
	for _, match := range regexp.MustCompile("`([A-Z][A-Z_]+)`").FindAllStringSubmatch(table, -1) {
		documented = append(documented, match[1])
	}
	slices.Sort(documented)
	if known := slices.Sorted(slices.Values(slices.Concat(variables[:]...))); !slices.Equal(documented, known) {
		t.Errorf("docs/pins.md lists\n%v\nand the code\n%v", documented, known)
	}
}
