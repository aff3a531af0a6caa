package secretname

import (
	"strings"
	"testing"
)

func TestWhichNamesHoldASecret(t *testing.T) {
	for want, names := range map[bool]string{
		true: "token db_password dbPass client-secret role_secret_id access_key apikey privatekey_pem sshkey_data credentials " +
			"oidcjwt conn_str connection_string proxyauthorization SLACK_WEBHOOK_URL TF_TOKEN_example_host sentry_dsn key",
		false: "region token_file secret_arn kms_key_id key_name monkey compass author PWD GOOGLE_APPLICATION_CREDENTIALS _",
	} {
		for name := range strings.FieldsSeq(names) {
			if Is(name) != want {
				t.Errorf("%s: want %v", name, want)
			}
		}
	}
}
