package tfstate

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/terraform/args"
	"github.com/tfwrap/tfwrap/internal/terraform/datadir"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

// use is a project of acme/infra, in a clone of its own.
type use struct {
	backend, config string
	env             environ.Env
	args            []string
	dir             string
	disposable      bool
}

func (u use) locate(t *testing.T) Location {
	root := testenv.ShortTempDir(t)
	p := Project{Env: u.env, Cwd: filepath.Join(root, u.dir), Root: root, Disposable: u.disposable}
	p.Inv = args.Parse(u.args, nil)
	testenv.WriteFile(t, filepath.Join(root, ".git", "config"), "[core]\n[remote \"origin\"]\n\turl = https://x:SECRET@example.test/Acme/infra.git\n")
	if u.backend != "" {
		testenv.WriteFile(t, filepath.Join(p.dataDir(), datadir.RecordFile), fmt.Sprintf(`{"backend":{"type":%q,"config":{%s}}}`, u.backend, u.config))
	}
	l := Locate(p).Location
	stored, _ := json.Marshal(l)
	testenv.Lacks(t, string(stored), "SECRET")
	return l
}

func TestWhichUsesHaveOneState(t *testing.T) {
	const same, doubtful, different = "same", "doubtful", "different"
	s3 := use{backend: "s3", config: `"bucket":"b","key":"k","access_key":"SECRET1","endpoints":null`}
	dev := environ.Env{"TF_WORKSPACE=dev"}
	for name, c := range map[string]struct {
		a, b use
		want string
	}{
		"new credentials, another directory": {s3, use{backend: "s3", config: `"bucket":"b","key":"k","access_key":"SECRET2"`, dir: "moved"}, same},
		"-chdir and TF_DATA_DIR":             {s3, use{backend: "s3", config: s3.config, args: []string{"-chdir=x", "plan"}, env: environ.Env{"TF_DATA_DIR=d"}}, same},
		"another key":                        {s3, use{backend: "s3", config: `"bucket":"b","key":"l"`}, different},
		"another workspace":                  {s3, use{backend: "s3", config: s3.config, env: dev}, different},
		"a workspace's own key":              {use{backend: "s3", config: `"bucket":"b","key":"env:/dev/k"`}, use{backend: "s3", config: s3.config, env: dev}, same},
		"another endpoint":                   {s3, use{backend: "s3", config: s3.config, env: environ.Env{"AWS_ENDPOINT_URL_S3=http://minio.test"}}, doubtful},
		"that in another directory":          {s3, use{backend: "s3", config: `"bucket":"b","key":"k","endpoints":{"s3":"http://minio.test"}`, dir: "x"}, different},
		"an address from the environment": {
			use{backend: "http", config: `"address":"https://u:SECRET1@state.test/a?token=SECRET1"`},
			use{backend: "http", config: `"address":null`, env: environ.Env{"TF_HTTP_ADDRESS=https://state.test:443/a/?token=SECRET2"}}, same,
		},
		"a query that names the state": {use{backend: "http", config: `"address":"http://state.test/?state=a"`}, use{backend: "http", config: `"address":"http://state.test/?state=b"`}, different},
		"a query of unknown meaning":   {use{backend: "http", config: `"address":"http://state.test/?k=SECRET1"`}, use{backend: "http", config: `"address":"http://state.test/?k=SECRET2"`}, doubtful},
		"two syntaxes of a database": {
			use{backend: "pg", config: `"conn_str":"postgres://u:SECRET1@db.test/tf"`},
			use{backend: "pg", env: environ.Env{"PG_CONN_STR=password='SECRET2 host=x' host=db.test dbname=tf"}}, same,
		},
		"another prefix":               {use{backend: "gcs", config: `"bucket":"b","prefix":"a"`}, use{backend: "gcs", config: `"bucket":"b","prefix":"c"`}, different},
		"a cluster from a kubeconfig":  {use{backend: "kubernetes", config: `"secret_suffix":"a"`}, use{backend: "kubernetes", config: `"secret_suffix":"a"`}, doubtful},
		"another secret in it":         {use{backend: "kubernetes", config: `"secret_suffix":"a"`}, use{backend: "kubernetes", config: `"secret_suffix":"b"`}, different},
		"an unknown type":              {use{backend: "new", config: `"x":"SECRET1"`}, use{backend: "new", config: `"x":"SECRET2"`}, doubtful},
		"that in another workspace":    {use{backend: "new"}, use{backend: "new", env: dev}, different},
		"an unknown type elsewhere":    {use{backend: "new"}, use{backend: "new", dir: "x"}, different},
		"a plan that cannot be read":   {s3, use{backend: "s3", config: `"bucket":"b","key":"l"`, args: []string{"apply", "encrypted"}}, doubtful},
		"local in two checkouts":       {use{}, use{}, different},
		"local in two Atlantis clones": {use{disposable: true}, use{disposable: true}, same},
		"one of them with -state":      {use{disposable: true}, use{disposable: true, args: []string{"apply", "-state=other"}}, different},
	} {
		t.Run(name, func(t *testing.T) {
			a, b := c.a.locate(t), c.b.locate(t)
			got := different
			if a.Is(b) {
				got = same
			} else if a.MayBe(b) {
				got = doubtful
			}
			if got != c.want || a.MayBe(b) != b.MayBe(a) {
				t.Errorf("they are %s, want %s:\n%+v\n%+v", got, c.want, a, b)
			}
		})
	}
}

func TestEachBackendIsKnownByTheSettingsThatLocateItsState(t *testing.T) {
	dev := environ.Env{"TF_WORKSPACE=dev"}
	const (
		azure  = `"storage_account_name":"s","container_name":"c","key":"k"`
		oci    = `"namespace":"n","bucket":"b"`
		prefix = `"organization":"o","workspaces":{"name":null,"prefix":"app-"}`
	)
	cloudEnv := environ.Env{"TF_CLOUD_HOSTNAME=tfe.test", "TF_CLOUD_ORGANIZATION=o", "TF_WORKSPACE=w"}
	for backend, c := range map[string]struct {
		state      use
		name       string
		keepsLocks bool
		// same are other spellings of the state, and others are its neighbours.
		same, others []use
	}{
		"azurerm": {
			use{config: azure + `,"access_key":"SECRET"`}, "s/c/k", true,
			[]use{{config: azure + `,"environment":"public","sas_token":"SECRET"`}},
			[]use{
				{config: azure, env: dev}, {config: azure, env: environ.Env{"ARM_ENVIRONMENT=china"}},
				{config: `"storage_account_name":"s","container_name":"d","key":"k"`},
			},
		},
		"oss": {
			use{config: `"bucket":"b","secret_key":"SECRET"`}, "b/env:/terraform.tfstate", false,
			[]use{{config: `"bucket":"b","prefix":"./env:/","key":"terraform.tfstate"`}},
			[]use{{config: `"bucket":"b"`, env: dev}, {config: `"bucket":"b","prefix":"p"`}},
		},
		"cos": {
			use{config: `"bucket":"b","prefix":"p","secret_key":"SECRET"`}, "b/p/terraform.tfstate", true,
			[]use{{config: `"bucket":"b","key":"p/terraform.tfstate"`}},
			[]use{{config: `"bucket":"b","prefix":"p"`, env: dev}, {config: `"bucket":"b"`}},
		},
		"oci": {
			use{config: oci + `,"key":"k","region":"r","private_key":"SECRET"`}, "n/b/k", true,
			[]use{{config: oci, env: environ.Env{"OCI_key=k", "OCI_region=r"}}},
			[]use{{config: oci + `,"key":"k","region":"r"`, env: dev}, {config: oci + `,"key":"k","region":"q"`}, {config: oci + `,"region":"r"`}},
		},
		"consul": {
			use{config: `"address":"consul.test:8500","path":"p","access_token":"SECRET"`}, "consul.test:8500/p", false,
			[]use{{config: `"path":"p"`, env: environ.Env{"CONSUL_HTTP_ADDR=http://consul.test:8500"}}},
			[]use{
				{config: `"address":"consul.test:8500","path":"p"`, env: dev}, {config: `"path":"p"`},
				{config: `"address":"consul.test:8500","path":"p","datacenter":"east"`},
			},
		},
		"remote": {
			use{config: prefix + `,"token":"SECRET"`, env: dev}, "app.terraform.io/o/app-dev", true,
			[]use{{config: `"organization":"o","workspaces":[{"name":"app-dev"}]`, env: environ.Env{"TF_CLOUD_HOSTNAME=tfe.test"}}},
			[]use{{config: prefix, env: environ.Env{"TF_WORKSPACE=prod"}}, {config: prefix + `,"hostname":"tfe.test"`, env: dev}},
		},
		"cloud": {
			use{config: `"hostname":"tfe.test","organization":"o","token":"SECRET","workspaces":{"name":"w"}`}, "tfe.test/o/w", true,
			[]use{{config: `"workspaces":{"tags":["t"]}`, env: cloudEnv}, {config: `"workspaces":null`, env: cloudEnv}},
			[]use{{config: `"organization":"p"`, env: cloudEnv}, {config: `"workspaces":{"name":"x"}`, env: cloudEnv[:2]}},
		},
	} {
		t.Run(backend, func(t *testing.T) {
			c.state.backend = backend
			state := c.state.locate(t)
			if state.Name != c.name || state.KeepsLocks != c.keepsLocks {
				t.Errorf("the state is %+v", state)
			}
			for i, u := range append(c.same, c.others...) {
				u.backend, u.dir = backend, "elsewhere"
				if l, want := u.locate(t), i < len(c.same); l.Is(state) != want || l.MayBe(state) != want {
					t.Errorf("%+v is the same state: want %v", u, want)
				}
			}
		})
	}
}

func TestObjectsAreComparedByID(t *testing.T) {
	state := func(instances string) State {
		s, err := Parse([]byte(`{"version":4,"resources":[{"module":"module.m","mode":"managed","type":"t","name":"n","instances":[` + instances + `]}]}`))
		testenv.Must(t, err)
		return s
	}
	rescued := state(`{"index_key":"x","attributes":{"id":"1"}},{"index_key":0,"attributes":{"id":"none","result":"a"}}`)
	for instances, want := range map[string]string{
		`{"index_key":"moved","attributes":{"id":"1","size":2}},{"index_key":0,"attributes":{"id":"none", "result":"a"}}`: "",
		`{"index_key":"x","attributes":{"id":"2"}},{"index_key":0,"attributes":{"id":"none","result":"b"}}`:               `module.m.t.n["x"] module.m.t.n[0]`,
	} {
		if got := strings.Join(state(instances).Lacks(rescued), " "); got != want {
			t.Errorf("%s lacks %q, want %q", instances, got, want)
		}
	}
}
