package tools

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

func TestCatalogueSpellsEachPublishersNames(t *testing.T) {
	for _, tt := range []struct{ name, platform, url, path, checksums string }{
		{"kubectl", "darwin_arm64", "/v1.2.3/bin/darwin/arm64/kubectl", "", "/arm64/kubectl.sha256"},
		{"helm", "linux_arm64", "/helm-v1.2.3-linux-arm64.tar.gz", "linux-arm64/helm", "arm64.tar.gz.sha256sum"},
		{"aws", "linux_arm64", "/awscli-exe-linux-aarch64-1.2.3.zip", "aws/dist/aws", ""},
		{"jq", "darwin_amd64", "/jq-1.2.3/jq-macos-amd64", "", "/jq-1.2.3/sha256sum.txt"},
		{"kubectl-oidc_login", "linux_amd64", "/v1.2.3/kubelogin_linux_amd64.zip", "kubelogin", ".zip.sha256"},
		{"aws-iam-authenticator", "linux_amd64", "_1.2.3_linux_amd64", "", "/v1.2.3/authenticator_1.2.3_checksums.txt"},
	} {
		r, err := recipeFor(config.Tool{Name: tt.name})
		testenv.Must(t, err)
		r = r.fill("1.2.3", tt.platform)
		if !strings.HasSuffix(r.URL, tt.url) || r.Path != tt.path || !strings.HasSuffix(r.Checksums, tt.checksums) {
			t.Errorf("%s: got %+v", tt.name, r)
		}
	}
}

func TestEveryRecipeIsWholeAndDocumented(t *testing.T) {
	page := testenv.ReadFile(t, filepath.Join(testenv.Root(), "docs", "pins.md"))
	for name, r := range catalogue() {
		one, other := r.fill("1.2.3", "linux_amd64"), r.fill("1.2.3", "darwin_arm64")
		if !strings.HasPrefix(one.URL, "https://") || !strings.Contains(one.URL, "1.2.3") || one.URL == other.URL ||
			strings.Contains(one.URL+one.Path+one.Checksums, "$") {
			t.Errorf("%s: got %+v", name, one)
		}
		if host := strings.Split(one.URL, "/")[2]; !strings.Contains(page, "| `"+name+"` | `"+host+"` |") {
			t.Errorf("docs/pins.md has no row for %s on %s", name, host)
		}
	}
}

func TestAWSIsLeftToPathOnMacOS(t *testing.T) {
	if aws := catalogue()["aws"]; !aws.covers("linux_arm64") || aws.covers("darwin_arm64") {
		t.Errorf("got %+v", aws)
	}
}
