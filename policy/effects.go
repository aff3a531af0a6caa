package policy

import (
	"path"
	"slices"
	"strings"
)

// readOnlyProviders are known to do no more in a plan than read from a service or compute, but for
// the types below. A provider that runs programs, queries or requests of the user's making does
// not belong here, unless one type does all of that and is listed as an exception.
const readOnlyProviders = `
	terraform.io/builtin/terraform
	hashicorp/archive hashicorp/assert hashicorp/aws hashicorp/awscc hashicorp/azuread hashicorp/azurerm
	hashicorp/azurestack hashicorp/boundary hashicorp/cloudinit hashicorp/consul hashicorp/dns
	hashicorp/external hashicorp/google hashicorp/google-beta hashicorp/googleworkspace hashicorp/hcp
	hashicorp/helm hashicorp/http hashicorp/kubernetes hashicorp/local hashicorp/nomad hashicorp/null
	hashicorp/random hashicorp/template hashicorp/tfe hashicorp/time hashicorp/tls hashicorp/vault
	hashicorp/vsphere hashicorp/github hashicorp/oci
	aliyun/alicloud azure/azapi digitalocean/digitalocean hetznercloud/hcloud linode/linode oracle/oci
	scaleway/scaleway terraform-provider-openstack/openstack vmware/vsphere
	akamai/akamai cloudflare/cloudflare dnsimple/dnsimple fastly/fastly ns1-terraform/ns1
	gitlabhq/gitlab integrations/github microsoft/azuredevops
	datadog/datadog grafana/grafana newrelic/newrelic opsgenie/opsgenie pagerduty/pagerduty
	auth0/auth0 keycloak/keycloak mrparkers/keycloak okta/okta
	confluentinc/confluent databricks/databricks elastic/ec mongodb/mongodbatlas
	snowflake-labs/snowflake snowflakedb/snowflake
	alekc/kubectl argoproj-labs/argocd gavinbunney/kubectl oboukili/argocd
	carlpett/sops
`

// dataSourcesWithEffects run code, change something, or issue a credential that the service keeps.
// A signed token that leaves nothing behind, as that of aws_eks_cluster_auth, is no effect.
const dataSourcesWithEffects = `
	external http local_command
	aws_lambda_invocation aws_redshift_cluster_credentials aws_redshiftserverless_credentials
	alicloud_*_service azapi_resource_action azapi_action
	digitalocean_container_registry_docker_credentials digitalocean_kubernetes_cluster
	github_actions_*registration_token github_app_token
	hcp_vault_cluster_admin_token hcp_vault_secrets_dynamic_secret
	snowflake_system_generate_*
	vault_*
`

// vaultLookups are the exceptions to vault_* above. A read of a path issues a credential wherever a
// secrets engine is mounted, so only the types that cannot name such a path are here.
const vaultLookups = `
	vault_kv_secret_v2 vault_kv_secrets_list vault_kv_secrets_list_v2 vault_kv_subkeys_v2
	vault_auth_backend vault_auth_backends vault_approle_auth_backend_role_id vault_gcp_auth_backend_role
	vault_kubernetes_auth_backend_config vault_kubernetes_auth_backend_role vault_identity_*
	vault_namespace vault_namespaces vault_policy_document vault_raft_autopilot_state
	vault_pki_secret_backend_issuer vault_pki_secret_backend_issuers vault_pki_secret_backend_key
	vault_pki_secret_backend_keys vault_transit_decrypt vault_transit_verify
`

// resourcesWithEffects renew or issue a credential when they are refreshed, or send the user's own
// request or query.
const resourcesWithEffects = `
	azapi_resource_action digitalocean_container_registry_docker_credentials digitalocean_kubernetes_cluster
	hcp_vault_cluster_admin_token snowflake_execute snowflake_unsafe_execute
	vault_*_login vault_generic_endpoint vault_generic_secret vault_terraform_cloud_secret_creds vault_token
`

// harmlessEphemerals look a value up or compute one, and hold nothing while they are open.
const harmlessEphemerals = `
	aws_ecr_authorization_token aws_ecrpublic_authorization_token aws_eks_cluster_auth aws_kms_secrets
	aws_secretsmanager_random_password aws_secretsmanager_secret_version aws_ssm_parameter
	azurerm_key_vault_certificate azurerm_key_vault_secret
	google_client_config google_secret_manager_secret_version google_secret_manager_regional_secret_version
	google_service_account_access_token google_service_account_id_token google_service_account_jwt
	random_bytes random_password sops_external sops_file tfe_outputs tls_private_key tls_public_key
	vault_kv_secret_v2
`

// Harmless reports whether the call is known to have no effect, whatever the operator allows.
func (c Call) Harmless() bool {
	subject := c.subject()
	if subject == setup || subject == unknownSubject {
		return subject == setup
	}
	if !slices.ContainsFunc(strings.Fields(readOnlyProviders), c.goesTo) {
		return false
	}
	listed := func(patterns string) bool { return slices.ContainsFunc(strings.Fields(patterns), c.hasType) }
	switch subject {
	case dataSource:
		safeRequest := c.ResourceType == "http" && (c.HTTPMethod == "GET" || c.HTTPMethod == "HEAD")
		return safeRequest || listed(vaultLookups) || c.ResourceType != "" && !listed(dataSourcesWithEffects)
	case ephemeral:
		return listed(harmlessEphemerals)
	default:
		return !listed(resourcesWithEffects)
	}
}

// goesTo reports whether the call is for a provider that matches the pattern. Where the call names
// none, the start of its type does, as it does for Terraform.
func (c Call) goesTo(pattern string) bool {
	if c.Provider != "" {
		return matchProvider(strings.ToLower(pattern), strings.ToLower(c.Provider))
	}
	name, _, _ := strings.Cut(c.ResourceType, "_")
	return c.subject() != function && name == strings.ToLower(path.Base(pattern))
}

func (c Call) hasType(pattern string) bool {
	return c.subject() != function && matchName(pattern, c.ResourceType)
}

// matches takes a pattern with a slash for a provider's source, and any other for a type.
func (c Call) matches(pattern string) bool {
	if strings.Contains(pattern, "/") {
		return c.goesTo(pattern)
	}
	return pattern == "*" || c.hasType(pattern)
}
