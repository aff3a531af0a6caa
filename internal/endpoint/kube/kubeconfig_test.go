package kube

import (
	"os"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/terraform/module"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

func resolve(dir, paths string) Access {
	return Resolve(module.Block{Provider: "kubernetes"}, environ.Env{"HOME=" + dir, "KUBE_CONFIG_PATHS=" + paths}, dir)
}

func TestTheFirstFileToDefineANameWins(t *testing.T) {
	dir := t.TempDir()
	testenv.WriteFile(t, dir+"/a/ca.pem", "the authority")
	testenv.WriteFile(t, dir+"/a/config", `clusters: [{name: c, cluster: {server: "https://first.invalid", certificate-authority: ca.pem}}]`)
	testenv.WriteFile(t, dir+"/b/config", `
current-context: replaced by the repeated key
current-context: one
contexts: [{name: one, context: {cluster: c, user: u}}]
clusters: [{name: c, cluster: {server: "https://second.invalid"}}]
users: [{name: u, user: {exec: {apiVersion: v, command: ./token, args: [x], env: [{name: A, value: b}]}}}]
`)
	testenv.WriteFile(t, dir+"/c/config", "current-context: two")
	want := Access{
		Server: Server{URL: "https://first.invalid", Kubeconfig: dir + "/a/config", CA: "the authority"},
		Exec: &Exec{
			APIVersion: "v", Command: dir + "/b/token", Args: []string{"x"}, Env: environ.Env{"A=b"},
			Kubeconfig: dir + "/b/config", User: "u", Certain: true,
		},
	}
	before := testenv.ReadTree(t, dir)
	if diff := cmp.Diff(want, resolve(dir, "missing:a/config:b/config:c/config")); diff != "" {
		t.Error(diff)
	}
	if testenv.ReadTree(t, dir) != before {
		t.Error("a file was written")
	}
}

func TestABadKubeconfigIsNeverQuoted(t *testing.T) {
	for text, want := range map[string]string{
		"users:\n- name: u\n  user: hunter2: x\n": "is not YAML at line 3",
		"users: *hunter2":                         "is not YAML",
		"hunter2":                                 "base64",
		"# hunter2":                               "has no context",
		"":                                        "has no context",
		"kind: hunter2":                           "",
		"users: [{name: u, user: {token: hunter2}}, [1]]\n": "",
	} {
		dir := t.TempDir()
		testenv.WriteFile(t, dir+"/config", text)
		switch fault := resolve(dir, "config").Fault; {
		case (fault == nil) != (want == ""):
			t.Errorf("%q: got %+v, want %q", text, fault, want)
		case fault != nil:
			testenv.Contains(t, fault.Problem, want)
			testenv.Lacks(t, fault.Problem+fault.Evidence+fault.Fix, "hunter2")
		}
	}
}

func TestAPipeIsLeftForTheProvider(t *testing.T) {
	dir := t.TempDir()
	testenv.Must(t, syscall.Mkfifo(dir+"/config", 0o600))
	pipe, err := os.OpenFile(dir+"/config", os.O_RDWR, 0)
	testenv.Must(t, err)
	defer pipe.Close()
	_, err = pipe.WriteString("x")
	testenv.Must(t, err)
	if access := resolve(dir, "config"); access.Fault != nil || !access.Server.Unverified {
		t.Errorf("got %+v", access)
	}
	_, err = pipe.WriteString("y")
	testenv.Must(t, err)
	left := make([]byte, 2)
	if _, err := pipe.Read(left); err != nil || string(left) != "xy" {
		t.Errorf("the pipe holds %q, %v", left, err)
	}
}
