// Package httpclient makes HTTP transports that follow a run's proxies and certificate authorities.
package httpclient

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"

	"github.com/hashicorp/go-cleanhttp"
	"golang.org/x/net/http/httpproxy"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/sys/text"
)

// Transport returns a transport that uses the proxies of env, and trusts caFiles, SSL_CERT_FILE and
// SSL_CERT_DIR besides the system's authorities.
func Transport(env environ.Env, caFiles []string) (*http.Transport, error) {
	transport := cleanhttp.DefaultPooledTransport()
	proxy := (&httpproxy.Config{
		HTTPProxy:  cmp.Or(env.Get("HTTP_PROXY"), env.Get("http_proxy")),
		HTTPSProxy: cmp.Or(env.Get("HTTPS_PROXY"), env.Get("https_proxy")),
		NoProxy:    cmp.Or(env.Get("NO_PROXY"), env.Get("no_proxy")),
	}).ProxyFunc()
	transport.Proxy = func(request *http.Request) (*url.URL, error) { return proxy(request.URL) }

	roots, err := authorities(env, caFiles)
	transport.TLSClientConfig = &tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS12}
	return transport, err
}

// authorities returns nil, which means the system's, when there is nothing to add.
func authorities(env environ.Env, caFiles []string) (*x509.CertPool, error) {
	var optional []string
	if file := env.Get("SSL_CERT_FILE"); file != "" {
		optional = append(optional, file)
	}
	for _, dir := range filepath.SplitList(env.Get("SSL_CERT_DIR")) {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			optional = append(optional, filepath.Join(dir, entry.Name()))
		}
	}
	if len(optional)+len(caFiles) == 0 {
		return nil, nil
	}
	pool, err := x509.SystemCertPool()
	if err != nil {
		pool = x509.NewCertPool()
	}
	// Terraform passes over what it cannot read in these two variables, so tfwrap does.
	for _, file := range optional {
		_ = addCertificates(pool, file)
	}
	for _, file := range caFiles {
		if err := addCertificates(pool, file); err != nil {
			return nil, &report.Failure{
				Cause: report.ConfigError, Err: fmt.Errorf("read certificate authorities: %w", err),
				Fix: "Name a readable PEM file in the operator's file.",
			}
		}
	}
	return pool, nil
}

func addCertificates(pool *x509.CertPool, file string) error {
	const limit = 16 << 20 // a system's whole bundle has about 200 KiB
	pem, err := text.ReadFile(file, limit)
	if err != nil {
		return err
	}
	if !pool.AppendCertsFromPEM(pem) {
		return fmt.Errorf("%s holds no PEM certificate", file)
	}
	return nil
}
