package module

import (
	"encoding/json"
	"fmt"
	"reflect"
	"testing"

	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

func loadFiles(t *testing.T, files map[string]string) *Module {
	dir := t.TempDir()
	for name, text := range files {
		testenv.WriteFile(t, dir+"/"+name, text)
	}
	return Load(Options{Dir: dir, DataDir: dir + "/.terraform"})
}

func requiringNull(entry string) string {
	return "terraform {\n required_providers {\n null = " + entry + "\n}\n}\n"
}

func TestWhatIsNotKnownIsDoubt(t *testing.T) {
	for text, want := range map[string]string{
		`library "x" {}`:                                           `main.tf:1 has "library"`,
		`edition = "new"`:                                          `"edition"`,
		"terraform {\n state_store \"x\" {}\n}":                    `main.tf:2 has "state_store"`,
		"terraform {\n experiments = [x]\n}":                       `"experiments"`,
		"check \"c\" {\n ephemeral \"a_b\" \"c\" {}\n}":            `"ephemeral"`,
		"terraform {\n required_providers {\n null {}\n}\n}":       `"null"`,
		`provider "null" { version = var.v }`:                      "not a constant",
		requiringNull(`{ version = local.v }`):                     "the version of provider null",
		requiringNull(`{ version = "~> ${local.v}" }`):             "the version of provider null",
		requiringNull(`{ source = "${var.host}/hashicorp/null" }`): "the source of provider null",
		requiringNull(`local.requirement`):                         "the requirement of provider null",
		requiringNull(`{ version = "1.0.0", channel = "beta" }`):   `"channel"`,
	} {
		testenv.Contains(t, loadFiles(t, map[string]string{"main.tf": text}).Doubt, want)
	}
	inChild := map[string]string{"main.tf": `module "m" { source = "./m" }`, "m/a.tf.json": `{"library": {"x": {}}}`}
	testenv.Contains(t, loadFiles(t, inChild).Doubt, `m/a.tf.json:1 has "library"`)
}

func TestKnownBlocksRaiseNoDoubt(t *testing.T) {
	m := loadFiles(t, map[string]string{
		"main.tf": requiringNull(`{ source = "hashicorp/null", "version" = "~> 3.0", configuration_aliases = [null.a] }`) +
			"terraform {\n backend \"local\" { path = \"x\" }\n}\nresource \"null_resource\" \"x\" {\n terraform {}\n}\n",
		"b.tf.json": `{"//": "a comment", "moved": [{"from": "a.b", "to": "a.c"}], "terraform": {"//": "another",
			"required_providers": {"random": {"source": "hashicorp/random", "version": "3.9.0"}, "local": "2.9.0"}}}`,
	})
	if m.Doubt != "" || len(m.Faults) > 0 || len(m.Providers) != 3 {
		t.Errorf("doubt %q, faults %v, providers %v", m.Doubt, m.Faults, m.Providers)
	}
}

func TestASourceThatIsNotConstantIsNotGuessed(t *testing.T) {
	m := loadFiles(t, map[string]string{"main.tf": requiringNull(`{ source = var.s }`) + `resource "null_resource" "x" {}`})
	if len(m.Providers) > 0 {
		t.Errorf("providers: %v", m.Providers)
	}
}

func TestRecordsBeneathAReplacedModuleDoNotCount(t *testing.T) {
	m := loadFiles(t, map[string]string{
		"main.tf": `module "a" { source = "./new" }`, "new/main.tf": `module "x" { source = "./x" }`,
		"new/x/main.tf": `resource "new_thing" "x" {}`, "old/x/main.tf": `resource "old_thing" "x" {}`,
		".terraform/modules/modules.json": `{"Modules": [{"Key": "a", "Source": "./old", "Dir": "old"}, {"Key": "a.x", "Source": "./x", "Dir": "old/x"}]}`,
	})
	if want := []string{"new_thing"}; !reflect.DeepEqual(m.ResourceTypes, want) {
		t.Errorf("read %q, want %q", m.ResourceTypes, want)
	}
}

// validate fetches nothing, and refuses a record whose source is not the one that init would write.
// Bitbucket must stay out of this list: some CLIs ask its API merely to read such an address.
func TestSourcesAreRecordedAsByTheCLI(t *testing.T) {
	sources := []string{
		"bucket.s3.eu-west-1.amazonaws.com/key.zip", "bucket.s3.eu-west-1.amazonaws.com/a b.zip//sub?version=3",
		"bucket.s3-eu-west-1.amazonaws.com/key.zip", "bucket.s3.amazonaws.com/key.zip", "s3-eu-west-1.amazonaws.com/bucket/é.zip",
		"s3::bucket.s3.eu-west-1.amazonaws.com/key.zip", "s3::https://s3.amazonaws.com/bucket/a b.zip",
		"www.googleapis.com/storage/v1/bucket/a b.zip", "storage.googleapis.com/download/v1/bucket/key.zip//sub",
		"github.com/acme/infra", "github.com/acme/infra.git//a/../b?ref=v1", "github.com/acme/infra/a/b",
		"git::github.com/acme/infra?ref=v1", "git@github.com:acme/infra.git//sub?ref=a/b&depth=1", "git::git@example.com:/~me/a b.git",
		"git::https://example.com/infra.git//sub/?ref=v1", "git::ssh://git@example.com/infra//.",
		"https://example.com/a.zip?archive=zip", "hg::http://example.com/infra", "/srv/a b//sub", "git::/srv/infra?ref=v1",
		"acme/vpc/aws", "Example.com/acme/vpc/aws//sub/", "./m/../m/",
	}
	for _, cli := range testenv.CLIs {
		t.Run(cli.String(), func(t *testing.T) {
			s := testenv.New(t, cli)
			records, config := []record{{Dir: "."}}, ""
			for i, source := range sources {
				key := fmt.Sprint("m", i)
				config += fmt.Sprintf("module %q { source = %q }\n", key, source)
				records = append(records, record{Key: key, Source: recordedSource(source, cli.Name == testenv.Tofu.Name), Dir: "m"})
			}
			manifest, err := json.Marshal(map[string][]record{"Modules": records})
			testenv.Must(t, err)
			s.Write(".terraform/modules/modules.json", string(manifest))
			s.Write("main.tf", config)
			s.Write("m/main.tf", "")
			s.Bare("validate", "-no-color").Want(0)

			s.Write("main.tf", config[:len(config)-len("m/\" }\n")]+"other\" }\n")
			s.Write("other/main.tf", "")
			testenv.Contains(t, s.Bare("validate", "-no-color").Want(1).Stderr, "Module source has changed")
		})
	}
}

func TestABitbucketSourceIsAGitRepository(t *testing.T) {
	const want = "git::https://bitbucket.org/acme/infra.git//sub?ref=v1"
	if got := recordedSource("bitbucket.org/acme/infra//sub?ref=v1", false); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
