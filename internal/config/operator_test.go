package config

import (
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"github.com/tfwrap/tfwrap/internal/sys/disk"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
	"github.com/tfwrap/tfwrap/policy"
)

func loadOperator(t *testing.T, dir, text string) (Operator, error) {
	t.Helper()
	testenv.WriteFile(t, filepath.Join(dir, "etc", "operator.hcl"), text)
	return LoadOperator(environ.Env{"TFWRAP_CONFIG=etc/operator.hcl", "HOME=/home/me"}, dir)
}

// The rules hold functions, which DeepEqual never finds equal, so a policy is compared by what it decides.
func checkSamplePolicy(t *testing.T, p policy.Policy) {
	t.Helper()
	for i, tt := range []struct {
		verdict   policy.Verdict
		refusedBy string
	}{
		{p.MayUseCLI("tofu", "1.11.5"), ""},
		{p.MayUseCLI("terraform", "1.3.9"), "policy.clis.allow"},
		{p.MayUseProvider("hashicorp/aws", "6.46.0"), ""},
		{p.MayUseProvider("hashicorp/external", ""), "policy.providers.deny"},
		{p.MayUseProvider("acme/widget", ""), "policy.providers.allow"},
		{p.MayUseTool("jq", "1.8.2", false), "policy.tools.allow"},
		{p.MayUseTool("jq", "1.8.2", true), "policy.tool_urls"},
		{p.MayDownload("cdn.example.net"), "policy.hosts.deny"},
		{p.MayRepeat("http"), "policy.never_repeat"},
		{p.MayRepeat("aws_lambda_invocation"), "policy.may_repeat"},
	} {
		if tt.verdict.Rule != tt.refusedBy {
			t.Errorf("decision %d: got %+v, want %q", i, tt.verdict, tt.refusedBy)
		}
	}
	limits := map[string]time.Duration{"plan": 30 * time.Minute, "apply": 2 * time.Hour}
	if !p.PreflightFails || p.Restarts != 1 || p.Attempts != 5 || p.RetryBudget != 90*time.Second || !reflect.DeepEqual(p.TimeLimits, limits) {
		t.Errorf("got %+v", p)
	}
	bad := p.KnownBad("acme/widget", "1.2.3", []string{"widget_thing"})
	if len(p.Defects) != len(policy.Default().Defects)+1 || len(bad) != 1 || bad[0].FixedIn != "1.2.4" || bad[0].Note != "it loses tags" {
		t.Errorf("got the defects %+v", p.Defects)
	}
}

func TestOperatorFileHoweverItIsSaved(t *testing.T) {
	for name, save := range savedAs {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			got, err := loadOperator(t, dir, save(sample(t, "operator.hcl")))
			testenv.Must(t, err)
			checkSamplePolicy(t, got.Policy)
			got.Policy = policy.Policy{}
			want := Operator{
				Releases: map[string]Release{"tofu": {URL: "https://mirror.example.com/tofu"}},
				CAFiles:  []string{filepath.Join(dir, "etc", "ca.pem"), "/etc/ssl/corp.pem"},
				Paths:    Paths{Variables: []string{"CORP_TOKEN_FILE"}},
				GitHub: GitHub{
					APIURL: "https://github.example.com/api/v3", TokenFile: "/home/me/token",
					AppID: 1234, AppInstallationID: 5678, AppKeyFile: "/var/app/key.pem", Deadline: 10 * time.Second,
				},
				Store:   disk.Budget{MaxBytes: 20 << 30, MaxAge: 14 * day},
				Journal: disk.Budget{MaxBytes: 1.5e9, MaxAge: 30 * day},
				Sidecar: Sidecar{TokenFile: "/var/pages/token"},
				Pins:    Pins{CLIs: []CLIPin{{"terraform", "1.15.5", 51}}, Providers: []ProviderPin{{"hashicorp/aws", "6.46.0"}}},
			}
			if !reflect.DeepEqual(got, want) {
				t.Errorf("got  %+v\nwant %+v", got, want)
			}
		})
	}
}

func TestOperatorFileMistakes(t *testing.T) {
	in := func(line string) string { return "policy {\n  " + line + "\n}" }
	for text, want := range map[string]string{
		`polcy {}`:                       `:1: "polcy" is not known here; did you mean "policy"?`,
		`policy = {}`:                    `write policy { ... }`,
		"policy {}\npolicy {}":           `:2: policy is already set in line 1`,
		in(`providers { denny = [] }`):   `:2: "denny" is not known here; did you mean "deny"?`,
		in(`providers { deny = "aws" }`): `expected a list`,
		in(`providers { deny = null }`):  `expected a list`,
		in(`providers { deny = ["https://registry.example.com/a/b"] }`): `expected a provider's source`,
		in(`providers { deny = ["hashicorp/aws@5.0.0"] }`):              `not one name`,
		in(`clis { deny = ["terrafrom < 1"] }`):                         `did you mean "terraform"?`,
		in(`hosts { deny = ["https://example.com"] }`):                  `expected a host alone`,
		in(`never_repeat = ["data.http.hook"]`):                         `a type alone`,
		in(`may_repeat = ["acme/widget >= 2"]`):                         `a provider's source`,
		in(`may_repeat = ["example.com/widget"]`):                       `a provider's source`,
		in(`preflight = "fails"`):                                       `did you mean "fail"?`,
		in(`tool_urls = "no"`):                                          `expected one of true, false`,
		in(`restarts = -1`):                                             `unexpected "-"`,
		in(`time_limits = { aply = "1h" }`):                             `did you mean "apply"?`,
		in(`time_limits = { plan = 30 }`):                               `"30" is not a duration`,
		in(`known_bad "hashicorp/aws" {}`):                              `needs versions`,
		`store { max_size = 20 }`:                                       `"20" is not a size`,
		`store { max_size = "20 gigs" }`:                                `is not a size`,
		`releases "terraform" { url = "mirror.example.com" }`:           `expected a URL`,
		`releases "terraform" { key_file = "missing.asc" }`:             `missing.asc: no such file`,
		`releases "terraform" { key_file = "operator.hcl" }`:            `holds no public key`,
		"pins {\n  cli \"tofu\" { version = \"1.11\" }\n}":              `:2: "1.11" is not one version`,
		"pins {\n  provider \"aws\" { version = \"6.46.0\" }\n}":        `not a provider's source`,
	} {
		_, err := loadOperator(t, t.TempDir(), text)
		wantMistake(t, err, "operator.hcl:", want)
	}
}

func TestAMistakeNeverQuotesAURLsPassword(t *testing.T) {
	_, err := loadOperator(t, t.TempDir(), `releases "tofu" { url = "ftp://me:hunter22@example.com" }`)
	wantMistake(t, err, "expected a URL")
	testenv.Lacks(t, err.Error(), "hunter22")
}

func TestWithoutAFileNothingIsDenied(t *testing.T) {
	op, err := LoadOperator(nil, "/")
	testenv.Must(t, err)
	if p := op.Policy; !p.MayUseProvider("a/b", "1.0.0").Allowed || !p.MayUseTool("x", "1", true).Allowed || len(p.TimeLimits) > 0 {
		t.Errorf("got %+v", p)
	}
}

func TestAPolicyIsNeverDroppedSilently(t *testing.T) {
	dir := t.TempDir()
	_, err := LoadOperator(environ.Env{"TFWRAP_CONFIG=missing.hcl"}, dir)
	wantMistake(t, err, "TFWRAP_CONFIG names "+dir+"/missing.hcl")

	testenv.WriteFile(t, filepath.Join(dir, "operator.hcl"), "")
	_, err = LoadOperator(environ.Env{"TFWRAP_CONFIG=operator.hcl", "ATLANTIS_TERRAFORM_VERSION=1.15.5"}, dir)
	wantMistake(t, err, "a file of the pull request")
}
