package datadir

import (
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

func TestReadRecord(t *testing.T) {
	type facts struct {
		backend, setting        string
		storesState, unreadable bool
	}
	for record, want := range map[string]facts{
		`{"backend": {"type": "s3", "config": {"a": "b"}}}`:                       {backend: "s3", setting: "b"},
		`{"backend": {"type": "s3", "config": {"a": true}}, "state_store": null}`: {backend: "s3", setting: "true"},
		`{"backend": {"type": "s3", "config": {"a": null}}}`:                      {backend: "s3"},
		`{"state_store": {"type": "x_y"}}`:                                        {storesState: true},
		`{"backend": `:                                                            {unreadable: true},
		"\ufeff{}":                                                                {unreadable: true},
	} {
		dir := t.TempDir()
		testenv.WriteFile(t, filepath.Join(dir, RecordFile), record)
		r := ReadRecord(dir)
		if got := (facts{r.Backend.Type, r.Setting("a"), r.StateStore.Type != "", r.Unreadable}); got != want {
			t.Errorf("%s: got %+v, want %+v", record, got, want)
		}
	}
	if ReadRecord(t.TempDir()).Unreadable {
		t.Error("a missing record is unreadable")
	}
}

func TestTheEnvironmentChoosesDirectoryAndWorkspace(t *testing.T) {
	dir := t.TempDir()
	testenv.WriteFile(t, dir+"/.terraform/environment", "stage\n")
	for variable, want := range map[string]string{"TF_WORKSPACE=": "stage", "TF_WORKSPACE=prod": "prod", "TF_DATA_DIR=other": "default"} {
		env := environ.Env{variable}
		if got := Workspace(Locate(dir, env), env); got != want {
			t.Errorf("%s: got %s, want %s", variable, got, want)
		}
	}
}

func TestABinaryIsNamedAfterItsProvider(t *testing.T) {
	for name, want := range map[string]bool{
		"terraform-provider-aws": true, "terraform-provider-aws_v6.0.0_x5": true, "terraform-provider-aws.exe": true,
		"terraform-provider-awscc": false, "terraform-provider-aws/file": false, "LICENSE": false,
	} {
		files, err := fstest.MapFS{name: {}}.ReadDir(".")
		testenv.Must(t, err)
		if got := Binary("dir", "example.com/hashicorp/aws", files); (got != "") != want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
