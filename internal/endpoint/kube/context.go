package kube

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"k8s.io/client-go/tools/clientcmd/api"

	"github.com/tfwrap/tfwrap/internal/terraform/module"
)

// FaultKind says what is wrong. The values are the names of rules.
type FaultKind string

// The kinds of fault. OwnCluster may be what the user wants.
const (
	NoFile     FaultKind = "kubeconfig-file"
	NoContext  FaultKind = "kubeconfig-context"
	Ignored    FaultKind = "kubeconfig-ignored"
	OwnCluster FaultKind = "kubeconfig-ignored-in-pod"
)

// Fault is why a provider will not find its cluster.
type Fault struct {
	Kind FaultKind
	// Problem goes on from "the helm provider ".
	Problem, Evidence, Fix string
	// Files are the kubeconfigs at fault.
	Files []string
}

// context is the cluster and the user that a provider takes from its kubeconfigs.
type context struct {
	cluster  api.Cluster
	user     user
	doubtful bool
}

// context merges the files and chooses from them. needsServer says that the provider has no host.
func (r resolver) context(f files, needsServer bool) (context, *Fault) {
	if len(f.paths) == 0 {
		return context{}, nil
	}
	merged, fault := load(f)
	if merged == nil {
		return context{doubtful: true}, fault
	}
	named := r.setting("config_context", "KUBE_CTX")
	chosen := named.Or(merged.CurrentContext)
	names, exists := entry(merged.Contexts, chosen.String()), merged.Contexts[chosen.String()] != nil
	clusterName := r.setting("config_context_cluster", "KUBE_CTX_CLUSTER").Or(names.Cluster)
	userName := r.setting("config_context_auth_info", "KUBE_CTX_AUTH_INFO").Or(names.AuthInfo)
	c := context{cluster: entry(merged.Clusters, clusterName.String()), user: user{entry(merged.AuthInfos, userName.String()), userName.String()}}
	if !chosen.Known() || !clusterName.Known() || !userName.Known() {
		return context{user: anyExecUser(merged), doubtful: true}, nil
	}

	where := strings.Join(f.paths, ", ")
	fault = &Fault{
		Kind: NoContext, Files: f.paths, Evidence: "contexts in " + where + ": " + listNames(merged.Contexts),
		Fix: "Set config_context to the context that you mean, or add that context to the kubeconfig.",
	}
	switch lacksServer := needsServer && c.cluster.Server == ""; {
	case !exists && !chosen.Unset() && (lacksServer || !named.Unset()):
		fault.Problem = fmt.Sprintf("uses the context %q, which does not exist in %s", chosen.String(), where)
	case !lacksServer:
		return c, nil
	case !clusterName.Unset():
		fault.Problem = fmt.Sprintf("uses the cluster %q, which has no server in %s", clusterName.String(), where)
		fault.Evidence = "clusters in " + where + ": " + listNames(merged.Clusters)
	case r.inPod():
		return c, nil
	default:
		fault.Problem = "has no context to use: neither it nor " + where + " chooses one with a cluster"
	}
	return context{doubtful: true}, fault
}

// load merges the files. It returns nil if one of them cannot be read, and a fault if the provider
// cannot read it either. Among several, those that are missing are passed over.
func load(f files) (*api.Config, *Fault) {
	var found []*api.Config
	fault := &Fault{Kind: NoFile, Files: f.paths, Evidence: f.origin + " names " + strings.Join(f.paths, ", ")}
	for _, path := range f.paths {
		file, err := read(path)
		if bad, ok := errors.AsType[unusable](err); ok {
			fault.Problem = fmt.Sprintf("reads the kubeconfig %s, which %s", path, string(bad))
			fault.Fix = "Mend the file, or correct " + f.origin + "."
			return nil, fault
		}
		if err == nil {
			found = append(found, file)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, nil
		}
	}
	if len(found) > 0 || len(f.paths) > 1 {
		merged := api.NewConfig()
		for _, file := range slices.Backward(found) { // the first to define a name wins
			overlay(merged, file)
		}
		return merged, nil
	}
	fault.Problem = "reads the kubeconfig " + f.paths[0] + ", which does not exist"
	fault.Fix = "Create the file before the run, or correct " + f.origin + "."
	return nil, fault
}

// inPod reports whether client-go can fall back on the service account of the pod that it runs in.
func (r resolver) inPod() bool {
	_, err := module.ReadFile("/var/run/secrets/kubernetes.io/serviceaccount/token")
	return err == nil && r.env.Get("KUBERNETES_SERVICE_HOST") != ""
}

// listNames lists a few of the names, for a message.
func listNames[T any](named map[string]T) string {
	const most = 8
	names := slices.Sorted(maps.Keys(named))
	if len(names) > most {
		names = append(names[:most], fmt.Sprintf("and %d more", len(names)-most))
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}
