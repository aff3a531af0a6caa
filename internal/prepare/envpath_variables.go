package prepare

import "slices"

// form says how a variable's value is read, and by whom.
type form int

const (
	notPath form = iota
	// file is a file or a directory that is opened after -chdir has taken effect.
	file
	// list is several of those, with the separator of PATH.
	list
	// searchPath is the list PATH.
	searchPath
	// fileOrContent may hold the file's content in place of its name.
	fileOrContent
	// program is looked for on PATH unless it has a slash.
	program
	// early is read before -chdir takes effect.
	early
	// written is created before -chdir takes effect. A file of its name elsewhere is not the one meant.
	written
)

// variables is the table in docs/pins.md. TF_DATA_DIR is left out: a relative one belongs to each root
// module, also to those that a nested Terraform works in.
var variables = [...][]string{
	searchPath: {"PATH"},
	list:       {"KUBECONFIG", "KUBE_CONFIG_PATHS", "SSL_CERT_DIR", "HELM_PLUGINS"},
	file: {
		"KUBE_CONFIG_PATH", "KUBECACHEDIR",
		"AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE", "AWS_WEB_IDENTITY_TOKEN_FILE", "AWS_CA_BUNDLE",
		"AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE",
		"CLOUDSDK_CONFIG", "CLOUDSDK_AUTH_CREDENTIAL_FILE_OVERRIDE", "CLOUDSDK_AUTH_ACCESS_TOKEN_FILE",
		"CLOUDSDK_CORE_CUSTOM_CA_CERTS_FILE", "GOOGLE_GHA_CREDS_PATH", "GOOGLE_APPLICATION_CREDENTIALS",
		"AZURE_CONFIG_DIR", "AZURE_AUTH_LOCATION", "AZURE_CLIENT_CERTIFICATE_PATH", "AZURE_FEDERATED_TOKEN_FILE",
		"ARM_CLIENT_CERTIFICATE_PATH", "ARM_OIDC_TOKEN_FILE_PATH", "ARM_CLIENT_ID_FILE_PATH", "ARM_CLIENT_SECRET_FILE_PATH",
		"OS_CLIENT_CONFIG_FILE", "OCI_CLI_CONFIG_FILE",
		"HELM_CACHE_HOME", "HELM_CONFIG_HOME", "HELM_DATA_HOME", "HELM_REGISTRY_CONFIG", "HELM_REPOSITORY_CACHE",
		"HELM_REPOSITORY_CONFIG", "HELM_KUBECAFILE", "DOCKER_CONFIG", "DOCKER_CERT_PATH",
		"VAULT_CACERT", "VAULT_CAPATH", "VAULT_CLIENT_CERT", "VAULT_CLIENT_KEY", "VAULT_CONFIG_PATH",
		"CONSUL_CACERT", "CONSUL_CAPATH", "CONSUL_CLIENT_CERT", "CONSUL_CLIENT_KEY", "CONSUL_HTTP_TOKEN_FILE",
		"NOMAD_CACERT", "NOMAD_CAPATH", "NOMAD_CLIENT_CERT", "NOMAD_CLIENT_KEY",
		"ARGOCD_CONFIG_PATH", "ARGOCD_CONFIG_DIR",
		"SOPS_AGE_KEY_FILE", "SOPS_AGE_SSH_PRIVATE_KEY_FILE", "SOPS_CONFIG", "GNUPGHOME",
		"SSL_CERT_FILE", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE", "NODE_EXTRA_CA_CERTS", "GIT_SSL_CAINFO", "GIT_SSL_CAPATH",
		"GIT_SSL_CERT", "GIT_SSL_KEY", "PGSSLCERT", "PGSSLKEY", "PGPASSFILE", "NETRC",
	},
	fileOrContent: {
		"GOOGLE_CREDENTIALS", "GOOGLE_BACKEND_CREDENTIALS", "GOOGLE_CLOUD_KEYFILE_JSON", "GCLOUD_KEYFILE_JSON",
		"KUBE_CONFIG", "PGSSLROOTCERT",
	},
	program: {"SOPS_GPG_EXEC", "GIT_SSH", "GIT_ASKPASS", "CLOUDSDK_PYTHON"},
	early:   {"TF_CLI_CONFIG_FILE", "TERRAFORM_CONFIG"},
	written: {"TF_LOG_PATH", "TFWRAP_CONFIG", "TFWRAP_HOME", "TFWRAP_REPORT"},
}

func formOf(name string) form {
	for f, names := range variables {
		if slices.Contains(names, name) {
			return form(f)
		}
	}
	return notPath
}
