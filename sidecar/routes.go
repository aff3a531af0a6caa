package sidecar

import (
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"strings"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"golang.org/x/sys/unix"

	"github.com/tfwrap/tfwrap/internal/cli/history"
	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/prepare"
	"github.com/tfwrap/tfwrap/internal/record/journal"
	"github.com/tfwrap/tfwrap/internal/record/recovery"
	"github.com/tfwrap/tfwrap/internal/sidecar/metrics"
	"github.com/tfwrap/tfwrap/internal/sidecar/pages"
)

func routes(dir config.Home, index *history.Index, registry *prometheus.Registry, guard pages.Guard) http.Handler {
	registry.MustRegister(collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	items := recovery.Open(dir.Recovery()).Items
	registry.MustRegister(metrics.OpenItems(items))
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		if err := usable(dir); err != nil {
			http.Error(w, "TFWRAP_HOME is not writable: "+err.Error(), http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	mux.Handle("GET /metrics", promhttp.HandlerFor(registry, promhttp.HandlerOpts{
		ErrorHandling: promhttp.ContinueOnError, DisableCompression: true,
	}))
	mux.Handle("/", pages.New(journal.Open(dir.Journal(), dir.Recovery()), index, items, guard))
	return mux
}

// usable is all that readiness asks. A sidecar that is not ready takes its whole pod out of service,
// which must not follow from trouble with GitHub or a download.
func usable(dir config.Home) error {
	if err := os.MkdirAll(dir.Journal(), 0o700); err != nil {
		return err
	}
	return unix.Access(dir.Journal(), unix.R_OK|unix.W_OK)
}

func newGuard(runner *prepare.Runner, address net.Addr, log *slog.Logger) (pages.Guard, error) {
	tcp, _ := address.(*net.TCPAddr)
	guard := pages.Guard{
		Loopback: tcp != nil && tcp.IP.IsLoopback(),
		Token:    func() (string, error) { return readToken(runner) },
	}
	token, err := guard.Token()
	if err == nil && token == "" && !guard.Loopback {
		log.Warn("the pages are off: beyond loopback they need a token, such as TFWRAP_SIDECAR_TOKEN")
	}
	return guard, err
}

func readToken(runner *prepare.Runner) (string, error) {
	path := runner.Operator.Sidecar.TokenFile
	if token := strings.TrimSpace(runner.Env.Get("TFWRAP_SIDECAR_TOKEN")); token != "" || path == "" {
		return token, nil
	}
	content, err := config.ReadText(path)
	if err != nil {
		return "", fmt.Errorf("read the sidecar's token: %w", err)
	}
	token := strings.TrimSpace(content)
	if token == "" {
		return "", fmt.Errorf("read the sidecar's token: %s is empty", path)
	}
	return token, nil
}
