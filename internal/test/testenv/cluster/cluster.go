// Package cluster runs a real etcd and kube-apiserver on loopback. There are no nodes and no
// controllers, so objects are admitted and stored but nothing runs, and no namespace gets its
// default service account.
package cluster

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tfwrap/tfwrap/internal/test/standin/certs"
	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

// AdminToken is the bearer token of a member of system:masters.
const AdminToken = "cluster-admin-token"

// Options are what tests vary.
type Options struct {
	// Authenticate, if set, answers the server's token webhook. A token that it accepts may do anything.
	Authenticate func(token string) (user string, err error)
}

// Cluster is a server that is ready. It ends with the test.
type Cluster struct {
	URL string
	// CA is the certificate that signs the server's, in PEM.
	CA string

	t      testing.TB
	client *http.Client
}

// Start takes about four seconds on an idle machine.
func Start(t testing.TB, opts Options) *Cluster {
	t.Helper()
	dir := testenv.ShortTempDir(t)
	pair := certs.New(t, certs.Options{})
	certFile := testenv.WriteFile(t, filepath.Join(dir, "server.crt"), pair.CertPEM)
	keyFile := testenv.WriteFile(t, filepath.Join(dir, "server.key"), pair.KeyPEM)
	tokens := testenv.WriteFile(t, filepath.Join(dir, "tokens.csv"), AdminToken+",admin,1,system:masters\n")

	etcd, peer, port := "http://127.0.0.1:"+freePort(t), "http://127.0.0.1:"+freePort(t), freePort(t)
	etcdEnded := start(t, dir, testenv.Program(t, "etcd-3.4.16", "etcd"),
		"--data-dir="+filepath.Join(dir, "data"), "--listen-client-urls="+etcd, "--advertise-client-urls="+etcd,
		"--listen-peer-urls="+peer, "--initial-advertise-peer-urls="+peer, "--initial-cluster=default="+peer,
		"--heartbeat-interval=10", "--election-timeout=100")
	args := []string{
		"--etcd-servers=" + etcd, "--bind-address=127.0.0.1", "--secure-port=" + port,
		"--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none", "--service-cluster-ip-range=10.0.0.0/24",
		"--tls-cert-file=" + certFile, "--tls-private-key-file=" + keyFile, "--token-auth-file=" + tokens,
		"--service-account-key-file=" + keyFile, "--service-account-signing-key-file=" + keyFile,
		"--service-account-issuer=https://127.0.0.1", "--authorization-mode=RBAC",
		"--disable-admission-plugins=ServiceAccount",
	}
	if opts.Authenticate != nil {
		args = append(args, webhookFlags(t, dir, opts.Authenticate)...)
	}
	serverEnded := start(t, dir, testenv.Program(t, "kubernetes-server-1.34.3", "kube-apiserver"), args...)

	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM([]byte(pair.CertPEM))
	c := &Cluster{
		URL: "https://127.0.0.1:" + port, CA: pair.CertPEM, t: t,
		client: &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}},
	}
	testenv.Eventually(t, "kube-apiserver", func() bool {
		select {
		case log := <-etcdEnded:
			t.Fatalf("etcd ended:\n%s", log)
		case log := <-serverEnded:
			t.Fatalf("kube-apiserver ended:\n%s", log)
		default:
		}
		return c.answers("/readyz") && c.answers("/api/v1/namespaces/default")
	})
	return c
}

// Response is the server's answer.
type Response struct {
	Status int
	Body   string
	// Warnings are the Warning headers, in which Pod Security objects to a workload's template.
	Warnings []string
}

// Do makes a request as the administrator. The body is YAML or JSON; a PATCH is a server-side
// apply, and so needs ?fieldManager= in its path.
func (c *Cluster) Do(method, path, body string) Response {
	c.t.Helper()
	response, err := c.do(method, path, body)
	testenv.Must(c.t, err)
	return response
}

func (c *Cluster) answers(path string) bool {
	response, err := c.do(http.MethodGet, path, "")
	return err == nil && response.Status == http.StatusOK
}

func (c *Cluster) do(method, path, body string) (Response, error) {
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.URL+path, strings.NewReader(body))
	if err != nil {
		return Response{}, err
	}
	request.Header.Set("Authorization", "Bearer "+AdminToken)
	request.Header.Set("Content-Type", "application/yaml")
	if method == http.MethodPatch {
		request.Header.Set("Content-Type", "application/apply-patch+yaml")
	}
	response, err := c.client.Do(request)
	if err != nil {
		return Response{}, err
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	return Response{response.StatusCode, string(content), response.Header.Values("Warning")}, err
}

// start runs a server until the test ends. The channel gives its log if it ends by itself.
func start(t testing.TB, dir, program string, args ...string) <-chan string {
	t.Helper()
	log, err := os.Create(filepath.Join(dir, filepath.Base(program)+".log"))
	testenv.Must(t, err)
	defer log.Close()
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, []string{"HOME=" + dir}, log, log
	testenv.Must(t, cmd.Start())
	ended := make(chan string, 1)
	go func() {
		err := cmd.Wait()
		text, _ := os.ReadFile(log.Name())
		ended <- fmt.Sprintf("%s%v", text, err)
		close(ended)
	}()
	t.Cleanup(func() {
		_ = cmd.Process.Kill() // it may have ended already
		<-ended
	})
	return ended
}

func freePort(t testing.TB) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	testenv.Must(t, err)
	defer listener.Close()
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	return port
}
