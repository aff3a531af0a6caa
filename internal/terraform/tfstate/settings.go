package tfstate

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/sys/text"
)

const defaultWorkspace = "default"

// settings are a backend's arguments, with the environment that supplies those that are left out.
type settings struct {
	config json.RawMessage
	env    environ.Env
}

// get returns the argument at a dotted path, or else the first of the variables that is set.
func (s settings) get(name string, variables ...string) string {
	value := s.config
	for step := range strings.SplitSeq(name, ".") {
		var blocks []json.RawMessage
		if json.Unmarshal(value, &blocks) == nil && len(blocks) > 0 {
			value = blocks[0]
		}
		var object map[string]json.RawMessage
		_ = json.Unmarshal(value, &object) // what is no object has no arguments
		value = object[step]
	}
	var text string
	if json.Unmarshal(value, &text) != nil {
		text = string(value)
	}
	for _, variable := range variables {
		text = cmp.Or(text, s.env.Get(variable))
	}
	return text
}

// address is what a backend's settings say of one workspace's state.
type address struct {
	// name is shown and compared, hidden is only compared, and server is as in Location.
	name, hidden, server []string
	unknownServer        bool
	keepsLocks           bool
}

// addressOf returns false for a type of backend that tfwrap does not know.
func addressOf(backend string, s settings, workspace string) (address, bool) {
	a := address{hidden: []string{workspace}, keepsLocks: true}
	switch backend {
	case "s3":
		a.name, a.hidden = []string{s.get("bucket"), s.get("key")}, nil
		if workspace != defaultWorkspace {
			a.name = slices.Insert(a.name, 1, cmp.Or(s.get("workspace_key_prefix"), "env:"), workspace)
		}
		a.server = []string{hostOf(cmp.Or(s.get("endpoints.s3"), s.get("endpoint", "AWS_ENDPOINT_URL_S3", "AWS_S3_ENDPOINT", "AWS_ENDPOINT_URL")))}
		a.keepsLocks = s.get("dynamodb_table") != "" || s.get("use_lockfile") == "true"
	case "gcs":
		a.name = []string{s.get("bucket"), s.get("prefix")}
		a.server = []string{hostOf(s.get("storage_custom_endpoint", "GOOGLE_BACKEND_STORAGE_CUSTOM_ENDPOINT", "GOOGLE_STORAGE_CUSTOM_ENDPOINT"))}
	case "azurerm":
		a.name = []string{s.get("storage_account_name"), s.get("container_name"), s.get("key")}
		a.server = []string{cmp.Or(s.get("environment", "ARM_ENVIRONMENT"), "public")}
	case "oss", "cos":
		prefix := map[string]string{"oss": "env:"}[backend]
		a.name = []string{s.get("bucket"), cmp.Or(s.get("prefix"), prefix), cmp.Or(s.get("key"), "terraform.tfstate")}
		a.keepsLocks = backend == "cos" || s.get("tablestore_table") != ""
	case "oci":
		a.name = []string{s.get("namespace"), s.get("bucket"), cmp.Or(s.get("key", "OCI_key", "key"), "terraform.tfstate")}
		if workspace != defaultWorkspace {
			a.hidden = append(a.hidden, cmp.Or(s.get("workspace_key_prefix", "OCI_workspace_key_prefix", "workspace_key_prefix"), "tf-state-env"))
		}
		a.server = []string{s.get("region", "OCI_region", "region")}
	case "http":
		a = httpAddress(s.get("address", "TF_HTTP_ADDRESS"))
		a.keepsLocks = s.get("lock_address", "TF_HTTP_LOCK_ADDRESS") != ""
	case "consul":
		a.name = []string{hostOf(cmp.Or(s.get("address", "CONSUL_HTTP_ADDR"), "127.0.0.1:8500")), s.get("path")}
		a.hidden, a.keepsLocks = append(a.hidden, s.get("datacenter")), false
	case "pg":
		a.name = append(database(s), cmp.Or(s.get("schema_name", "PG_SCHEMA_NAME"), "terraform_remote_state"))
		a.hidden, a.keepsLocks = append(a.hidden, cmp.Or(s.get("table_name", "PG_TABLE_NAME"), "states")), false
	case "kubernetes":
		a.name = []string{cmp.Or(s.get("namespace", "KUBE_NAMESPACE"), "default"), s.get("secret_suffix")}
		a.server = []string{hostOf(s.get("host", "KUBE_HOST"))}
		a.unknownServer = a.server[0] == "" // a kubeconfig decides
	case "remote", "cloud":
		if backend == "remote" { // only the cloud block reads the environment
			s.env = nil
		}
		a.name, a.hidden = []string{
			cmp.Or(s.get("hostname", "TF_CLOUD_HOSTNAME"), "app.terraform.io"), s.get("organization", "TF_CLOUD_ORGANIZATION"),
			cmp.Or(s.get("workspaces.name"), s.get("workspaces.prefix")+workspace),
		}, nil
	default:
		return a, false
	}
	return a, true
}

func hostOf(endpoint string) string {
	if !strings.Contains(endpoint, "://") {
		endpoint = "//" + endpoint
	}
	parsed, err := url.Parse(endpoint)
	if err != nil {
		return ""
	}
	return strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(parsed.Host), ":443"), ":80")
}

var (
	namingParameter     = text.Pattern(`(?i)^(state|name|id|project|env|environment|workspace|stack|path|file)$`)
	credentialParameter = text.Pattern(`(?i)token|secret|pass|auth|credential|signature|api.?key|^sig$|^x-(amz|goog)-`)
)

// httpAddress leaves out the credentials in a URL. A parameter that may be one counts as the server's.
func httpAddress(raw string) address {
	parsed, err := url.Parse(raw)
	if err != nil {
		return address{unknownServer: true}
	}
	a := address{name: []string{hostOf(raw), path.Clean("/" + parsed.Path)}}
	query := parsed.Query()
	for _, name := range slices.Sorted(maps.Keys(query)) {
		if namingParameter().MatchString(name) {
			a.hidden = append(a.hidden, name, query.Get(name))
		} else if !credentialParameter().MatchString(name) {
			a.server = append(a.server, name, query.Get(name))
		}
	}
	return a
}

var connectionSetting = text.Pattern(`(\w+)\s*=\s*(?:'((?:[^'\\]|\\.)*)'|(\S*))`)

// database returns the server and the database of a PostgreSQL connection string, in either syntax.
func database(s settings) []string {
	connection := s.get("conn_str", "PG_CONN_STR")
	given := map[string]string{}
	if parsed, err := url.Parse(connection); err == nil && strings.HasPrefix(parsed.Scheme, "postgres") {
		given["host"], given["port"] = cmp.Or(parsed.Hostname(), parsed.Query().Get("host")), parsed.Port()
		given["dbname"] = strings.TrimPrefix(parsed.Path, "/")
	} else {
		for _, setting := range connectionSetting().FindAllStringSubmatch(connection, -1) {
			given[setting[1]] = setting[2] + setting[3]
		}
	}
	return []string{
		cmp.Or(given["host"], s.env.Get("PGHOST"), "localhost") + ":" + cmp.Or(given["port"], s.env.Get("PGPORT"), "5432"),
		cmp.Or(given["dbname"], s.env.Get("PGDATABASE")),
	}
}
