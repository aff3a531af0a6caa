package metrics_test

import (
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/tfwrap/tfwrap/internal/record/journal"
	"github.com/tfwrap/tfwrap/internal/record/redact"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sidecar/metrics"
	"github.com/tfwrap/tfwrap/internal/sys/disk"
	"github.com/tfwrap/tfwrap/internal/test/journaltest"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

func setUp(t *testing.T) (j *journal.Journal, totals string) {
	dir := t.TempDir()
	return journal.Open(dir, t.TempDir()), filepath.Join(dir, "totals.json")
}

func scrape(t *testing.T, ledger *metrics.Ledger) string {
	t.Helper()
	registry := prometheus.NewRegistry()
	registry.MustRegister(ledger)
	w := httptest.NewRecorder()
	promhttp.HandlerFor(registry, promhttp.HandlerOpts{}).ServeHTTP(w, httptest.NewRequest("GET", "/metrics", nil))
	if w.Code != 200 {
		t.Fatal(w.Body)
	}
	return w.Body.String()
}

func passed(n int) string {
	return fmt.Sprintf("tfwrap_runs_total{command=\"plan\",status=\"passed\"} %d\n", n)
}

func TestEachRunIsCountedOnceItEnds(t *testing.T) {
	j, path := setUp(t)
	ledger := metrics.NewLedger(j, path)
	testenv.Contains(t, scrape(t, ledger), passed(0), `tfwrap_findings_total{cause="provider-panic",severity="error"} 0`)

	journaltest.Add(t, j, journaltest.Crash(time.Now()))
	slow := journaltest.Plan(time.Now().Add(-time.Hour))
	run, err := j.Begin(redact.Stored(slow), "")
	testenv.Must(t, err)
	defer run.Close()
	testenv.Contains(t, scrape(t, ledger), passed(0), "tfwrap_runs_in_progress 1\n")

	testenv.Must(t, run.Finish(redact.Stored(slow)))
	const aws = `provider="` + journaltest.AWS + `"`
	for range 2 {
		testenv.Contains(t, scrape(t, ledger), passed(1), "tfwrap_runs_in_progress 0\n",
			`tfwrap_runs_total{command="plan",status="failed"} 1`,
			`tfwrap_run_duration_seconds_bucket{command="plan",le="10"} 0`,
			`tfwrap_run_duration_seconds_bucket{command="plan",le="30"} 2`,
			`tfwrap_run_duration_seconds_sum{command="plan"} 40`,
			`tfwrap_findings_total{cause="provider-panic",severity="error"} 1`,
			"tfwrap_provider_crashes_total{"+aws+"} 2", "tfwrap_provider_restarts_total{"+aws+"} 1",
			"tfwrap_provider_peak_rss_bytes_bucket{"+aws+`,le="5.36870912e+08"} 2`,
			"tfwrap_store_hits_total 4", "tfwrap_store_misses_total 2")
	}
}

func TestTotalsOutliveRestartsAndTrimming(t *testing.T) {
	j, path := setUp(t)
	replica := metrics.NewLedger(j, path)
	testenv.Must(t, replica.Count())
	for i := range 3 {
		journaltest.Add(t, j, journaltest.Plan(time.Now().Add(time.Duration(i-10)*time.Minute)))
	}
	testenv.Must(t, metrics.NewLedger(j, path).Count())
	testenv.Must(t, j.Trim(disk.Budget{MaxBytes: 1}))
	journaltest.Add(t, j, journaltest.Plan(time.Now()))

	testenv.Contains(t, scrape(t, metrics.NewLedger(j, path)), passed(4))
	testenv.Contains(t, scrape(t, replica), passed(4))
}

func TestLabelsAreBounded(t *testing.T) {
	j, path := setUp(t)
	ledger := metrics.NewLedger(j, path)
	var lines []int
	for round := range 2 {
		for i := range 60 {
			r, word := journaltest.Crash(time.Now()), fmt.Sprintf("made-up-%d-%d", round, i)
			r.Command, r.Providers[0].Source = word, word
			r.Findings[0].Cause, r.Findings[0].Severity = report.Cause(word), report.Severity(word)
			journaltest.Add(t, j, r)
		}
		lines = append(lines, strings.Count(scrape(t, ledger), "\n"))
	}
	if lines[0] != lines[1] {
		t.Errorf("the series grew: %v", lines)
	}
	testenv.Contains(t, scrape(t, ledger), `tfwrap_runs_total{command="other",status="failed"} 120`,
		`tfwrap_provider_restarts_total{provider="other"} 70`)
}

func TestFormat1Opens(t *testing.T) {
	j, path := setUp(t)
	testenv.WriteFile(t, path, testenv.ReadFile(t, "testdata/format1.json"))
	counted := journaltest.Plan(time.Now())
	counted.ID = "20260301-120000-000aaaa0001"
	journaltest.Add(t, j, counted)
	journaltest.Add(t, j, journaltest.Plan(time.Now()))
	testenv.Contains(t, scrape(t, metrics.NewLedger(j, path)), passed(42),
		`tfwrap_run_duration_seconds_bucket{command="plan",le="30"} 41`, `{cause="state-locked",severity="error"} 3`)
}

func TestUnusableFileStillCounts(t *testing.T) {
	for content, c := range map[string]struct {
		says string
		kept bool
	}{
		`{"format":1,"comm`:             {"damaged", false},
		`{"format":1,"providers":null}`: {"damaged", false},
		`{"format":2,"commands":[]}`:    {"newer tfwrap", true},
	} {
		j, path := setUp(t)
		testenv.Must(t, os.WriteFile(path, []byte(content), 0o600))
		journaltest.Add(t, j, journaltest.Plan(time.Now()))
		ledger := metrics.NewLedger(j, path)
		testenv.Contains(t, fmt.Sprint(ledger.Count()), c.says)
		testenv.Contains(t, scrape(t, ledger), passed(1))
		if kept := testenv.ReadFile(t, path) == content; kept != c.kept {
			t.Errorf("%s: kept is %v", content, kept)
		}
	}
}
