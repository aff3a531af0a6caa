package prefetch

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

func TestFind(t *testing.T) {
	top := filepath.Join(t.TempDir(), ".my dépôt")
	for name, content := range map[string]string{
		"app/main.tf":             "",
		"app/.terraform.lock.hcl": "",
		"app/.terraform/modules/vpc/.terraform.lock.hcl": "",
		"app/example/.terraform-version":                 "1.5.7",
		"backend/main.tofu":                              "terraform {\n  backend \"s3\" {}\n}",
		"modules/vpc/main.tf":                            `terraform { required_version = ">= 0.13" }`,
		"node_modules/x/.tool-versions":                  "",
		"team/.tfwrap.hcl":                               "",
	} {
		testenv.WriteFile(t, filepath.Join(top, name), content)
	}
	for _, tt := range []struct {
		dir       string
		recursive bool
		want      string
	}{
		{"", false, "@ @/app @/app/example @/backend @/team"},
		{"app", false, "@/app"},
		{"app", true, "@/app @/app/example"},
	} {
		dirs, err := Find(filepath.Join(top, tt.dir), tt.recursive)
		if got := strings.ReplaceAll(strings.Join(dirs, " "), top, "@"); err != nil || got != tt.want {
			t.Errorf("%+v: got %s, %v", tt, got, err)
		}
	}
	if _, err := Find(filepath.Join(top, "app/main.tf"), false); err == nil || !strings.Contains(err.Error(), "is not a directory") {
		t.Errorf("a file: got %v", err)
	}
}

func TestParsePlatforms(t *testing.T) {
	got, err := ParsePlatforms([]string{"linux_amd64", " Linux/ARM64", "darwin-arm64"})
	if err != nil || !slices.Equal(got, []string{"linux_amd64", "linux_arm64", "darwin_arm64"}) {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := ParsePlatforms([]string{"mac"}); err == nil || !strings.Contains(err.Error(), "such as linux_amd64") {
		t.Errorf("got %v", err)
	}
}
