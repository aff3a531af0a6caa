package terraform

import (
	"slices"
	"testing"

	"github.com/hashicorp/go-version"
)

func TestProviderAddress(t *testing.T) {
	for _, c := range []struct{ source, registry, want string }{
		{"aws", TerraformRegistry, "registry.terraform.io/hashicorp/aws"},
		{"DataDog/datadog", TofuRegistry, "registry.opentofu.org/datadog/datadog"},
		{"aws", "", "hashicorp/aws"},
		{"Example.com:443/a/b", TofuRegistry, "example.com/a/b"},
		{"example.com:8443/a/b", TofuRegistry, "example.com:8443/a/b"},
	} {
		if got := ProviderAddress(c.source, c.registry); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestOnlyAPublicRegistryIsCut(t *testing.T) {
	for address, want := range map[string]string{
		TerraformRegistry + "/a/b": "a/b", TofuRegistry + "/a/b": "a/b", TofuRegistry + ".test/a/b": TofuRegistry + ".test/a/b",
	} {
		if got, public := CutPublicRegistry(address); got != want || public != (want == "a/b") {
			t.Errorf("%s: got %s, %v", address, got, public)
		}
	}
}

func TestCutAddress(t *testing.T) {
	for _, c := range [][2]string{
		{"a_b.c", ": Creating..."}, {"data.a_b.c[0]", ""}, {"ephemeral.a_b.é", " x"}, {"a_b.c", "."},
		{`module.m["x.y"].module.n[1].a_b.c["]: \"z"]`, ": Refreshing"},
		{"", "module.m: x"}, {"", "a_b.c.id"}, {"", "Error: x"}, {"", ""},
	} {
		if address, rest, ok := CutAddress(c[0] + c[1]); address != c[0] || rest != c[1] || ok != (c[0] != "") {
			t.Errorf("%q: got %q, %q, %v", c, address, rest, ok)
		}
	}
}

func TestVersions(t *testing.T) {
	for release, want := range map[string][2]bool{ // at least 1.10.0, too new
		"1.9.8": {false, false}, "1.10.0-rc1": {true, false}, "1.10.0": {true, false},
		firstUntested[Terraform] + "-alpha1": {true, true}, "0.0.0": {false, true},
	} {
		cli := CLI{Name: Terraform, Version: version.Must(version.NewVersion(release)), Path: "/bin/terraform"}
		if got := [2]bool{cli.AtLeast("1.10.0"), cli.TooNew()}; got != want {
			t.Errorf("%s: got %v, want %v", release, got, want)
		}
	}
}

func TestReattachIsReadBack(t *testing.T) {
	if got := Reattached(Reattach(map[string]Listener{"a/b": {5, "/s"}})); !slices.Equal(got, []string{"a/b"}) {
		t.Errorf("got %q", got)
	}
}
