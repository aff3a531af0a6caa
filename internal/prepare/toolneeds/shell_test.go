package toolneeds

import (
	"strings"
	"testing"

	"github.com/tfwrap/tfwrap/internal/terraform/module"
)

// commands lists the programs, with a question mark after each that is not certain.
func commands(needs []Need) string {
	var names []string
	for _, need := range needs {
		if !need.Certain {
			need.Command += "?"
		}
		names = append(names, need.Command)
	}
	return strings.Join(names, " ")
}

func TestTheProgramThatAScriptStartsWith(t *testing.T) {
	for script, want := range map[string]string{
		"jq . file":                      "jq",
		"# note\nset -eu\n\nkubectl get": "kubectl",
		"A=1 \\\n helm list":             "helm",
		"env A=1 helm list":              "env helm",
		"bash -ec 'jq .'":                "bash jq",
		"bash -o pipefail -c 'jq .'":     "bash jq",
		"bash -lc 'jq .'":                "bash",
		"jq . || true":                   "jq?",
		"PATH=/opt/bin jq .":             "jq?",
		"jq 'a\nb'":                      "jq",
		"cd dir && jq .":                 "",
		"$TOOL run":                      "",
		module.Gap + " run":              "",
		"":                               "",
	} {
		if got := commands(Need{Certain: true}.script(script)); got != want {
			t.Errorf("%q needs %q, want %q", script, got, want)
		}
	}
}

func TestWhichNeedsABuiltinCanMeet(t *testing.T) {
	for command, want := range map[string]string{
		"aws eks get-token --cluster-name c":             "aws",
		"aws eks get-token --cluster-name " + module.Gap: "aws",
		module.Gap + " eks get-token --cluster-name c":   "aws",
		"aws-iam-authenticator token -i c":               "aws-iam-authenticator",
		"aws s3 ls":                                      "",
		"aws s3 ls " + module.Gap:                        "",
		"/opt/aws eks get-token --cluster-name c":        "",
		"kubelogin get-token":                            "",
	} {
		words := strings.Split(command, " ")
		if got := (Need{Command: words[0], Args: words[1:]}).builtin(); got != want {
			t.Errorf("%q gets %q, want %q", command, got, want)
		}
	}
}
