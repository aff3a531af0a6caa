package cliconfig

import (
	"fmt"
	"testing"

	svchost "github.com/hashicorp/terraform-svchost"

	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

func load(t *testing.T, cliName string, files map[string]string, variables ...string) (*Config, error) {
	home := t.TempDir()
	for name, content := range files {
		testenv.WriteFile(t, home+"/"+name, content)
	}
	return Load(append(environ.Env{"HOME=" + home}, variables...), home, cliName)
}

func TestMethodsFollowIncludeAndExclude(t *testing.T) {
	c, err := load(t, terraform.Tofu, map[string]string{".tofurc": `provider_installation {
		dev_overrides {
			"Null" = "/a"
			"example.com:443/a/b" = "/b"
		}
		filesystem_mirror {
			path    = "/m"
			include = ["hashicorp/*", "Example.com/*/*"]
		}
		direct { exclude = ["example.com/*/*"] }
	}`})
	testenv.Must(t, err)
	for source, want := range map[string]string{
		"registry.opentofu.org/hashicorp/aws": "[{filesystem_mirror /m false} {direct  false}]",
		"registry.terraform.io/hashicorp/aws": "[{direct  false}]",
		"example.com/a/b":                     "[{filesystem_mirror /m false}]",
	} {
		if got := fmt.Sprint(c.Methods(source)); got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
	if got := fmt.Sprint(c.DevOverrides()); got != "[registry.opentofu.org/hashicorp/null example.com/a/b]" {
		t.Errorf("overrides: %s", got)
	}
}

func TestWhereATokenComesFrom(t *testing.T) {
	token := func(value string) string { return `credentials "my-host.example" { token = "` + value + `" }` }
	files := map[string]string{".terraformrc": token("terraformrc"), ".tofurc": token("tofurc"), "named": token("named")}
	for _, c := range []struct{ cli, variable, want string }{
		{terraform.Terraform, "A=", "terraformrc"},
		{terraform.Tofu, "A=", "tofurc"},
		{terraform.Tofu, "TF_CLI_CONFIG_FILE=named", "named"},
		{terraform.Tofu, "TF_CLI_CONFIG_FILE=missing", ""},
		{terraform.Terraform, "TF_TOKEN_my__host_example=variable", "variable"},
		{terraform.Terraform, "TF_TOKEN_my_host_example=another", "terraformrc"},
	} {
		config, err := load(t, c.cli, files, c.variable)
		testenv.Must(t, err)
		if got, err := config.Token(t.Context(), svchost.Hostname("my-host.example")); err != nil || got != c.want {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}
}

func TestWhatTheCLIRefusesIsAnError(t *testing.T) {
	installation := func(body string) string { return "provider_installation {\n" + body + "\n}\n" }
	for content, want := range map[string]string{
		installation(`network_mirror { url = "http://example.com/" }`): "https url",
		installation(`filesystem_mirror {}`):                           "needs a path",
		installation(`direct { include = ["*/a/b"] }`):                 "only as a whole part",
		installation("direct {}\ndev_overrides {}"):                    "must come before",
		installation("") + installation(""):                            "already",
		"\xff\xfea\x00=\x001\x00":                                      ".terraformrc",
	} {
		_, err := load(t, terraform.Terraform, map[string]string{".terraformrc": content})
		testenv.Contains(t, fmt.Sprint(err), want)
	}
}
