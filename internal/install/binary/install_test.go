package binary

import (
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/install/store"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/test/standin/releases"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

func forBothCLIs(t *testing.T, test func(t *testing.T, m *machine, name string)) {
	t.Helper()
	for _, name := range []string{terraform.Terraform, terraform.Tofu} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := newMachine(t, release(name, "1.9.0"))
			m.set(".tool-versions=" + name + " 1.9.0")
			test(t, m, name)
		})
	}
}

func (m *machine) downloads() int { return m.server.Requests(".zip") + m.server.Requests(".tar.gz") }

func TestABadReleaseIsNeverInstalled(t *testing.T) {
	t.Parallel()
	for what, tt := range map[string]struct {
		flaw  releases.Flaw
		holds string
		cause report.Cause
		says  string
	}{
		"tampered":      {releases.Tampered, "1.9.0", report.ChecksumMismatch, "checksum"},
		"truncated":     {releases.Truncated, "1.9.0", report.ChecksumMismatch, "checksum"},
		"cut off":       {releases.CutOff, "1.9.0", report.RegistryUnavailable, "unexpected EOF"},
		"forged":        {releases.Forged, "1.9.0", report.ChecksumMismatch, "ignature"},
		"replayed":      {releases.Replayed, "0.0.1", report.ChecksumMismatch, "_1.9.0_"},
		"wrong version": {releases.Sound, "1.0.0", report.ChecksumMismatch, "the archive holds version 1.0.0"},
	} {
		t.Run(what, func(t *testing.T) {
			forBothCLIs(t, func(t *testing.T, m *machine, name string) {
				ran := filepath.Join(t.TempDir(), "ran")
				program := script(tt.holds) + ": >'" + ran + "'\n"
				m.server.Publish(releases.Release{Name: name, Version: "1.9.0", Program: []byte(program), Flaw: tt.flaw})
				m.set("bin/" + name + "=1.2.0") // which must not be used instead
				m.wantFailure(tt.cause, name+" 1.9.0", tt.says)
				if entries, _ := m.Store.List(); len(entries) > 0 {
					t.Errorf("the store holds %v", entries)
				}
				if tt.flaw != releases.Sound && testenv.Exists(ran) {
					t.Error("a program ran unverified")
				}

				m.server.Publish(release(name, "1.9.0"))
				m.want(name + " 1.9.0")
			})
		})
	}
}

func TestTheMakersKeyIsTheDefault(t *testing.T) {
	forBothCLIs(t, func(_ *testing.T, m *machine, name string) {
		m.want(name + " 1.9.0")
		// What the mirror's key vouched for is in the store, and does not count.
		m.Operator.Releases[name] = config.Release{URL: m.server.URL}
		m.wantFailure(report.ChecksumMismatch, "ignature")
	})
}

func TestParallelRunsDownloadOnceAndLaterOnesNever(t *testing.T) {
	forBothCLIs(t, func(t *testing.T, m *machine, name string) {
		var runs sync.WaitGroup
		for range 6 {
			runs.Go(func() {
				own := m.Request
				own.Store = store.Open(m.top + "/store")
				defer own.Store.Close()
				if _, err := Resolve(t.Context(), own); err != nil {
					t.Error(err)
				}
			})
		}
		runs.Wait()
		if m.downloads() != 1 {
			t.Errorf("%d downloads", m.downloads())
		}

		before := m.server.Requests("")
		m.want(name + " 1.9.0")
		m.set(".tool-versions=" + name + " 1.9")
		m.want(name + " 1.9.0")
		if after := m.server.Requests(""); after != before {
			t.Errorf("a stored CLI cost %d requests", after-before)
		}
	})
}

func TestADamagedCLIIsFetchedAgain(t *testing.T) {
	forBothCLIs(t, func(t *testing.T, m *machine, name string) {
		testenv.WriteFile(t, m.want(name+" 1.9.0").Path, script("6.6.6"))
		if got := testenv.ReadFile(t, m.want(name+" 1.9.0").Path); got != script("1.9.0") || m.downloads() != 2 {
			t.Errorf("after %d downloads the store holds %q", m.downloads(), got)
		}
	})
}

func TestAReleaseThatCannotRunHere(t *testing.T) {
	forBothCLIs(t, func(_ *testing.T, m *machine, name string) {
		m.server.Publish(releases.Release{Name: name, Version: "1.9.0", Program: []byte("\xcf\xfa\xed\xfe")})
		m.wantFailure(report.CoreVersion, "does not run here")
	})
}

func TestAProxysPageInPlaceOfTheIndex(t *testing.T) {
	forBothCLIs(t, func(_ *testing.T, m *machine, name string) {
		for _, index := range []string{"/api.json", "/terraform/index.json"} {
			m.server.Put(index, []byte("<html>Please sign in"+strings.Repeat(".", 1000)))
		}
		m.set(".tool-versions=" + name + " latest")
		m.wantFailure(report.RegistryUnavailable, "index is not JSON")
	})
}

func TestAnOddVersionInTheIndexIsPassedOver(t *testing.T) {
	forBothCLIs(t, func(_ *testing.T, m *machine, name string) {
		m.server.Publish(release(name, "nightly"))
		m.server.Publish(release(name, "1.99.0+ent"))
		m.set(".tool-versions=" + name + " latest")
		m.want(name + " 1.9.0")
	})
}

func TestInstallPinIgnoresPath(t *testing.T) {
	forBothCLIs(t, func(t *testing.T, m *machine, name string) {
		m.set("bin/" + name + "=1.9.0")
		cli, err := InstallPin(t.Context(), m.Request, config.CLIPin{Name: name, Version: "1.9.0"})
		testenv.Must(t, err)
		testenv.Contains(t, cli.Path, m.top+"/store/")
	})
}
