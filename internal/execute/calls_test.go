package execute

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfwrap/tfwrap/internal/terraform/args"
	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
	"github.com/tfwrap/tfwrap/internal/terraform/module"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
	"github.com/tfwrap/tfwrap/policy"
)

func TestADirectPlanIsJudgedByAllThatItMayHaveRead(t *testing.T) {
	type files = map[string]string
	const shell = "terraform {\nrequired_providers {\nsh = { source = \"scottwinkler/shell\" }\n}\n}\n"
	const shellRead = shell + "data \"shell_script\" \"x\" { provider = sh }\n"
	const shellLocked = "provider \"registry.terraform.io/scottwinkler/shell\" {\n  version = \"1.7.10\"\n}\n"
	for name, tt := range map[string]struct {
		files               files
		flags, may, inState string
		want                bool
	}{
		"lookups":              {files: files{"main.tf": "data \"aws_ami\" \"x\" {}\nresource \"terraform_data\" \"x\" {}"}, inState: "aws_vpc", want: true},
		"a GET":                {files: files{"main.tf": `data "http" "x" { url = "x" }`}, want: true},
		"a HEAD by a variable": {files: files{"main.tf": "variable \"m\" { default = \"HEAD\" }\ndata \"http\" \"x\" { method = var.m }"}, want: true},
		"a POST by a variable": {files: files{"main.tf": "variable \"m\" { default = \"HEAD\" }\ndata \"http\" \"x\" { method = var.m }"}, flags: "-var=m=POST"},
		"a computed method":    {files: files{"main.tf": `data "http" "x" { method = each.value }`}},
		"an override":          {files: files{"main.tf": `data "http" "x" {}`, "override.tf.json": `{"data": {"http": {"x": {"method": "POST"}}}}`}},
		"a check":              {files: files{"main.tf": "check \"c\" {\ndata \"external\" \"x\" {}\n}"}},
		"a child in JSON":      {files: files{"main.tf": `module "m" { source = "./m" }`, "m/main.tf.json": `{"check": {"c": {"data": {"external": {"x": {}}}}}}`}},
		"an ephemeral Lambda":  {files: files{"main.tf": `ephemeral "aws_lambda_invocation" "x" {}`}},
		"a borrowed name":      {files: files{"main.tf": shell + `data "aws_ami" "x" { provider = sh }`}},
		"a removed resource":   {files: files{"main.tf": "", lockfile.Name: shellLocked}},
		"a removed token":      {files: files{"main.tf": `resource "vault_mount" "x" {}`}, inState: "vault_token"},
		"an allowed type":      {files: files{"main.tf": shellRead, lockfile.Name: shellLocked}, may: "shell_script", want: true},
		"another in state":     {files: files{"main.tf": shellRead, lockfile.Name: shellLocked}, may: "shell_script", inState: "shell_other"},
		"unseen refreshes":     {files: files{"main.tf": shellRead, lockfile.Name: shellLocked}, may: "shell_script", flags: "-refresh=false"},
		"a function":           {files: files{"main.tf": shellRead + `resource "terraform_data" "x" { input = provider::sh::run("x") }`}, may: "shell_script"},
		"an allowed provider":  {files: files{"main.tf": "", lockfile.Name: shellLocked}, may: "scottwinkler/shell", inState: "shell_script", want: true},
	} {
		dir := t.TempDir()
		testenv.WriteFile(t, filepath.Join(dir, ".terraform/modules/modules.json"), `{"Modules": [{"Key": "m", "Source": "./m", "Dir": "m"}]}`)
		for path, text := range tt.files {
			testenv.WriteFile(t, filepath.Join(dir, path), text)
		}
		inv := args.Parse(strings.Fields("plan "+tt.flags), nil)
		module := module.Load(module.Options{Dir: dir, DataDir: filepath.Join(dir, ".terraform"), Inv: inv})
		calls := possibleCalls(module, dir, inv, seenCalls{ResourceTypes: strings.Fields(tt.inState)})
		if verdict := (policy.Policy{Repeatable: strings.Fields(tt.may)}).MayRepeatCalls(calls...); module.Incomplete || verdict.Allowed != tt.want {
			t.Errorf("%s: %+v for %+v, with the faults %v", name, verdict, calls, module.Faults)
		}
	}
}

func TestOnlyKnownCommandLinesAreRepeated(t *testing.T) {
	for line, want := range map[string]bool{
		"plan -out=x -var a=b -no-color": true, "init -upgrade -input=false": true, "apply": false, "plan -help": false,
		"plan -generate-config-out=x.tf": false, "plan -var-file=/dev/null": false, "plan -target-file=/dev/null": false,
		"init -migrate-state": false, "init -force-copy": false, "init -from-module=x": false, "plan -something-new": false,
	} {
		if got := repeatableCommand(args.Parse(strings.Fields(line), nil), t.TempDir()); got != want {
			t.Errorf("%s: %v", line, got)
		}
	}
}

func TestWhichLocksOutliveTheirProcess(t *testing.T) {
	for backend, want := range map[string]bool{
		`"local"`: false, `"http", "config": {"lock_address": null}`: false, `"http", "config": {"lock_address": "x"}`: true,
		`"s3", "config": {"use_lockfile": null}`: false, `"s3", "config": {"use_lockfile": true}`: true,
		`"s3", "config": {"dynamodb_table": "x"}`: true, `"gcs"`: true, `damaged`: true,
	} {
		dir := t.TempDir()
		testenv.WriteFile(t, filepath.Join(dir, "terraform.tfstate"), `{"backend": {"type": `+backend+`}}`)
		if lockOutlives(args.Parse([]string{"plan"}, nil), dir, nil) != want || lockOutlives(args.Parse([]string{"plan", "-lock=false"}, nil), dir, nil) {
			t.Errorf("%s: want %v, and false without locking", backend, want)
		}
	}
}
