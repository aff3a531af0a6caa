package credhelper_test

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/golang-jwt/jwt/v5"

	"github.com/tfwrap/tfwrap/internal/test/standin/sts"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

var userKeys = []string{"AWS_ACCESS_KEY_ID=" + sts.UserKey, "AWS_SECRET_ACCESS_KEY=" + sts.UserSecret}

const askForV1 = `KUBERNETES_EXEC_INFO={"kind":"ExecCredential","apiVersion":"client.authentication.k8s.io/v1","spec":{}}`

// builtin returns tfwrap under the name of a tool.
func builtin(t testing.TB, name string) string {
	link := filepath.Join(t.TempDir(), name)
	testenv.Must(t, os.Symlink(testenv.Tfwrap(t), link))
	return link
}

func realAWS(t testing.TB) string { return testenv.Program(t, "awscli-2.36.47", "aws") }

// command has a home with three profiles, and no way to the metadata service.
func command(t testing.TB, program, args string, env ...string) *exec.Cmd {
	home := t.TempDir()
	process := testenv.WriteFile(t, home+"/keys", fmt.Sprintf(
		"#!/bin/sh\necho '{\"Version\": 1, \"AccessKeyId\": %q, \"SecretAccessKey\": %q}'\n", sts.UserKey, sts.UserSecret))
	testenv.WriteFile(t, home+"/.aws/credentials", "[ci]\naws_access_key_id = "+sts.UserKey+"\naws_secret_access_key = "+sts.UserSecret+"\n")
	testenv.WriteFile(t, home+"/.aws/config", "[profile ci]\nregion = eu-north-1\n"+
		"[profile chained]\nregion = us-west-2\nsource_profile = ci\nrole_arn = "+sts.Role+"\n"+
		"[profile process]\nregion = sa-east-1\ncredential_process = "+process+"\n")
	testenv.Must(t, os.Symlink("/bin/sh", home+"/sh"))
	cmd := exec.Command(program, strings.Fields(args)...)
	cmd.Env = append([]string{"HOME=" + home, "PATH=" + home, "AWS_EC2_METADATA_DISABLED=true"}, env...)
	return cmd
}

var changing = regexp.MustCompile(`k8s-aws-v1\.[\w-]+|\d{4}-\d\d-\d\dT[\d:]+Z`)

func callerIn(t *testing.T, output string) sts.Caller {
	t.Helper()
	found := changing.FindAllString(output, -1)
	caller, err := sts.Verify(found[len(found)-1], "prod")
	if err != nil {
		t.Fatalf("%v:\n%s", err, output)
	}
	if _, err := sts.Verify(found[len(found)-1], "another"); err == nil {
		t.Error("the token is good for another cluster")
	}
	return caller
}

func TestTheTokenIsTheRealCLIs(t *testing.T) {
	t.Parallel()
	const get = "eks get-token --cluster-name prod"
	for name, c := range map[string]struct {
		args         string
		env          []string
		user, region string
	}{
		"flags in any order": {"--region=eu-west-1 eks --output json get-token --cluster-id prod", userKeys, "user", "eu-west-1"},
		"version 1":          {get, append([]string{askForV1, "AWS_REGION=ap-south-1"}, userKeys...), "user", "ap-south-1"},
		"no region":          {get, userKeys, "user", "us-east-1"},
		"China":              {get + " --region cn-north-1", userKeys, "user", "cn-north-1"},
		"a profile as text":  {get + " --profile ci --output text", nil, "user", "eu-north-1"},
		"a role as YAML":     {get + " --role " + sts.Role + " --output yaml", []string{"AWS_PROFILE=ci"}, "role", "eu-north-1"},
		"a profile's role":   {get + " --profile chained --query status.token", userKeys, "role", "us-west-2"},
		"a process":          {get, []string{"AWS_PROFILE=process"}, "user", "sa-east-1"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			env := slices.Clone(c.env)
			if c.user == "role" {
				env = append(env, "AWS_ENDPOINT_URL_STS="+sts.Start(t))
			}
			want := testenv.Run(t, command(t, realAWS(t), c.args, env...)).Want(0).Stdout
			got := testenv.Run(t, command(t, builtin(t, "aws"), c.args, env...)).Want(0).Stdout
			if changing.ReplaceAllString(got, "…") != changing.ReplaceAllString(want, "…") {
				t.Errorf("printed\n%s\nand the real CLI\n%s", got, want)
			}
			if caller := callerIn(t, got); caller != callerIn(t, want) || caller.Name != c.user || caller.Region != c.region {
				t.Errorf("signed as %+v, and by the real CLI as %+v", caller, callerIn(t, want))
			}
		})
	}
}

func TestTheAuthenticatorAnswersInTheVersionThatIsAskedFor(t *testing.T) {
	t.Parallel()
	output := testenv.Run(t, command(t, builtin(t, "aws-iam-authenticator"), "token -i prod --region eu-west-1", append(userKeys, askForV1)...)).Want(0).Stdout
	testenv.Contains(t, output, `"client.authentication.k8s.io/v1"`)
	if caller := callerIn(t, output); caller != (sts.Caller{Name: "user", Host: "sts.eu-west-1.amazonaws.com", Region: "eu-west-1"}) {
		t.Errorf("signed as %+v", caller)
	}
}

func TestWhatABuiltinCannotDoIsSaid(t *testing.T) {
	t.Parallel()
	endpoint := "AWS_ENDPOINT_URL_STS=" + sts.Start(t)
	for args, want := range map[string]struct {
		code int
		says string
	}{
		"s3 ls":         {252, `tool "aws"`},
		"eks get-token": {252, "--cluster-name"},
		"eks get-token --cluster-name prod --nosuch":                                                  {252, "nosuch"},
		"eks get-token --cluster-name prod":                                                           {255, "Unable to locate credentials"},
		"eks get-token --cluster-name p --profile no":                                                 {255, "profile, no"},
		"eks get-token --cluster-name p --profile ci --role-arn arn:aws:iam::111122223333:role/other": {255, "not authorized to perform: sts:AssumeRole"},
	} {
		result := testenv.Run(t, command(t, builtin(t, "aws"), args, endpoint)).Want(want.code)
		if testenv.Contains(t, result.Stderr, "built into tfwrap", want.says); result.Stdout != "" {
			t.Errorf("%s printed %q", args, result.Stdout)
		}
	}
}

func TestTheGKEPluginTradesAServiceAccountsKeyForAToken(t *testing.T) {
	t.Parallel()
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	testenv.Must(t, err)
	google := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		claims := jwt.MapClaims{}
		_, err := jwt.ParseWithClaims(r.FormValue("assertion"), claims, func(*jwt.Token) (any, error) { return &key.PublicKey, nil })
		switch {
		case r.URL.Path == "/token" && err == nil && strings.Contains(fmt.Sprint(claims["scope"]), "cloud-platform"):
			fmt.Fprint(w, `{"access_token": "own", "token_type": "Bearer", "expires_in": 3600}`)
		case r.URL.Path == "/v1/projects/-/serviceAccounts/deploy@p.example:generateAccessToken" && r.Header.Get("Authorization") == "Bearer own":
			fmt.Fprint(w, `{"accessToken": "borrowed", "expireTime": "2099-01-01T00:00:00Z"}`)
		default:
			t.Errorf("Google got an unexpected request for %s: %v", r.URL, err)
		}
	}))
	defer google.Close()
	account, _ := json.Marshal(map[string]string{
		"type": "service_account", "client_email": "ci@p.example", "token_uri": google.URL + "/token",
		"private_key": string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})),
	})
	env := []string{
		"GOOGLE_APPLICATION_CREDENTIALS=" + testenv.WriteFile(t, t.TempDir()+"/key.json", string(account)),
		"CLOUDSDK_API_ENDPOINT_OVERRIDES_IAMCREDENTIALS=" + google.URL, askForV1,
	}
	for args, token := range map[string]string{
		"": "own", "--use_application_default_credentials": "own", "--impersonate_service_account=deploy@p.example": "borrowed",
	} {
		output := testenv.Run(t, command(t, builtin(t, "gke-gcloud-auth-plugin"), args, env...)).Want(0).Stdout
		testenv.Contains(t, output, `"token": "`+token+`"`, `"client.authentication.k8s.io/v1"`, "expirationTimestamp")
	}
}

func BenchmarkGetToken(b *testing.B) {
	for name, program := range map[string]string{"real": realAWS(b), "built-in": builtin(b, "aws")} {
		b.Run(name, func(b *testing.B) {
			var cmd *exec.Cmd
			for b.Loop() {
				cmd = command(b, program, "eks get-token --cluster-name prod --region eu-west-1", userKeys...)
				testenv.Run(b, cmd).Want(0)
			}
			b.ReportMetric(float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, "peak-MiB-on-Linux")
		})
	}
}
