package module

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestAFileIsInvalidOnlyIfTheCLIRefusesIt(t *testing.T) {
	const resource = "resource \"null_resource\" \"x\" {\n}\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(resource)
	for _, c := range []struct{ name, content, want string }{
		{"main.tf", "\ufeff" + resource, "read"},
		{"main.tf", strings.ReplaceAll(resource, "\n", "\r\n"), "read"},
		{"main.tf", utf16, "invalid"},
		{"main.tf.json", "\ufeff{}", "invalid"},
		{"main.tf", "x = " + strings.Repeat("[", 20_000), "past a limit"},
	} {
		got := "read"
		if m := loadFiles(t, map[string]string{c.name: c.content}); len(m.Faults) > 0 {
			got = map[bool]string{true: "invalid", false: "past a limit"}[m.Faults[0].Invalid]
		}
		if got != c.want {
			t.Errorf("%s %.20q is %s, want %s", c.name, c.content, got, c.want)
		}
	}
}

func TestRequirements(t *testing.T) {
	for config, want := range map[string]string{
		`resource "aws_vpc" "x" {}`:                                  "[{hashicorp/aws [] false}]",
		`data "terraform_remote_state" "x" {}`:                       "[]",
		`resource "aws_vpc" "x" { provider = other.west }`:           "[{hashicorp/other [] false}]",
		requiringNull(`"~> 3.0"`):                                    "[{hashicorp/null [~> 3.0] false}]",
		requiringNull(`{ source = "Example.com:443/Acme/nothing" }`): "[{example.com/acme/nothing [] false}]",
	} {
		if got := fmt.Sprint(loadFiles(t, map[string]string{"main.tf": config}).Providers); got != want {
			t.Errorf("%s: got %s, want %s", config, got, want)
		}
	}
}

func TestSecretsAreFoundByName(t *testing.T) {
	got := loadFiles(t, map[string]string{
		"main.tf": `
			variable "db_pass" { default = "short name" }
			variable "token_file" { default = "a path" }
			provider "x" { sentry_dsn = "an argument" }
			resource "aws_key_pair" "x" {}`,
		".terraform/terraform.tfstate": `{"backend": {"config": {"key": "a state", "workspace_key_prefix": "envs", "secret_key": "recorded"}}}`,
	}).Secrets()
	if want := []string{"an argument", "recorded", "short name"}; !slices.Equal(got.Sensitive, want) || got.Generates {
		t.Errorf("got %+v, want %q", got, want)
	}
}
