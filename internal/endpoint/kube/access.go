// Package kube works out how a provider would reach its Kubernetes cluster, from its configuration,
// the environment and the kubeconfig, by the provider's own rules.
package kube

import (
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/client-go/tools/clientcmd/api"

	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/terraform/module"
)

// Access is as much as can be known of one provider configuration's way to its cluster.
type Access struct {
	Server Server
	// Exec is nil without a credential plugin.
	Exec *Exec
	// Fault is nil unless the provider is sure not to find its cluster.
	Fault *Fault
}

// Server is the API server.
type Server struct {
	// URL is "" if it is not known. Kubeconfig is the file that gave it, or "".
	URL, Kubeconfig string
	// CA is in PEM. Without one the system's authorities count.
	CA, Name string
	// Unverified says that the certificate is not checked, or that it is not known against what.
	Unverified bool
	Proxied    bool
}

// Exec is a credential plugin. Its texts have a module.Gap for what is not known.
type Exec struct {
	APIVersion, Command string
	Args                []string
	// Env holds what is added to the provider's environment.
	Env environ.Env
	// Kubeconfig and User say where it is written, unless that is the provider's block.
	Kubeconfig, User string
	// Certain is false if the provider may well do without it.
	Certain bool
}

// Resolve reads one provider's block. dir is where the provider works.
func Resolve(provider module.Block, env environ.Env, dir string) Access {
	r := resolver{provider: provider.Provider, settings: provider.Config, env: env, dir: dir}
	if nested := provider.Config.Get("kubernetes"); r.provider == "helm" || r.provider == "argocd" || nested.Known() && !nested.Unset() {
		r.settings = nested
	}
	var access Access
	switch r.provider {
	case "helm", "kubernetes":
		access = r.withFiles(r.namedFiles())
		if access.Fault == nil {
			access.Fault = r.ignoredKubeconfig()
		}
	case "kubectl":
		access = r.withFiles(r.kubectlFiles())
	case "argocd":
		access = r.argocd(provider.Config)
	default: // only the shape is known of this provider, and not the rules
		r.env = environ.Env{"HOME=" + env.Get("HOME")}
		named := r.namedFiles()
		access.Exec = r.withFiles(files{paths: named.paths, doubtful: named.doubtful || len(named.paths) > 0}).Exec
	}
	if r.settings.Uncertain() {
		access = Access{Exec: access.Exec.uncertain()}
	}
	return access
}

type resolver struct {
	provider string
	settings module.Value
	env      environ.Env
	dir      string
}

func (r resolver) setting(name, variable string) module.Value {
	return r.settings.Get(name).Or(r.env.Get(variable))
}

// files are the kubeconfigs that a provider merges.
type files struct {
	paths []string
	// origin is the argument or variable that names them, or "" if the provider does without them
	// when they are missing.
	origin string
	// doubtful says that the provider may read others.
	doubtful bool
}

// namedFiles follows the rule of HashiCorp's providers, which read only the files that are named.
func (r resolver) namedFiles() files {
	var f files
	take := func(origin string, paths ...module.Value) {
		for _, path := range paths {
			if path.Unset() {
				continue
			}
			// Releases differ on which of two sources wins.
			f.doubtful = f.doubtful || !path.Known() || f.origin != "" && f.origin != origin
			if f.origin = origin; path.Known() {
				f.paths = append(f.paths, r.env.Abs(r.dir, path.String()))
			}
		}
	}
	if path := r.settings.Get("config_path"); path.Unset() {
		take("KUBE_CONFIG_PATH", path.Or(r.env.Get("KUBE_CONFIG_PATH")))
	} else {
		take("config_path", path)
	}
	take("config_paths", r.settings.Get("config_paths").Items()...)
	for _, path := range filepath.SplitList(r.env.Get("KUBE_CONFIG_PATHS")) {
		take("KUBE_CONFIG_PATHS", module.Value{}.Or(path))
	}
	f.doubtful = f.doubtful || !r.settings.Get("config_paths").Known()
	return f
}

func (r resolver) kubectlFiles() files {
	load := r.setting("load_config_file", "KUBE_LOAD_CONFIG_FILE")
	if load.Known() && !load.Unset() && !load.True() {
		return files{}
	}
	f := r.namedFiles()
	if f.origin != "config_path" {
		first := module.Value{}.Or(r.env.Get("KUBE_CONFIG"), r.env.Get("KUBECONFIG"), r.env.Get("KUBE_CONFIG_PATH"), "~/.kube/config")
		f = files{paths: append([]string{r.env.Abs(r.dir, first.String())}, f.paths...), doubtful: f.doubtful || len(f.paths) > 0}
	}
	f.doubtful = f.doubtful || !load.Known()
	return f
}

// argocd turns to the cluster only to forward a port or to stand in for Argo CD's server, and then
// finds its kubeconfig as kubectl does.
func (r resolver) argocd(config module.Value) Access {
	forward, namespace, core := config.Get("port_forward"), config.Get("port_forward_with_namespace"), config.Get("core")
	forwards := forward.True() || namespace.String() != ""
	if !forwards && !core.True() {
		if forward.Known() && namespace.Known() {
			return Access{}
		}
		return Access{Exec: blockExec(r.settings.Get("exec")).uncertain()}
	}
	f := files{paths: filepath.SplitList(r.env.Get("KUBECONFIG"))}
	if len(f.paths) == 0 {
		f.paths = []string{r.env.Abs(r.dir, "~/.kube/config")}
	}
	if !forwards || r.settings.Unset() {
		r.settings, r.env = module.Value{}, nil
	}
	return r.withFiles(f)
}

// withFiles lays the provider's settings over the context that it takes from its kubeconfigs.
func (r resolver) withFiles(f files) Access {
	var access Access
	host := r.setting("host", "KUBE_HOST")
	context, fault := r.context(f, host.Unset())
	if !f.doubtful && f.origin != "" {
		access.Fault = fault
	}
	doubtful := f.doubtful || context.doubtful
	access.Server = r.server(host, context.cluster, doubtful)

	block := r.settings.Get("exec")
	if access.Exec = blockExec(block); access.Exec == nil {
		access.Exec = context.user.exec()
		if doubtful || !block.Unset() {
			access.Exec = access.Exec.uncertain()
		}
	}
	// client-go does not run a plugin for a request that has other credentials.
	if context.user.hasCredentials() || !r.setting("token", "KUBE_TOKEN").Unset() ||
		!r.setting("client_certificate", "KUBE_CLIENT_CERT_DATA").Unset() || !r.setting("username", "KUBE_USER").Unset() {
		access.Exec = access.Exec.uncertain()
	}
	return access
}

func (r resolver) server(host module.Value, from api.Cluster, doubtful bool) Server {
	ca, insecure := r.setting("cluster_ca_certificate", "KUBE_CLUSTER_CA_CERT_DATA"), r.setting("insecure", "KUBE_INSECURE")
	name := r.setting("tls_server_name", "KUBE_TLS_SERVER_NAME").Or(from.TLSServerName)
	s := Server{
		URL: host.String(), CA: ca.String(), Name: name.String(),
		Unverified: insecure.True() || from.InsecureSkipTLSVerify || !insecure.Known() || !ca.Known() || !name.Known() || doubtful,
		Proxied:    from.ProxyURL != "" || !r.setting("proxy_url", "KUBE_PROXY_URL").Unset(),
	}
	if host.Unset() && !doubtful {
		s.URL, s.Kubeconfig = from.Server, from.LocationOfOrigin
	}
	if ca.Unset() {
		var known bool
		s.CA, known = authority(from)
		s.Unverified = s.Unverified || !known
	}
	if s.URL != "" && !strings.Contains(s.URL, "://") {
		certificate := r.setting("client_certificate", "KUBE_CLIENT_CERT_DATA")
		switch {
		case s.CA != "" || insecure.True() || certificate.String() != "":
			s.URL = "https://" + s.URL
		case s.Unverified || !certificate.Known() || s.Kubeconfig != "":
			s.URL = "" // the scheme depends on what is not known
		default:
			s.URL = "http://" + s.URL
		}
	}
	return s
}

// ignoredKubeconfig returns a fault if KUBECONFIG is all that there is to say where the cluster is.
func (r resolver) ignoredKubeconfig() *Fault {
	named := r.namedFiles()
	if r.env.Get("KUBECONFIG") == "" || named.origin != "" || named.doubtful || !r.setting("host", "KUBE_HOST").Unset() ||
		r.settings.Get("load_config_file").True() {
		return nil
	}
	fault := &Fault{
		Kind: Ignored, Problem: "ignores KUBECONFIG, and nothing else tells it where the cluster is",
		Evidence: "KUBECONFIG=" + r.env.Get("KUBECONFIG") + " is set, but neither KUBE_CONFIG_PATH, config_path nor host",
		Fix:      "If that is the cluster you mean, set KUBE_CONFIG_PATH to the same file, or config_path in the provider's block.",
	}
	if r.inPod() {
		fault.Kind, fault.Problem = OwnCluster, "ignores KUBECONFIG, and will use the cluster in which this runner is a pod"
	}
	return fault
}

// blockExec reads an exec block, or the attribute that replaced it.
func blockExec(block module.Value) *Exec {
	if !slices.Contains(block.Keys(), "command") {
		return nil
	}
	e := &Exec{
		APIVersion: block.Get("api_version").Sketch(), Command: block.Get("command").Sketch(),
		Args: block.Get("args").Sketches(), Env: block.Get("env").Environment(), Certain: !block.Uncertain(),
	}
	if e.Command == "" {
		return nil
	}
	return e
}

func (e *Exec) uncertain() *Exec {
	if e != nil {
		e.Certain = false
	}
	return e
}
