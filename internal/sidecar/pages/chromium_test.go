package pages_test

import (
	"flag"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tfwrap/tfwrap/internal/record/journal"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/test/journaltest"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

var screenshots = flag.String("screenshots", "", "the absolute `directory` in which to keep pictures of the pages")

// browse loads a page in Chromium, and returns the document that it built and what it logged.
func browse(t *testing.T, url, picture string, flags ...string) (document, console string) {
	t.Helper()
	profile := testenv.ShortTempDir(t)
	flags = append(flags, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
		"--disable-background-networking", "--disable-component-update", "--no-proxy-server",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--enable-logging=stderr",
		"--user-data-dir="+profile, "--hide-scrollbars", "--dump-dom")
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox")
	}
	if *screenshots != "" {
		flags = append(flags, "--screenshot="+filepath.Join(*screenshots, picture))
	}
	cmd := exec.CommandContext(t.Context(), testenv.System(t, "chromium"), append(flags, url)...)
	cmd.Env = append(os.Environ(), "HOME="+profile)
	result := testenv.Run(t, cmd).Want(0)
	for line := range strings.Lines(result.Stderr) {
		if strings.Contains(line, ":CONSOLE") {
			console += line
		}
	}
	return result.Stdout, console
}

// visit signs in to the pages of a journal with Chromium, which must load the style sheet, find
// nothing to object to, and build no element that the templates lack.
func visit(t *testing.T, j *journal.Journal, path, picture, size string, open ...report.OpenItem) (document string) {
	t.Helper()
	var styled atomic.Bool
	handler := site(j, false, "s3cret", open...)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, _, ok := r.BasicAuth(); ok && r.URL.Path == "/style.css" {
			styled.Store(true)
		}
		handler.ServeHTTP(w, r)
	}))
	defer server.Close()
	signedIn := strings.Replace(server.URL, "//", "//anyone:s3cret@", 1)
	document, console := browse(t, signedIn+path, picture, "--window-size="+size)
	testenv.Lacks(t, document, "<img", "<script")
	if !styled.Load() || console != "" {
		t.Errorf("%s: style sheet loaded: %v; console: %s", path, styled.Load(), console)
	}
	return document
}

func TestPagesInChromium(t *testing.T) {
	t.Parallel()
	j := journal.Open(t.TempDir(), t.TempDir())
	journaltest.Fill(t, j, 90)
	crash := journaltest.Add(t, j, journaltest.Crash(time.Now().Add(-30*time.Second)))
	testenv.Contains(t, visit(t, j, "/", "runs.png", "1280,760", unsavedState(crash)), "Commonest causes", `href="runs/`+crash.ID)
	testenv.Contains(t, visit(t, j, "/runs/"+crash.ID, "run.png", "1280,940"), "Timeline of provider processes")
}

func TestMarkupStaysTextInChromium(t *testing.T) {
	t.Parallel()
	const markup = `"'></pre></a></title><img src=injected><script>document.title='ran'</script>`
	r := journaltest.Crash(time.Now())
	r.Command, r.ModeReason, r.PullRequest.Repo = markup, markup, markup
	r.Project = report.Project{Name: markup, Workspace: markup, Dir: markup}
	r.Findings = []report.Finding{{
		Cause: markup, Severity: markup, Summary: markup, Fix: markup + "\n  " + markup, Stack: markup,
		Evidence: []string{markup}, Resources: []string{markup},
	}}
	r.MaybeOrphaned, r.Providers[0].Version = []string{markup}, markup
	r.Timeline[3].Detail, r.Timeline[1].Kind, r.Timeline[4].Provider = markup, markup, markup
	j := journal.Open(t.TempDir(), t.TempDir())
	journaltest.Fill(t, j, 4)
	journaltest.Add(t, j, r)
	item := unsavedState(r)
	item.ID, item.Kind, item.Summary, item.Fix, item.Resources = markup, markup, markup, r.Findings[0].Fix, []string{markup}
	testenv.Contains(t, visit(t, j, "/", "markup-runs.png", "500,1200", item), "&lt;img src=injected&gt;")
	testenv.Contains(t, visit(t, j, "/runs/"+r.ID, "markup-run.png", "500,1600", item), "&lt;img src=injected&gt;")
}
