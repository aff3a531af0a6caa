package binary

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"path"
	"runtime"
	"slices"
	"time"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hc-install/product"
	"github.com/hashicorp/hc-install/releases"
	"github.com/opentofu/tofudl"

	"github.com/tfwrap/tfwrap/internal/config"
	"github.com/tfwrap/tfwrap/internal/install/fetch"
	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/terraform"
)

// terraformSite has the layout of releases.hashicorp.com.
type terraformSite struct {
	config.Release
	client *fetch.Client
}

func (s terraformSite) base() string { return cmp.Or(s.URL, "https://releases.hashicorp.com") }

func (s terraformSite) versions(ctx context.Context) ([]string, error) {
	var index struct{ Versions map[string]struct{} }
	err := getIndex(ctx, s.client, s.base()+"/terraform/index.json", &index)
	return slices.Collect(maps.Keys(index.Versions)), err
}

func (s terraformSite) download(ctx context.Context, v *version.Version, dst string) error {
	sums, err := s.signedSums(ctx, v)
	if err != nil {
		return err
	}
	name := zipName(terraform.Terraform, v)
	want, listed := fetch.ParseSums(sums)[name]
	if !listed {
		return untrusted(terraform.Terraform, fmt.Errorf("the signed checksums are of another version, and do not list %s", name))
	}
	got, err := s.client.Download(ctx, fmt.Sprintf("%s/terraform/%s/%s", s.base(), v, name), dst)
	if err == nil && got != want {
		return untrusted(terraform.Terraform, fmt.Errorf("%s has the checksum %s, and the signed one is %s", name, got, want))
	}
	return err
}

// signedSums has hc-install, which holds HashiCorp's key, check the signature of a release's checksums.
// It stops hc-install at its request for the archive. From there on hc-install writes to the process's
// temporary directory, which a sidecar lacks, and discards its errors, a wrong checksum and a full disk
// among them. Neither its key nor its check is exported, so a transport is the only place to stop it.
func (s terraformSite) signedSums(ctx context.Context, v *version.Version) ([]byte, error) {
	transport := &releaseTransport{client: s.client, sumsName: fmt.Sprintf("terraform_%s_SHA256SUMS", v), archiveName: zipName(terraform.Terraform, v)}
	release := releases.ExactVersion{
		Product: product.Terraform, Version: v, ApiBaseURL: s.base(), ArmoredPublicKey: s.Key,
		HTTPClient: &http.Client{Transport: transport},
		Timeout:    time.Hour,  // fetch ends a transfer that stalls
		InstallDir: os.DevNull, // never reached
	}
	_, err := release.Install(ctx)
	switch {
	case errors.Is(err, errArchiveRequested) && transport.sums != nil:
		return transport.sums, nil
	case transport.err != nil:
		return nil, transport.err
	}
	return nil, untrusted(terraform.Terraform, fmt.Errorf("the release's signature cannot be checked: %w", err))
}

func zipName(cli string, v *version.Version) string {
	return fmt.Sprintf("%s_%s_%s.zip", cli, v, terraform.Platform)
}

// errArchiveRequested is what Install returns once it has accepted the checksums' signature. Its text
// is seen only if an index led there without those checksums.
var errArchiveRequested = errors.New("the index does not name the release's usual checksum file")

// releaseTransport gives hc-install the files of one release through fetch, with its policy and retries.
// It knows them by their usual names, so that an index cannot pass one off as another.
type releaseTransport struct {
	client                *fetch.Client
	sumsName, archiveName string

	sums []byte
	err  error
}

func (t *releaseTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	name := path.Base(request.URL.Path)
	if name == t.archiveName {
		return nil, errArchiveRequested
	}
	body, err := t.client.Get(request.Context(), request.URL.String())
	if err == nil && name == "index.json" {
		err = checkReleaseIndex(body)
	}
	if t.err = err; err != nil {
		return nil, err
	}
	if name == t.sumsName {
		t.sums = body
	}
	// hc-install insists on this very type for an index, and mirrors send all sorts.
	header := http.Header{"Content-Type": {"application/json"}}
	return &http.Response{StatusCode: http.StatusOK, Header: header, Body: io.NopCloser(bytes.NewReader(body))}, nil
}

// checkReleaseIndex finds the two faults of an index that hc-install reports only in words.
func checkReleaseIndex(body []byte) error {
	type build struct{ OS, Arch string }
	var index struct{ Builds []build }
	if err := json.Unmarshal(body, &index); err != nil {
		return notAnIndex(err)
	}
	if !slices.Contains(index.Builds, build{runtime.GOOS, runtime.GOARCH}) {
		return &fetch.StatusError{Code: http.StatusNotFound}
	}
	return nil
}

// tofuSite is OpenTofu's releases on GitHub, or a mirror in the layout that tofudl serves.
type tofuSite struct {
	config.Release
	client *fetch.Client
}

// versions reads the index itself, since tofudl panics on a version that it cannot parse.
func (s tofuSite) versions(ctx context.Context) ([]string, error) {
	var index struct{ Versions []struct{ ID string } }
	err := getIndex(ctx, s.client, cmp.Or(s.URL, "https://get.opentofu.org/tofu")+"/api.json", &index)
	var numbers []string
	for _, v := range index.Versions {
		numbers = append(numbers, v.ID)
	}
	return numbers, err
}

func (s tofuSite) download(ctx context.Context, v *version.Version, dst string) error {
	// Given no client, tofudl would change the process's default transport.
	verifier, err := tofudl.New(tofudl.ConfigGPGKey(s.Key), tofudl.ConfigHTTPClient(s.client.HTTP()))
	if err != nil {
		return untrusted(terraform.Tofu, err)
	}
	dir := fmt.Sprintf("%s/v%s/", cmp.Or(s.URL, "https://github.com/opentofu/opentofu/releases/download"), v)
	sumsURL, name := fmt.Sprintf("%stofu_%s_SHA256SUMS", dir, v), fmt.Sprintf("tofu_%s_%s.tar.gz", v, terraform.Platform)
	sums, err := s.client.Get(ctx, sumsURL)
	if err != nil {
		return err
	}
	signature, err := s.client.Get(ctx, sumsURL+".gpgsig")
	if err != nil {
		return err
	}
	// 1.6.0 to 1.6.2 were published as a zip only. The list is not trusted yet, and is verified below.
	if listed := fetch.ParseSums(sums); listed[name] == "" && listed[zipName(terraform.Tofu, v)] != "" {
		name = zipName(terraform.Tofu, v)
	}
	if _, err := s.client.Download(ctx, dir+name, dst); err != nil {
		return err
	}
	packed, err := os.ReadFile(dst)
	if err != nil {
		return err
	}
	if err := verifier.VerifyArtifact(name, packed, sums, signature); err != nil {
		return untrusted(terraform.Tofu, err)
	}
	return nil
}

func getIndex[T any](ctx context.Context, client *fetch.Client, url string, index *T) error {
	body, err := client.Get(ctx, url)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(body, index); err != nil {
		return notAnIndex(err)
	}
	return nil
}

func notAnIndex(err error) error {
	return &report.Failure{
		Cause: report.RegistryUnavailable, Err: fmt.Errorf("the release site's index is not JSON: %.120s", err.Error()),
		Fix: "Check the url in the operator's releases block, and whether a proxy answers in its place.",
	}
}
