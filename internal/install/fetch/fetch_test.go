package fetch

import (
	"crypto/sha256"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

const content = "the whole file"

func whole(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, content) }

func status(code int) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
}

func half(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Length", fmt.Sprint(len(content)))
	_, _ = io.WriteString(w, content[:5])
	w.(http.Flusher).Flush()
}

func stall(w http.ResponseWriter, r *http.Request) {
	half(w, r)
	<-r.Context().Done()
}

// inTurn serves each request with the next handler, and all later ones with the last.
func inTurn(t *testing.T, handlers ...http.HandlerFunc) (url string, requests *atomic.Int32) {
	requests = &atomic.Int32{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		handlers[min(int(requests.Add(1)), len(handlers))-1](w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL, requests
}

// download returns the cause of a failure, after which there must be no file, or "".
func download(t *testing.T, options Options, url string) report.Cause {
	t.Helper()
	options.Backoff = time.Millisecond
	file := t.TempDir() + "/file"
	sum, err := New(options).Download(t.Context(), url, file)
	if failure, ok := errors.AsType[*report.Failure](err); ok && !testenv.Exists(file) {
		testenv.Lacks(t, err.Error(), "hunter2")
		return failure.Cause
	}
	if testenv.Must(t, err); testenv.ReadFile(t, file) != content || sum != fmt.Sprintf("%x", sha256.Sum256([]byte(content))) {
		t.Errorf("got %q, with the checksum %s", testenv.ReadFile(t, file), sum)
	}
	return ""
}

func TestWhatMayPassIsTriedAgainButNotForEver(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		answers  []http.HandlerFunc
		requests int32
		cause    report.Cause
	}{
		"errors, then a cut":  {[]http.HandlerFunc{status(503), status(429), half, whole}, 4, ""},
		"a stall":             {[]http.HandlerFunc{stall, whole}, 2, ""},
		"stalls without end":  {[]http.HandlerFunc{stall}, maxStalls, report.RegistryUnavailable},
		"errors without end":  {[]http.HandlerFunc{status(502)}, attempts, report.RegistryUnavailable},
		"a file that is gone": {[]http.HandlerFunc{status(404)}, 1, report.RegistryUnavailable},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			url, requests := inTurn(t, c.answers...)
			if cause := download(t, Options{Stall: 2 * time.Second}, url+"/?signature=hunter2"); cause != c.cause || requests.Load() != c.requests {
				t.Errorf("cause %q after %d requests", cause, requests.Load())
			}
		})
	}
}

func TestAProxyAndAPrivateAuthorityAreUsed(t *testing.T) {
	t.Parallel()
	proxy, _ := inTurn(t, func(w http.ResponseWriter, r *http.Request) {
		if r.RequestURI == "http://releases.invalid/tool" {
			whole(w, r)
		}
	})
	if cause := download(t, Options{Env: environ.Env{"http_proxy=" + proxy}}, "http://releases.invalid/tool"); cause != "" {
		t.Errorf("through the proxy: %s", cause)
	}

	server := httptest.NewUnstartedServer(http.HandlerFunc(whole))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	ca := testenv.WriteFile(t, t.TempDir()+"/ca.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})))
	got := []report.Cause{
		download(t, Options{}, server.URL), download(t, Options{CAFiles: []string{ca}}, server.URL),
		download(t, Options{Env: environ.Env{"SSL_CERT_FILE=" + ca}}, server.URL),
	}
	if got[0] != report.TLSUntrusted || got[1]+got[2] != "" {
		t.Errorf("causes %q", got)
	}
}

func TestARedirectIsJudgedByThePolicyAndGetsNoCredentials(t *testing.T) {
	t.Parallel()
	elsewhere, reached := inTurn(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") == "" {
			whole(w, r)
		}
	})
	first, _ := inTurn(t, http.RedirectHandler(elsewhere, http.StatusFound).ServeHTTP)
	onlyFirst := Options{AllowHost: func(host string) error {
		if "http://"+host != first {
			return &report.Failure{Cause: report.PolicyDenied, Err: errors.New("denied")}
		}
		return nil
	}}
	if cause := download(t, onlyFirst, first); cause != report.PolicyDenied || reached.Load() > 0 {
		t.Errorf("cause %q after %d requests", cause, reached.Load())
	}
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, first, nil)
	request.Header.Set("Authorization", "Bearer hunter2")
	if body, _, err := New(Options{}).Read(request); err != nil || string(body) != content {
		t.Errorf("got %q, %v", body, err)
	}
}

func TestALargeDownloadShowsABarAndErasesIt(t *testing.T) {
	t.Parallel()
	url, _ := inTurn(t, func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(strings.Repeat("x", 2_000_000)))
	})
	var terminal strings.Builder
	_, err := New(Options{Progress: &terminal}).Download(t.Context(), url+"/tool.zip", t.TempDir()+"/file")
	testenv.Must(t, err)
	if testenv.Contains(t, terminal.String(), "tfwrap: tool.zip [", "% of 2.0 MB"); !strings.HasSuffix(terminal.String(), eraseLine) {
		t.Errorf("the bar stays: %q", terminal.String())
	}
}
