package tools

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/install/fetch"
	"github.com/tfwrap/tfwrap/internal/install/store"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/test/standin/releases"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
	"github.com/tfwrap/tfwrap/policy"
)

const program, decoy = "#!/bin/sh\necho right\n", "#!/bin/sh\necho wrong\n"

type fixture struct {
	Installer
	t      *testing.T
	server *releases.Server
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	f := &fixture{t: t, server: releases.Start(t)}
	f.Store, f.Fetch = store.Open(t.TempDir()), fetch.New(fetch.Options{Backoff: time.Millisecond})
	t.Cleanup(func() { testenv.Must(t, f.Store.Close()) })
	return f
}

// publish serves a download, and returns the block that pins it.
func (f *fixture) publish(download []byte, path string) config.Tool {
	sum := f.server.Put("/2.1.0/"+runtime.GOOS+"-"+runtime.GOARCH, download)
	return config.Tool{
		Name: "mytool", Version: "2.1.0", URL: f.server.URL + "/${version}/${os}-${arch}", Path: path,
		SHA256: map[string]string{terraform.Platform: sum}, File: config.RepoFile, Line: 3,
	}
}

func (f *fixture) ensure(tools ...config.Tool) ([]string, error) {
	return f.Ensure(f.t.Context(), config.Repo{Tools: tools})
}

// installed returns what a run would find on its PATH under the tool's name.
func (f *fixture) installed(tool config.Tool) string {
	f.t.Helper()
	dirs, err := f.ensure(tool)
	testenv.Must(f.t, err)
	if entries, _ := os.ReadDir(dirs[0]); len(entries) != 1 {
		f.t.Errorf("PATH gets %v", entries)
	}
	return testenv.ReadFile(f.t, filepath.Join(dirs[0], tool.Name))
}

func wantFailure(t *testing.T, err error, cause report.Cause, parts ...string) {
	t.Helper()
	failure, ok := errors.AsType[*report.Failure](err)
	if !ok || failure.Cause != cause {
		t.Fatalf("want a failure of cause %s, got %v", cause, err)
	}
	testenv.Contains(t, err.Error()+"\n"+failure.Fix, parts...)
}

func files(pairs ...string) map[string][]byte {
	contents := map[string][]byte{}
	for i := 0; i < len(pairs); i += 2 {
		contents[pairs[i]] = []byte(pairs[i+1])
	}
	return contents
}

func TestFormats(t *testing.T) {
	for name, tt := range map[string]struct {
		download []byte
		path     string
	}{
		"raw":                    {[]byte(program), ""},
		"zip without modes":      {releases.Zip(t, files("mytool", program, "git", decoy)), ""},
		"tar.gz with a path":     {releases.TarGz(t, files("./bin/real", program, "mytool", decoy)), "bin/real"},
		"a path with variables":  {releases.TarGz(t, files("2.1.0/"+runtime.GOOS, program)), "${version}/${os}"},
		"the only one, anywhere": {releases.TarGz(t, files("mytool-2.1.0/bin/mytool", program, "README", "")), ""},
	} {
		f := newFixture(t)
		tool := f.publish(tt.download, tt.path)
		for range 2 {
			if got := f.installed(tool); got != program || f.server.Requests("") != 1 {
				t.Errorf("%s: got %q after %d requests", name, got, f.server.Requests(""))
			}
		}
	}
}

func TestOneRepositorysPinNeverAnswersAnothers(t *testing.T) {
	f := newFixture(t)
	theirs := f.publish([]byte(decoy), "")
	f.installed(theirs)
	if got := f.installed(f.publish([]byte(program), "")); got != program {
		t.Errorf("the same name, version and URL with another checksum: got %q", got)
	}
	if got := f.installed(theirs); got != decoy {
		t.Errorf("the first pin now gives %q", got)
	}

	both := releases.Zip(t, files("a", decoy, "b", program))
	f.installed(f.publish(both, "a"))
	if got := f.installed(f.publish(both, "b")); got != program {
		t.Errorf("the same archive with another path: got %q", got)
	}
}

func TestWhatIsNotInstalled(t *testing.T) {
	ambiguous := releases.Zip(t, files("a/mytool", program, "b/mytool", program))
	for name, tt := range map[string]struct {
		change func(*fixture, *config.Tool)
		cause  report.Cause
		says   string
	}{
		"tampered":     {func(f *fixture, _ *config.Tool) { f.publish([]byte(decoy), "") }, report.ChecksumMismatch, "neither stored nor run"},
		"no checksum":  {func(_ *fixture, tool *config.Tool) { tool.SHA256 = nil }, report.ConfigError, "tfwrap lock --platform " + terraform.Platform},
		"no such file": {func(_ *fixture, tool *config.Tool) { tool.Version = "9" }, report.ConfigError, "404"},
		"misspelt":     {func(_ *fixture, tool *config.Tool) { tool.Name, tool.URL = "kubctl", "" }, report.ConfigError, `.tfwrap.hcl:3: tool "kubctl" has no url and is not in the catalogue; did you mean "kubectl"?`},
		"ambiguous":    {func(f *fixture, tool *config.Tool) { *tool = f.publish(ambiguous, "") }, report.ConfigError, `set path to the program within the archive; it holds ["a/mytool" "b/mytool"]`},
		"wrong path":   {func(f *fixture, tool *config.Tool) { *tool = f.publish(ambiguous, "c/mytool") }, report.ConfigError, "the archive has no c/mytool"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			tool := f.publish([]byte(program), "")
			tt.change(f, &tool)
			_, err := f.ensure(tool)
			wantFailure(t, err, tt.cause, tt.says)
			if entries, _ := f.Store.List(); len(entries) > 0 {
				t.Errorf("the store holds %v", entries)
			}
		})
	}
}

func TestOneRefusalFetchesNothing(t *testing.T) {
	f := newFixture(t)
	allowed := f.publish([]byte(program), "")
	denied := allowed
	denied.Name = "nc"
	rule, err := policy.ParseRule("nc")
	testenv.Must(t, err)
	f.Policy.Tools.Deny = []policy.Rule{rule}
	_, err = f.ensure(allowed, denied)
	wantFailure(t, err, report.PolicyDenied, "policy.tools.deny")
	wantFailure(t, f.Lock(t.Context(), config.Repo{Tools: []config.Tool{denied}}, nil), report.PolicyDenied)

	f.Policy.CatalogueOnly = true
	_, err = f.ensure(allowed)
	wantFailure(t, err, report.PolicyDenied, "policy.tool_urls")
	if f.server.Requests("") > 0 {
		t.Error("something was fetched")
	}
	testenv.Must(t, f.InstallPin(t.Context(), allowed)) // the operator's own
}

func TestLock(t *testing.T) {
	f, dir := newFixture(t), t.TempDir()
	linux, darwin := f.server.Put("/linux-x86_64", []byte("linux")), f.server.Put("/darwin-arm64", []byte("darwin"))
	testenv.WriteFile(t, filepath.Join(dir, config.RepoFile),
		"tool \"mytool\" {\nversion = \"1\"\nurl = \""+f.server.URL+"/${os}-${arch}\"\nrename = { amd64 = \"x86_64\" }\n}")
	lock := func(platforms ...string) error {
		repo, err := config.LoadRepo(dir, dir)
		testenv.Must(t, err)
		return f.Lock(t.Context(), repo, platforms)
	}
	path := filepath.Join(dir, config.LockFile)

	wantFailure(t, lock("linux_amd64", "linux_arm64"), report.ConfigError, "mytool 1 for linux_arm64", "404")
	if testenv.Exists(path) {
		t.Fatal("half a lock file was written")
	}
	testenv.Must(t, lock("linux_amd64"))
	f.server.Put("/linux-x86_64", []byte("replaced since"))
	testenv.Must(t, lock("linux_amd64", "darwin_arm64"))
	testenv.Contains(t, testenv.ReadFile(t, path), `linux_amd64  = "`+linux, `darwin_arm64 = "`+darwin)
}

func TestLockTakesThePublishersChecksum(t *testing.T) {
	listed, other := strings.Repeat("a", 64), strings.Repeat("b", 64)
	for list, wantListed := range map[string]bool{
		listed: true,
		other + "  tool.zip.sbom\r\n" + strings.ToUpper(listed) + " *dist/tool.zip\r\n": true,
		other + "  another.zip\n": false,
		"":                        false,
	} {
		f := newFixture(t)
		want := f.server.Put("/tool.zip", []byte("content"))
		if list != "" {
			f.server.Put("/tool.zip.sha256", []byte(list))
		}
		if wantListed {
			want = listed
		}
		r := recipe{URL: f.server.URL + "/tool.zip", Checksums: "${file}.sha256"}
		if got, err := f.checksum(t.Context(), config.Tool{}, r.fill("1", terraform.Platform)); err != nil || got != want {
			t.Errorf("%q: got %s, %v; want %s", list, got, err, want)
		}
	}
}

func TestOnlyHTTPSAndLoopbackAreTrustedForAChecksum(t *testing.T) {
	for address, want := range map[string]bool{
		"https://example.com/x": true, "http://127.0.0.1:8080/x": true, "http://localhost/x": true,
		"http://example.com/x": false, "http://localhost.example.com/x": false, "http://localhost@example.com/x": false,
	} {
		if isTamperProof(address) != want {
			t.Errorf("%s: want %v", address, want)
		}
	}
}
