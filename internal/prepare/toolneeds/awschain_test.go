package toolneeds

import (
	"testing"

	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

func TestACredentialProcessIsNeededOnlyIfTheSDKReachesIt(t *testing.T) {
	home := t.TempDir()
	testenv.WriteFile(t, home+"/.aws/config", `[default]
credential_process = broker get
[profile role]
role_arn = arn:aws:iam::123456789012:role/r
source_profile = default
[profile keys]
aws_access_key_id = a
aws_secret_access_key = b
credential_process = unused
`)
	for _, c := range []struct{ variable, chosen, want string }{
		{"A=1", "", "broker"},
		{"AWS_PROFILE=role", "", "broker"},
		{"AWS_PROFILE=keys", "", ""},
		{"AWS_PROFILE=undefined", "", ""},
		{"AWS_ACCESS_KEY_ID=a", "", ""},
		{"AWS_ACCESS_KEY_ID=a", "role", "broker"},
	} {
		chain := awsChain{env: environ.Env{"HOME=" + home, c.variable}, dir: home, chosen: c.chosen}
		if got := commands(Need{Certain: true}.credentialProcess(chain)); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
