package deploy_test

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/record/journal"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/test/journaltest"
	"github.com/tfwrap/tfwrap/internal/test/standin/github"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
	"github.com/tfwrap/tfwrap/internal/test/testenv/companion"
)

// prometheus is a real server that scrapes one target, with the project's alerts.
type prometheus struct {
	t       *testing.T
	address string
}

func startPrometheus(t *testing.T, target string) prometheus {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testenv.Must(t, err)
	listener.Close()
	dir, p := t.TempDir(), prometheus{t, listener.Addr().String()}
	config := testenv.WriteFile(t, filepath.Join(dir, "prometheus.yaml"), fmt.Sprintf(`
global: {scrape_interval: 500ms, evaluation_interval: 200ms}
rule_files: [%q]
scrape_configs: [{job_name: tfwrap, static_configs: [{targets: [%q]}]}]
`, filepath.Join(testenv.Root(), "deploy/prometheus/alerts.yaml"), strings.TrimPrefix(target, "http://")))
	cmd := exec.Command(testenv.Program(t, "prometheus-2.34.0", "prometheus"), "--config.file="+config,
		"--storage.tsdb.path="+dir+"/data", "--web.listen-address="+p.address, "--log.level=warn")
	cmd.Stderr = t.Output()
	testenv.Must(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	return p
}

// await waits until these alerts are active, and no others. One that is waiting out its `for` counts.
func (p prometheus) await(want ...string) {
	p.t.Helper()
	slices.Sort(want)
	testenv.Eventually(p.t, fmt.Sprint("the alerts ", want), func() bool {
		response, err := http.Get("http://" + p.address + "/api/v1/alerts")
		if err != nil {
			return false
		}
		defer response.Body.Close()
		var answer struct {
			Data struct {
				Alerts []struct{ Labels struct{ Alertname string } }
			}
		}
		_ = json.NewDecoder(response.Body).Decode(&answer) // a server that is starting answers in text
		var active []string
		for _, alert := range answer.Data.Alerts {
			active = append(active, alert.Labels.Alertname)
		}
		return slices.Equal(slices.Compact(slices.Sorted(slices.Values(active))), want)
	})
}

func TestEachAlertFollowsItsFault(t *testing.T) {
	t.Parallel()
	s, hub := testenv.New(t, testenv.Terraform), github.New(t)
	hub.SetDown(true)
	s.Env = hub.Env(s.Env)
	s.Setenv("TFWRAP_CONFIG", s.Write("operator.hcl", `pins {
  provider "hashicorp/null" { version = "3.3.0" } # which the sandbox's mirror lacks
}`))
	j := journal.Open(config.Home(s.Home).Journal(), config.Home(s.Home).Recovery())
	journaltest.Add(t, j, journaltest.Plan(time.Now()))
	sidecar := companion.Start(t, s.Command(testenv.Tfwrap(t)))
	p := startPrometheus(t, sidecar.URL)
	p.await("TfwrapChoreFailing")

	// No run has ended, so these alerts come from the items alone, and end with them.
	items := filepath.Join(config.Home(s.Home).Recovery(), "open")
	for _, kind := range []report.OpenKind{report.UnsavedState, report.PossibleOrphans} {
		testenv.WriteFile(t, filepath.Join(items, string(kind), "item.json"), fmt.Sprintf(`{"format": 1, "id": %[1]q, "kind": %[1]q}`, kind))
	}
	p.await("TfwrapChoreFailing", "TfwrapStateNotSaved", "TfwrapItemsOpen")
	testenv.Must(t, os.RemoveAll(items))
	p.await("TfwrapChoreFailing")

	apply, crash := journaltest.Plan(time.Now()), journaltest.Crash(time.Now())
	apply.Command, crash.Providers[0].Crashes = "apply", 3
	crash.Findings = append(crash.Findings, report.Finding{Cause: report.StateNotSaved, Severity: report.Error})
	journaltest.Kill(t, j, apply, journal.Progress{})
	journaltest.Add(t, j, crash)
	ofRuns := []string{"TfwrapApplyKilled", "TfwrapStateNotSaved", "TfwrapRunnerExhausted", "TfwrapProviderCrashing"}
	p.await(append(ofRuns, "TfwrapChoreFailing", "TfwrapOutboxStuck")...)

	sidecar.Stop(syscall.SIGKILL)
	p.await(append(ofRuns, "TfwrapSidecarDown")...)
}
