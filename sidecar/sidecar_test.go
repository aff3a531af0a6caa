package sidecar_test

import (
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus/testutil/promlint"

	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/record/journal"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/test/journaltest"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
	"github.com/tfwrap/tfwrap/sidecar"
)

// pod is a TFWRAP_HOME, and the sidecar beside it.
type pod struct {
	t       testing.TB
	home    config.Home
	journal *journal.Journal
	env     environ.Env
	// everywhere makes the listener claim every interface. It is on loopback all the same.
	everywhere bool

	url  string
	stop func()
}

func newPod(t testing.TB) *pod {
	dir := config.Home(filepath.Join(t.TempDir(), "home"))
	return &pod{t: t, home: dir, journal: journal.Open(dir.Journal(), dir.Recovery()), env: environ.Env{"TFWRAP_HOME=" + string(dir)}}
}

func (p *pod) configure(hcl string) {
	p.env = p.env.With("TFWRAP_CONFIG", testenv.WriteFile(p.t, filepath.Join(p.t.TempDir(), "tfwrap.hcl"), hcl))
}

type everywhereListener struct{ net.Listener }

func (everywhereListener) Addr() net.Addr { return &net.TCPAddr{IP: net.IPv4zero} }

func (p *pod) run(ctx context.Context) <-chan error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testenv.Must(p.t, err)
	if p.url = "http://" + listener.Addr().String(); p.everywhere {
		listener = everywhereListener{listener}
	}
	options := sidecar.Options{Env: p.env, Dir: "/", Log: slog.New(slog.NewTextHandler(p.t.Output(), nil))}
	ended := make(chan error, 1)
	go func() { ended <- sidecar.Run(ctx, listener, options) }()
	return ended
}

func (p *pod) start() {
	ctx, cancel := context.WithCancel(context.Background())
	ended := p.run(ctx)
	p.stop = sync.OnceFunc(func() {
		cancel()
		testenv.Must(p.t, <-ended)
	})
	p.t.Cleanup(p.stop)
}

func (p *pod) get(path, token string, status int) string {
	p.t.Helper()
	request, err := http.NewRequest(http.MethodGet, p.url+path, nil)
	testenv.Must(p.t, err)
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := http.DefaultClient.Do(request)
	testenv.Must(p.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	testenv.Must(p.t, err)
	if response.StatusCode != status {
		p.t.Fatalf("%s: status %d, want %d\n%s", path, response.StatusCode, status, body)
	}
	return string(body)
}

// awaitMetric waits for a line of /metrics.
func (p *pod) awaitMetric(line string) {
	p.t.Helper()
	testenv.Eventually(p.t, line, func() bool { return strings.Contains(p.get("/metrics", "", 200), "\n"+line+"\n") })
}

func TestServesHealthMetricsAndPages(t *testing.T) {
	t.Parallel()
	p := newPod(t)
	crash := journaltest.Add(t, p.journal, journaltest.Crash(time.Now()))
	p.start()
	testenv.Contains(t, p.get("/healthz", "", 200)+p.get("/readyz", "", 200), "ok\nok\n")
	testenv.Contains(t, p.get("/", "", 200), crash.ID)

	metrics := p.get("/metrics", "", 200)
	testenv.Contains(t, metrics, `tfwrap_runs_total{command="plan",status="failed"} 1`,
		"tfwrap_outbox_depth 0", "tfwrap_store_size_bytes 0")
	if problems, err := promlint.New(strings.NewReader(metrics)).Lint(); err != nil || len(problems) > 0 {
		t.Errorf("Prometheus's linter says %v, %v", problems, err)
	}
}

func TestUnwritableHomeIsAliveButNotReady(t *testing.T) {
	t.Parallel()
	p := newPod(t)
	testenv.WriteFile(t, string(p.home), "a file in the directory's place")
	p.start()
	p.get("/healthz", "", 200)
	p.get("/metrics", "", 200)
	testenv.Contains(t, p.get("/readyz", "", 503), string(p.home))
	testenv.Must(t, os.Remove(string(p.home)))
	p.get("/readyz", "", 200)
}

func TestBeyondLoopbackOnlyThePagesNeedAToken(t *testing.T) {
	t.Parallel()
	p := newPod(t)
	p.everywhere = true
	p.start()
	testenv.Contains(t, p.get("/", "", 403), "TFWRAP_SIDECAR_TOKEN")
	p.stop()

	p.env = p.env.With("TFWRAP_SIDECAR_TOKEN", "s3cret\n")
	p.start()
	for _, path := range []string{"/healthz", "/readyz", "/metrics"} {
		p.get(path, "", 200)
	}
	p.get("/", "", 401)
	p.get("/", "s3cret", 200)
}

func TestTokenFileIsReadAsPeopleSaveItAndMayChange(t *testing.T) {
	t.Parallel()
	p := newPod(t)
	file := testenv.WriteFile(t, filepath.Join(t.TempDir(), "jeton d'accès"), "first")
	p.configure(`sidecar { token_file = "` + file + `" }`)
	p.start()
	p.get("/", "first", 200)
	for _, saved := range []string{"ab\n", "ab \r\n\r\n", "\ufeffab", "\xff\xfea\x00b\x00"} {
		testenv.WriteFile(t, file, saved)
		p.get("/", "ab", 200)
		p.get("/", "first", 401)
	}
	testenv.WriteFile(t, file, "\n")
	p.get("/", "", 503)
	p.stop()
	testenv.Contains(t, (<-p.run(t.Context())).Error(), file+" is empty")
}

func TestMistakeInTheOperatorsFileIsNamed(t *testing.T) {
	t.Parallel()
	p := newPod(t)
	p.configure("journal {\n  max_sise = \"1GiB\"\n}\n")
	testenv.Contains(t, (<-p.run(t.Context())).Error(), "tfwrap.hcl:2", "max_size")
}

func TestJournalIsCountedBeforeItIsTrimmed(t *testing.T) {
	t.Parallel()
	p := newPod(t)
	p.configure(`journal { max_size = "20KiB" }`)
	journaltest.Fill(t, p.journal, 12)
	p.start()
	p.awaitMetric("tfwrap_journal_size_bytes 20480")
	testenv.Contains(t, p.get("/", "", 200), "5 in the journal")
	testenv.Contains(t, p.get("/metrics", "", 200), `tfwrap_run_duration_seconds_count{command="plan"} 9`)
}
