package origin

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"

	"github.com/bgentry/go-netrc/netrc"
)

// getJSON also returns the URL that answered, to which those in the answer are relative.
func getJSON[T any](ctx context.Context, f *Finder, address *url.URL, token string) (answer T, from *url.URL, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return answer, nil, err
	}
	request.Header.Set("Accept", "application/json")
	if f.CLI.Version != nil {
		request.Header.Set("X-Terraform-Version", f.CLI.Version.String())
	}
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	body, from, err := f.Fetch.Read(request)
	if err != nil {
		return answer, nil, err
	}
	if err := json.Unmarshal(body, &answer); err != nil {
		return answer, nil, fmt.Errorf("read the answer of %s%s: %w", from.Host, from.Path, err)
	}
	return answer, from, nil
}

// getLinked sends no token: the CLI does not either, since such files often lie with a third party.
func (f *Finder) getLinked(ctx context.Context, from *url.URL, link string) ([]byte, error) {
	address, err := follow(from, link)
	if err != nil {
		return nil, err
	}
	return f.Fetch.Get(ctx, address.String())
}

func follow(from *url.URL, link string) (*url.URL, error) {
	address, err := from.Parse(link)
	if err != nil || address.Scheme != "https" && address.Scheme != "http" {
		return nil, fmt.Errorf("%s gave a link that is not an http or https URL", from.Host)
	}
	return address, nil
}

// Download saves a package's zip and returns its SHA-256. Like the CLI, it sends the password that
// .netrc has for the host.
func (f *Finder) Download(ctx context.Context, address *url.URL, dst string) (sha256hex string, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return "", err
	}
	path := f.Env.Abs(f.Dir, cmp.Or(f.Env.Get("NETRC"), filepath.Join(f.Env.Get("HOME"), ".netrc")))
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && address.User == nil {
		passwords, err := netrc.ParseFile(path)
		if err != nil {
			return "", fmt.Errorf("%s is malformed", path) // the library's error may quote a password
		}
		if machine := passwords.FindMachine(address.Host); machine != nil {
			request.SetBasicAuth(machine.Login, machine.Password)
		}
	}
	return f.Fetch.Save(request, dst)
}
