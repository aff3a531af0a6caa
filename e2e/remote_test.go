package e2e

import (
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

// useRemoteBackend stands in for as much of Terraform Enterprise as init needs, and as a plan needs
// to find that its workspace runs remotely.
func useRemoteBackend(s *testenv.Sandbox) {
	answers := map[string]string{
		"/.well-known/terraform.json":                `{"tfe.v2.1": "/api/v2/"}`,
		"/api/v2/ping":                               "",
		"/api/v2/organizations/acme/entitlement-set": `{"data": {"type": "entitlement-sets", "id": "org-1", "attributes": {"operations": true}}}`,
		"/api/v2/organizations/acme/workspaces/infra": `{"data": {"type": "workspaces", "id": "ws-1", "attributes": {"name": "infra",
			"operations": true, "execution-mode": "remote", "terraform-version": "latest", "permissions": {"can-queue-run": true}}}}`,
	}
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer, known := answers[r.URL.Path]
		if !known || r.Method != http.MethodGet {
			if r.URL.Path != "/api/v2/workspaces/ws-1/current-state-version" {
				s.T.Errorf("unexpected request: %s %s", r.Method, r.URL)
			}
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("TFP-API-Version", "2.5")
		_, _ = io.WriteString(w, answer)
	}))
	s.T.Cleanup(server.Close)
	authority := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	s.Setenv("SSL_CERT_FILE", s.Write("ca.pem", string(authority)))
	s.Write("main.tf", fmt.Sprintf(`terraform {
  backend "remote" {
    hostname     = %q
    organization = "acme"
    token        = "test"
    workspaces { name = "infra" }
  }
}`, server.Listener.Addr()))
}

func TestRemoteOperationsAreRefusedInAStepAndLeftToAtlantisInAShim(t *testing.T) {
	t.Parallel()
	s := inRunStep(t)
	useRemoteBackend(s)
	testenv.Contains(t, runStep(s, 1, "plan"), "this workspace uses remote operations", "tfwrap shim")
	if r := s.Report(); r.Mode != report.Direct {
		t.Errorf("mode %s", r.Mode)
	}

	// The built-in step looks for this error, and plans again without -out.
	args := []string{"plan", "-out", "saved"}
	bare, shimmed := s.Bare(args...).Want(1), installShim(s, "../../shim")("terraform", args...).Want(1)
	if shimmed.Stdout != bare.Stdout || shimmed.Stderr != bare.Stderr {
		t.Errorf("got %+v, want %+v", shimmed, bare)
	}
}
