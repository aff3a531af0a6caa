package e2e

import (
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

const (
	// motoURL has a fixed port, since the test has a network namespace to itself.
	motoURL     = "http://127.0.0.1:5000"
	stateBucket = "acme-state"
)

// s3 is a bucket on moto, behind a proxy that can deny writes of states as a bucket policy would.
type s3 struct {
	t      testing.TB
	url    string
	denies atomic.Bool
}

// startS3 needs withOnlyLoopback. It gives the sandbox credentials for the bucket.
func startS3(s *testenv.Sandbox) *s3 {
	s.Env = append(s.Env, "AWS_ACCESS_KEY_ID=testing", "AWS_SECRET_ACCESS_KEY=not-a-real-key")
	moto := s.Command(testenv.Program(s.T, "moto-5.1.22", "moto_server"), "--host=127.0.0.1", "--port=5000")
	moto.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	testenv.Must(s.T, moto.Start())
	s.T.Cleanup(func() {
		_ = moto.Process.Kill()
		_ = moto.Wait()
	})
	b := &s3{t: s.T}
	testenv.Eventually(s.T, "moto to make the bucket", func() bool {
		status, _ := b.request(http.MethodPut, "")
		return status == http.StatusOK
	})

	target, _ := url.Parse(motoURL)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ErrorLog = log.New(s.T.Output(), "", 0)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPut && strings.HasSuffix(r.URL.Path, ".tfstate") && b.denies.Load() {
			w.WriteHeader(http.StatusForbidden)
			fmt.Fprint(w, `<Error><Code>AccessDenied</Code><Message>Access Denied</Message></Error>`)
			return
		}
		proxy.ServeHTTP(w, r)
	}))
	s.T.Cleanup(server.Close)
	b.url = server.URL
	return b
}

// backend returns the terraform block for a key.
func (b *s3) backend(key string) string {
	return fmt.Sprintf(`
terraform {
  backend "s3" {
    bucket       = %q
    key          = %q
    region       = "us-east-1"
    use_lockfile = true
    endpoints    = { s3 = %q }

    use_path_style              = true
    skip_credentials_validation = true
    skip_requesting_account_id  = true
    skip_metadata_api_check     = true
  }
}
`, stateBucket, key, b.url)
}

// object returns an object's content, or "" if there is none.
func (b *s3) object(key string) string {
	b.t.Helper()
	status, content := b.request(http.MethodGet, "/"+key)
	if status == http.StatusNotFound {
		return ""
	} else if status != http.StatusOK {
		b.t.Fatalf("moto answered %d for %s: %s", status, key, content)
	}
	return content
}

func (b *s3) request(method, path string) (status int, body string) {
	request, err := http.NewRequest(method, motoURL+"/"+stateBucket+path, nil)
	testenv.Must(b.t, err)
	// moto checks no signature, but takes the service and the owner from this header.
	request.Header.Set("Authorization", "AWS4-HMAC-SHA256 Credential=testing/20260101/us-east-1/s3/aws4_request, SignedHeaders=host, Signature=0")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	content, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(content)
}
