package atlantis

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

func TestDetect(t *testing.T) {
	base := environ.Env{"ATLANTIS_TERRAFORM_VERSION=1.5.7", "WORKSPACE=prod"}
	for dir, want := range map[string]Job{
		"/data/repos/acme/infra/7/prod/a/b":             {Root: "/data/repos/acme/infra/7/prod", PullRequest: report.PullRequest{Repo: "acme/infra", Number: 7}},
		"/data/repos/acme/infra/7/prod/repos/x/y/9/z/w": {Root: "/data/repos/acme/infra/7/prod", PullRequest: report.PullRequest{Repo: "acme/infra", Number: 7}},
		"/data/repos/acme/infra/-12/prod":               {Root: "/data/repos/acme/infra/-12/prod"},
		"/elsewhere":                                    {},
	} {
		job := Detect(base.With("DIR", dir))
		if job.Root != want.Root || job.PullRequest != want.PullRequest {
			t.Errorf("%s: got %+v", dir, job)
		}
	}
	if job := Detect(environ.Env{"WORKSPACE=/var/jenkins", "DIR=/x", "PLANFILE=plan"}); job != nil {
		t.Errorf("another CI system's variables gave %+v", job)
	}
}

func TestCommentArgs(t *testing.T) {
	for encoded, want := range map[string][]string{
		``:                             nil,
		`\-\v\a\r,\a\=\b\,\c,\-\t\=\x`: {"-var", "a=b,c", "-t=x"},
		`\\\$\(\ \),`:                  {`\$( )`, ""},
	} {
		if got, err := decodeCommentArgs(encoded); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", encoded, got, err)
		}
	}
	for _, mangled := range []string{`\Ã\æ`, "\\\xc3"} {
		if _, err := decodeCommentArgs(mangled); err == nil {
			t.Errorf("%q was accepted", mangled)
		}
	}
}

func step(dir, typed, commentArgs string) *Step {
	job := &Job{Workspace: "prod", planFile: filepath.Join(dir, "prod.tfplan"), showFile: filepath.Join(dir, "prod.json"), commentArgs: commentArgs}
	return job.Step(args.Parse(strings.Fields(typed), nil), dir)
}

func TestArgs(t *testing.T) {
	dir := t.TempDir()
	testenv.WriteFile(t, filepath.Join(dir, "env/prod.tfvars"), "")
	testenv.WriteFile(t, filepath.Join(dir, "prod.tfplan"), "")
	for typed, want := range map[string]string{
		"init -reconfigure": "init -input=false -reconfigure",
		"plan":              "plan -input=false -refresh -out ./prod.tfplan c -var-file ./env/prod.tfvars",
		"plan -out=own -x":  "plan -input=false -refresh c -var-file ./env/prod.tfvars -out=own -x",
		"show":              "show -json ./prod.tfplan",
		"import -x":         "import -input=false -x c",
		"state rm own":      "state rm own",
	} {
		args, err := step(dir, typed, `\c`).Args()
		if got := strings.ReplaceAll(strings.Join(args, " "), dir, "."); err != nil || got != want {
			t.Errorf("%s: got %s, %v", typed, got, err)
		}
	}
	for _, typed := range []string{"output", "show -json other", "plan -help", "version"} {
		if step(dir, typed, "") != nil {
			t.Errorf("%s is no built-in step", typed)
		}
	}
}

func TestARemotePlanIsRefused(t *testing.T) {
	dir := t.TempDir()
	testenv.WriteFile(t, filepath.Join(dir, "prod.tfplan"), remotePlanHeader+"Plan: 1 to add")
	if _, err := step(dir, "apply", "").Args(); err == nil || !strings.Contains(err.Error(), "remote operations") {
		t.Errorf("got %v", err)
	}
}

func TestPlanOutput(t *testing.T) {
	const plan = "\n\x1b[1ma: Refreshing state...\x1b[0m\nb: Refreshing state... [id=1]\n\n  \x1b[32m+\x1b[0m resource\n      + id\n  - gone\n"
	for failed, want := range map[bool]string{
		false: "\n+ resource\n      + id\n- gone\n",
		true:  "\na: Refreshing state...\nb: Refreshing state... [id=1]\n\n  + resource\n      + id\n  - gone\n",
	} {
		var shown strings.Builder
		output := step("", "plan", "").Output(&shown)
		for chunk := range slices.Chunk([]byte(plan), 3) {
			_, _ = output.Write(chunk)
		}
		if testenv.Must(t, output.End(failed)); shown.String() != want {
			t.Errorf("failed %v: got %q", failed, &shown)
		}
	}
}
