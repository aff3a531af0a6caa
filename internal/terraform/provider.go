package terraform

import (
	"encoding/json"
	"os"
	"strings"
)

// The public registries. Each is one CLI's default.
const (
	TerraformRegistry = "registry.terraform.io"
	TofuRegistry      = "registry.opentofu.org"
)

// ProviderAddress spells out a provider's source as a lock file has it. registry is the host of a
// source that names none. If it is "", such a source stays without a host.
func ProviderAddress(source, registry string) string {
	source = strings.Replace(strings.ToLower(source), ":443/", "/", 1)
	if !strings.Contains(source, "/") {
		source = "hashicorp/" + source
	}
	if registry != "" && strings.Count(source, "/") == 1 {
		source = registry + "/" + source
	}
	return source
}

// CutPublicRegistry returns a provider's address without its host, if that is a public registry.
func CutPublicRegistry(address string) (name string, isPublic bool) {
	if host, name, _ := strings.Cut(address, "/"); host == TerraformRegistry || host == TofuRegistry {
		return name, true
	}
	return address, false
}

// ReattachVariable tells the CLI of providers that somebody else runs.
const ReattachVariable = "TF_REATTACH_PROVIDERS"

// Listener is where a provider is served, and in which version of the protocol.
type Listener struct {
	Protocol int
	Socket   string
}

// Reattach returns the value of ReattachVariable for providers of this process, by address.
func Reattach(providers map[string]Listener) string {
	type address struct{ Network, String string }
	type entry struct {
		Protocol        string
		ProtocolVersion int
		// The CLI cancels its calls when Pid ends. Without Test it would also kill it.
		Pid  int
		Test bool
		Addr address
	}
	entries := map[string]entry{}
	for source, l := range providers {
		entries[source] = entry{"grpc", l.Protocol, os.Getpid(), true, address{"unix", l.Socket}}
	}
	encoded, _ := json.Marshal(entries) // strings and numbers cannot fail
	return string(encoded)
}

// Reattached returns the sources that a value of ReattachVariable names.
func Reattached(value string) (sources []string) {
	var entries map[string]json.RawMessage
	_ = json.Unmarshal([]byte(value), &entries) // the CLI says what is wrong with a bad one
	for source := range entries {
		sources = append(sources, source)
	}
	return sources
}
