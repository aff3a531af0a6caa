package origin

import (
	"errors"
	"net/url"
	"strings"
	"testing"

	"github.com/apparentlymart/go-versions/versions"
	tfaddr "github.com/hashicorp/terraform-registry-address"

	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

func TestTheNewestAllowedVersion(t *testing.T) {
	offer := Offer{Versions: parseVersions([]string{"1.10.0", "nightly", "1.9.0", "2.0.0-rc1", "99999999999999999999.0.0"})}
	for constraint, want := range map[string]string{">= 1.0": "1.10.0", "< 1.10": "1.9.0", "2.0.0-rc1": "2.0.0-rc1", "> 1.10.0": ""} {
		allowed, err := versions.MeetingConstraintsStringRuby(constraint)
		testenv.Must(t, err)
		got, err := offer.Newest(allowed)
		if errors.Is(err, ErrNotFound) != (want == "") || err == nil && got.String() != want {
			t.Errorf("%s: got %s, %v, want %q", constraint, got, err, want)
		}
	}
}

func TestBothLayoutsOfAFilesystemMirror(t *testing.T) {
	dir := t.TempDir()
	for _, file := range []string{
		"1.0.0/linux_amd64/program", "terraform-provider-null_2.0.0_linux_amd64.zip",
		"terraform-provider-other_3.0.0_linux_amd64.zip", "4.0.0/linux_amd64", "5.0.0/darwin_arm64/program",
	} {
		testenv.WriteFile(t, dir+"/example.com/Acme/null/"+file, "")
	}
	mirror, err := scanMirror(dir, tfaddr.MustParseProviderSource("example.com/acme/null"))
	testenv.Must(t, err)
	for release, want := range map[string]string{"1.0.0": "/1.0.0/linux_amd64", "2.0.0": ".zip", "3.0.0": "", "4.0.0": "", "5.0.0": ""} {
		pkg, err := Chain{mirror}.Find(t.Context(), versions.MustParseVersion(release), "linux_amd64")
		if errors.Is(err, ErrNotFound) != (want == "") || !strings.HasSuffix(pkg.Dir+pkg.File, want) {
			t.Errorf("%s: got %+v, %v", release, pkg, err)
		}
	}
}

func TestOnlyWebLinksAreFollowed(t *testing.T) {
	from := &url.URL{Scheme: "https", Host: "registry.invalid", Path: "/v1/index.json"}
	for link, want := range map[string]string{
		"a.zip": "https://registry.invalid/v1/a.zip", "http://other.invalid/a.zip": "http://other.invalid/a.zip",
		"file:///a.zip": "", "%zz": "",
	} {
		if got, err := follow(from, link); (err != nil) != (want == "") || err == nil && got.String() != want {
			t.Errorf("%s: got %v, %v", link, got, err)
		}
	}
}

func TestAListOfChecksumsMustHoldThePackage(t *testing.T) {
	own, other := strings.Repeat("a", 64), strings.Repeat("b", 64)
	for name, c := range map[string]struct {
		keysOptional bool
		list, want   string
	}{
		"listed":             {true, other + "  q.zip\n" + own + "  p.zip\n", ""},
		"no key":             {false, own + "  p.zip\n", "none of the keys"},
		"under another name": {true, own + "  q.zip\n", "not the one in the signed list"},
		"listed twice":       {true, other + "  p.zip\n" + own + "  p.zip\n", "not the one in the signed list"},
		"a proxy's page":     {true, "<html> Sign in", "not a checksum"},
	} {
		var claims Claims
		err := signingRules{keysOptional: c.keysOptional}.verify(download{Filename: "p.zip", Shasum: own}, []byte(c.list), nil, &claims)
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) || err == nil && (len(claims.Signed) != 2 || !claims.Unsigned) {
			t.Errorf("%s: got %+v, %v", name, claims, err)
		}
	}
}
