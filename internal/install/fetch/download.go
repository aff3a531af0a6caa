package fetch

import (
	"bytes"
	"context"
	"crypto/sha256"
	"crypto/tls"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"

	"github.com/hashicorp/go-retryablehttp"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/sys/disk"
	"github.com/tfwrap/tfwrap/internal/sys/proc"
)

const (
	// maxDownload is some twenty times the largest provider's archive, and maxRead ten times the index
	// of every Terraform release.
	maxDownload = 4 << 30
	maxRead     = 32 << 20
	// maxStalls is below attempts because each costs the whole stall limit.
	maxStalls = 2
)

// StatusError is an answer other than 200.
type StatusError struct{ Code int }

func (e *StatusError) Error() string {
	return fmt.Sprintf("the server answered %d %s", e.Code, http.StatusText(e.Code))
}

// IsNotFound reports whether a server answered 404.
func IsNotFound(err error) bool {
	status, ok := errors.AsType[*StatusError](err)
	return ok && status.Code == http.StatusNotFound
}

// Download writes what the URL holds to dst and returns its SHA-256. A transfer that breaks off is
// made again. After an error there is no dst.
func (c *Client) Download(ctx context.Context, url, dst string) (sha256hex string, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return "", fmt.Errorf("download: %w", err)
	}
	return c.Save(request, dst)
}

// Save is Download for a request that carries credentials.
func (c *Client) Save(request *http.Request, dst string) (sha256hex string, err error) {
	// Without this a server's Content-Encoding would have a .tar.gz unzipped on the way.
	request.Header.Set("Accept-Encoding", "identity")
	err = c.transfer(request, func(response *http.Response) error {
		if err := disk.Require(filepath.Dir(dst), response.ContentLength); err != nil {
			return err
		}
		file, err := os.Create(dst)
		if err != nil {
			return err
		}
		sum := sha256.New()
		err = errors.Join(copyAtMost(io.MultiWriter(file, sum), response.Body, maxDownload), file.Close())
		sha256hex = hex.EncodeToString(sum.Sum(nil))
		return err
	})
	if err != nil {
		_ = os.Remove(dst)
		return "", err
	}
	return sha256hex, nil
}

// Get returns a small file, such as an index, a list of checksums or a signature.
func (c *Client) Get(ctx context.Context, url string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	body, _, err := c.Read(request)
	return body, err
}

// Read is Get for a request that carries credentials. It also returns the URL after any redirects.
func (c *Client) Read(request *http.Request) (body []byte, from *url.URL, err error) {
	var buffer bytes.Buffer
	err = c.transfer(request, func(response *http.Response) error {
		buffer.Reset()
		from = response.Request.URL
		return copyAtMost(&buffer, response.Body, maxRead)
	})
	if err != nil {
		return nil, nil, err
	}
	return buffer.Bytes(), from, nil
}

func copyAtMost(dst io.Writer, src io.Reader, limit int64) error {
	size, err := io.Copy(dst, io.LimitReader(src, limit+1))
	if size > limit {
		return &report.Failure{
			Cause: report.ResourceLimit, Err: fmt.Errorf("it is larger than %s", disk.Size(limit)),
			Fix: "Check that the URL names the right file.",
		}
	}
	return err
}

// transfer gives an answer of 200 to receive, and starts again if the exchange fails at any point.
func (c *Client) transfer(request *http.Request, receive func(*http.Response) error) error {
	ctx, stalls := request.Context(), 0
	for attempt := 0; ; attempt++ {
		response, err := c.http.Do(request)
		if err == nil {
			if err = accept(response, receive); err == nil {
				return nil
			}
		}
		if errors.Is(err, errStalled) {
			stalls++
		}
		if attempt == c.attempts-1 || stalls == maxStalls || !isTransient(ctx, response, err) {
			return Explain(request.URL, err)
		}
		// This honours Retry-After, but only up to longestBackoff, so that no server holds a run for an hour.
		wait := min(retryablehttp.DefaultBackoff(c.options.Backoff, longestBackoff, attempt, response), longestBackoff)
		if !proc.Sleep(ctx, wait) {
			return context.Cause(ctx)
		}
	}
}

func accept(response *http.Response, receive func(*http.Response) error) error {
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return &StatusError{response.StatusCode}
	}
	return receive(response)
}

func isTransient(ctx context.Context, response *http.Response, err error) bool {
	_, local := errors.AsType[*fs.PathError](err)
	if _, explained := errors.AsType[*report.Failure](err); explained || local || isUnknownHost(err) {
		return false
	}
	if _, answered := errors.AsType[*StatusError](err); answered {
		err = nil
	}
	again, _ := retryablehttp.DefaultRetryPolicy(ctx, response, err)
	return again
}

// Explain gives the error of a request its cause, and names the URL without the parts that may be secret.
func Explain(address *url.URL, err error) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		return Explain(address, wrapped.Err)
	}
	public := url.URL{Scheme: address.Scheme, Host: address.Host, Path: address.Path}
	err = disk.Explain(fmt.Errorf("download %s: %w", &public, err))
	_, explained := errors.AsType[*report.Failure](err)
	_, local := errors.AsType[*fs.PathError](err)
	if explained || local || errors.Is(err, context.Canceled) {
		return err
	}
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted {
		return &report.Failure{
			Cause: report.TLSUntrusted, Err: err,
			Fix: "If a private authority signed this server or your proxy, name its certificate in SSL_CERT_FILE.",
		}
	}
	fix := "Check that this machine reaches " + address.Host + " (through HTTPS_PROXY, if it needs a proxy), or use a mirror."
	if status, ok := errors.AsType[*StatusError](err); ok && status.Code < 500 && status.Code != http.StatusTooManyRequests {
		fix = "Check the name and version, and the credentials for " + address.Host + "."
	}
	return &report.Failure{Cause: report.RegistryUnavailable, Err: err, Fix: fix}
}

func isUnknownHost(err error) bool {
	dns, ok := errors.AsType[*net.DNSError](err)
	return ok && dns.IsNotFound
}
