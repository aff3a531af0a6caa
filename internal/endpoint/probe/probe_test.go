package probe

import (
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"google.golang.org/grpc"

	"github.com/tfwrap/tfwrap/internal/explain/diagnose"
	"github.com/tfwrap/tfwrap/internal/terraform/module"
	"github.com/tfwrap/tfwrap/internal/test/standin/certs"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

// web starts a server that fails the test if it is sent credentials. Without a pair it speaks plaintext.
func web(t *testing.T, pair *certs.Pair, http2 bool) string {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if strings.Contains(fmt.Sprint(r.Header), "hunter2") {
			t.Errorf("the probe sent %v", r.Header)
		}
	}))
	server.Config.ErrorLog, server.EnableHTTP2 = log.New(io.Discard, "", 0), http2
	if pair == nil {
		server.Start()
	} else {
		server.TLS = &tls.Config{Certificates: []tls.Certificate{pair.TLS}}
		server.StartTLS()
	}
	t.Cleanup(server.Close)
	return server.Listener.Addr().String()
}

// plainGRPC is Argo CD's server as --insecure starts it.
func plainGRPC(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testenv.Must(t, err)
	server := grpc.NewServer()
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	return listener.Addr().String()
}

func project(t *testing.T, provider, settings string) Input {
	dir := t.TempDir()
	testenv.WriteFile(t, dir+"/main.tf", fmt.Sprintf("provider %q {\ntoken = \"hunter2\"\n%s\n}\n", provider, settings))
	return Input{Dir: dir, Module: module.Load(module.Options{Dir: dir})}
}

func TestAProbeAnswersInTheProvidersWords(t *testing.T) {
	t.Parallel()
	good, expired, other := certs.New(t, certs.Options{}), certs.New(t, certs.Options{Expired: true}), certs.New(t, certs.Options{Name: "k8s.example"})
	secure, noHTTP2, plain := web(t, &good, true), web(t, &good, false), web(t, nil, false)
	argo := func(address, more string) string { return fmt.Sprintf("server_addr = %q\n%s", address, more) }
	kube := func(address, ca string) string {
		return fmt.Sprintf("host = \"https://%s\"\ncluster_ca_certificate = %q", address, ca)
	}
	for _, c := range []struct{ provider, settings, rule, fix string }{
		{"argocd", argo(plainGRPC(t), ""), "endpoint-plaintext", "Set plain_text = true"},
		{"argocd", argo(plainGRPC(t), "plain_text = true"), "", ""},
		{"argocd", argo(secure, "plain_text = true"), "endpoint-tls", "Remove plain_text"},
		{"argocd", argo(secure, ""), "endpoint-certificate", "insecure = true"},
		{"argocd", argo(secure, "insecure = true"), "", ""},
		{"argocd", argo(noHTTP2, "insecure = true"), "endpoint-http2", "grpc_web = true"},
		{"argocd", argo(noHTTP2, "insecure = true\ngrpc_web = true"), "", ""},
		{"kubernetes", kube(secure, good.CertPEM), "", ""},
		{"kubernetes", kube(secure, other.CertPEM), "endpoint-certificate", "cluster_ca_certificate"},
		{"kubernetes", kube(web(t, &expired, true), expired.CertPEM), "endpoint-certificate", "Renew"},
		{"kubernetes", kube(web(t, &other, true), other.CertPEM), "endpoint-certificate", "tls_server_name"},
		{"kubernetes", kube("127.0.0.1:1", ""), "endpoint-tcp", "Check host"},
		{"helm", "kubernetes = {\n" + kube(plain, "") + "\n}", "endpoint-plaintext", `host = "http://` + plain},
		{"vault", `address = "http://` + secure + `"`, "endpoint-tls", `address = "https://` + secure},
		{"vault", `address = "https://` + secure + `"`, "endpoint-certificate", "ca_cert_file"},
		{"vault", `address = "http://` + plain + `"`, "", ""},
	} {
		in := project(t, c.provider, c.settings)
		results := Run(t.Context(), Endpoints(in.blocks(), nil, in.Dir), nil, Full())
		switch {
		case len(results) != 1 || !results[0].Probed || (results[0].Finding == nil) != (c.rule == ""):
			t.Errorf("%s %.70s: got %+v, want %q", c.provider, c.settings, results, c.rule)
		case c.rule != "" && (results[0].Finding.Rule != c.rule || !strings.Contains(results[0].Finding.Fix, c.fix)):
			t.Errorf("%s %.70s: got %+v, want %s with %q", c.provider, c.settings, results[0].Finding, c.rule, c.fix)
		}
	}
}

func TestNothingIsProbedThatTheProviderWouldNotReach(t *testing.T) {
	t.Parallel()
	for provider, settings := range map[string]string{
		"argocd":     "server_addr = \"127.0.0.1:1\"\nport_forward = true",
		"kubernetes": "host = aws_eks_cluster.x.endpoint",
		"postgresql": `host = "127.0.0.1"`,
	} {
		if in := project(t, provider, settings); len(Endpoints(in.blocks(), nil, in.Dir)) > 0 {
			t.Errorf("%s has an endpoint in %q", provider, settings)
		}
	}
}

func TestABareEOFIsExplainedAfterTheFailure(t *testing.T) {
	t.Parallel()
	in := project(t, "argocd", fmt.Sprintf("server_addr = %q", plainGRPC(t)))
	refined := AfterFailure(t.Context(), in, diagnose.Text("Failed to init clients: EOF"))
	testenv.Contains(t, fmt.Sprint(refined), "tls-mismatch", "which speaks plaintext", "Set plain_text = true", "Failed to init clients: EOF")

	elsewhere := diagnose.Text(`Get "https://127.0.0.1:9/x": dial tcp 127.0.0.1:9: connect: connection refused`)
	if got := AfterFailure(t.Context(), in, elsewhere); got[0].Rule != elsewhere[0].Rule {
		t.Errorf("another host's failure became %+v", got)
	}
}
