package probe

import (
	"cmp"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/tfwrap/tfwrap/internal/endpoint/kube"
	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/sys/httpclient"
	"github.com/tfwrap/tfwrap/internal/terraform/module"
)

// Endpoint is a server, and how a provider means to talk to it.
type Endpoint struct {
	provider, where string
	dialect         dialect
	connection
}

// connection is all that decides what a probe finds.
type connection struct {
	host, port string
	tls, grpc  bool
	// ca is in PEM, and name is what the certificate must be for.
	ca, name            string
	unverified, proxied bool
	// kubeconfig is the file that gave the address, or "".
	kubeconfig string
}

// String names the endpoint without the credentials or the path that its URL may have.
func (e Endpoint) String() string { return e.address() + " (" + e.provider + ")" }

func (c connection) address() string { return net.JoinHostPort(c.host, c.port) }

// Same reports whether probing other would tell nothing new.
func (e Endpoint) Same(other Endpoint) bool {
	return e.provider == other.provider && e.connection == other.connection
}

func (c connection) namedIn(text string) bool {
	if strings.Contains(text, c.address()) {
		return true
	}
	// A URL leaves out the usual port, and a failed lookup has none.
	return (c.port == "443" || c.port == "80") && containsAny(text, "//"+c.host+"/", "//"+c.host+`"`) ||
		containsAny(text, "lookup "+c.host+" ", "lookup "+c.host+":")
}

// Endpoints returns those that are known of the providers in use, each once.
func Endpoints(providers []module.Block, env environ.Env, dir string) []Endpoint {
	var endpoints []Endpoint
	for _, block := range providers {
		e := Endpoint{provider: block.Provider, where: block.String()}
		switch block.Provider {
		case "helm", "kubernetes", "kubectl":
			e.dialect, e.connection = kubernetes, kubeConnection(kube.Resolve(block, env, dir).Server)
		case "argocd":
			e.dialect, e.connection = argocd, argocdConnection(block.Config, env, dir)
		case "vault":
			e.dialect, e.connection = vault, vaultConnection(block.Config, env, dir)
		}
		if e.host == "" || !block.Active {
			continue
		}
		e.proxied = e.proxied || e.usesProxy(env)
		if !slices.ContainsFunc(endpoints, e.Same) {
			endpoints = append(endpoints, e)
		}
	}
	return endpoints
}

// connectionTo has no host unless text is a URL.
func connectionTo(text string) connection {
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "https" && u.Scheme != "http" {
		return connection{}
	}
	c := connection{host: strings.ToLower(u.Hostname()), port: cmp.Or(u.Port(), "80")}
	if u.Scheme == "https" {
		c.tls, c.port = true, cmp.Or(u.Port(), "443")
	}
	return c
}

func kubeConnection(server kube.Server) connection {
	c := connectionTo(server.URL)
	c.ca, c.name, c.unverified, c.proxied, c.kubeconfig = server.CA, server.Name, server.Unverified, server.Proxied, server.Kubeconfig
	return c
}

func argocdConnection(config module.Value, env environ.Env, dir string) connection {
	plain, web := config.Get("plain_text"), config.Get("grpc_web")
	// Each of these gives the provider another address, or another way to speak to this one.
	if mayBeTrue(config.Get("port_forward")) || mayBeTrue(config.Get("core")) || mayBeTrue(config.Get("use_local_config")) ||
		!config.Get("port_forward_with_namespace").Unset() || !plain.Known() {
		return connection{}
	}
	address := config.Get("server_addr").Or(env.Get("ARGOCD_SERVER")).String()
	if strings.Contains(address, "://") {
		return connection{}
	}
	c := connectionTo("https://" + address)
	c.tls, c.grpc = !plain.True(), !mayBeTrue(web) && config.Get("grpc_web_root_path").Unset()
	c.trust(config.Get("cert_file"), env, dir)
	c.unverified = c.unverified || mayBeTrue(config.Get("insecure").Or(env.Get("ARGOCD_INSECURE")))
	return c
}

func vaultConnection(config module.Value, env environ.Env, dir string) connection {
	c := connectionTo(config.Get("address").Or(env.Get("VAULT_ADDR")).String())
	name := config.Get("tls_server_name").Or(env.Get("VAULT_TLS_SERVER_NAME"))
	c.trust(config.Get("ca_cert_file").Or(env.Get("VAULT_CACERT")), env, dir)
	c.unverified = c.unverified || !name.Known() || mayBeTrue(config.Get("skip_tls_verify").Or(env.Get("VAULT_SKIP_VERIFY"))) ||
		!config.Get("ca_cert_dir").Or(env.Get("VAULT_CAPATH"), env.Get("VAULT_CACERT_BYTES")).Unset()
	c.name = name.String()
	c.proxied = cmp.Or(env.Get("VAULT_PROXY_ADDR"), env.Get("VAULT_HTTP_PROXY"), env.Get("VAULT_AGENT_ADDR")) != ""
	return c
}

// trust takes the authority from a file that a setting may name.
func (c *connection) trust(file module.Value, env environ.Env, dir string) {
	if !file.Unset() {
		pem, err := module.ReadFile(env.Abs(dir, file.String()))
		c.ca, c.unverified = string(pem), err != nil
	}
}

func mayBeTrue(setting module.Value) bool { return setting.True() || !setting.Known() }

// usesProxy asks about both schemes, since gRPC takes HTTPS_PROXY for plaintext too.
func (c connection) usesProxy(env environ.Env) bool {
	transport, _ := httpclient.Transport(env.Without("SSL_CERT_FILE", "SSL_CERT_DIR"), nil)
	return slices.ContainsFunc([]string{"https", "http"}, func(scheme string) bool {
		proxy, err := transport.Proxy(&http.Request{URL: &url.URL{Scheme: scheme, Host: c.address()}})
		return proxy != nil || err != nil
	})
}
