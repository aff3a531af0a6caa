package policy_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tfwrap/tfwrap/internal/record/report"
	"github.com/tfwrap/tfwrap/policy"
)

func TestMayRestart(t *testing.T) {
	p := policy.Default()
	p.NeverRepeat = append(p.NeverRepeat, "vault_d*")
	for _, tt := range []struct {
		method, resourceType string
		crashes              int
		refusedBy            string
	}{
		{"", "", 1, ""},
		{"GetProviderSchema", "", 1, ""},
		{"ValidateResourceConfig", "aws_vpc", 1, ""},
		{"/tfplugin5.Provider/PlanResourceChange", "aws_vpc", 3, ""},
		{"ReadResource", "vault_mount", 1, ""},
		{"ReadDataSource", "aws_ami", 1, ""},
		{"ReadDataSource", "aws_ami", 4, "policy.restarts"},
		{"ReadDataSource", "aws_lambda_invocation", 1, "policy.may_repeat"},
		{"OpenEphemeralResource", "vault_database_secret", 1, "policy.never_repeat"},
		{"/tfplugin6.Provider/ApplyResourceChange", "aws_vpc", 1, "built-in"},
		{"InvokeAction", "", 1, "built-in"},
		{"SomethingNew", "", 1, "built-in"},
		{"GetSomethingNew", "", 1, "built-in"},
	} {
		wantRefusal(t, fmt.Sprint(tt), p.MayRestart(policy.Call{Method: tt.method, ResourceType: tt.resourceType}, tt.crashes), tt.refusedBy)
	}
	wantRefusal(t, "the zero policy", policy.Policy{}.MayRestart(policy.Call{}, 1), "policy.restarts")
}

func TestOnlyWhatIsKnownOrAllowedIsRepeated(t *testing.T) {
	const data, refresh, open, function = "ReadDataSource", "ReadResource", "OpenEphemeralResource", "CallFunction"
	const no, never = "policy.may_repeat", "policy.never_repeat"
	call := func(provider, method, name string) policy.Call {
		return policy.Call{Provider: provider, Method: method, ResourceType: name}
	}
	request := func(method string) policy.Call {
		return policy.Call{Provider: "hashicorp/http", Method: data, ResourceType: "http", HTTPMethod: method}
	}
	shell := call("registry.terraform.io/scottwinkler/shell", refresh, "shell_script")
	for _, tt := range []struct {
		call                  policy.Call
		may, never, refusedBy string
	}{
		{call: call("registry.opentofu.org/hashicorp/aws", data, "aws_ami")},
		{call: call("DataDog/datadog", refresh, "datadog_monitor")},
		{call: call("hashicorp/aws", function, "arn_parse")},
		{call: call("hashicorp/aws", refresh, "aws_lambda_invocation")},
		{call: call("hashicorp/aws", open, "aws_ssm_parameter")},
		{call: call("hashicorp/vault", data, "vault_kv_secret_v2")},
		{call: call("terraform.io/builtin/terraform", data, "terraform_remote_state")},
		{call: call("scottwinkler/shell", "ConfigureProvider", "")},
		{call: request("GET")},
		{call: request("HEAD")},
		{call: request("POST"), refusedBy: no},
		{call: request(""), refusedBy: no},
		{call: call("hashicorp/external", data, "external"), refusedBy: no},
		{call: call("hashicorp/local", data, "local_command"), refusedBy: no},
		{call: call("hashicorp/aws", open, "aws_lambda_invocation"), refusedBy: no},
		{call: call("hashicorp/aws", open, "aws_something_new"), refusedBy: no},
		{call: call("hashicorp/vault", data, "vault_aws_access_credentials"), refusedBy: no},
		{call: call("hashicorp/vault", data, "vault_generic_secret"), refusedBy: no},
		{call: call("hashicorp/vault", refresh, "vault_token"), refusedBy: no},
		{call: call("example.com/hashicorp/aws", data, "aws_ami"), refusedBy: no},
		{call: call("devops-rob/terracurl", data, "terracurl_request"), refusedBy: no},
		{call: call("acme/widget", function, "external"), may: "external", refusedBy: no},
		{call: shell, refusedBy: no},
		{call: call("", data, "cloudflare_zone")},
		{call: call("", data, "shell_script"), refusedBy: no},
		{call: call("", data, "shell_script"), may: "scottwinkler/shell"},
		{call: call("", data, "aws_lambda_invocation"), may: "aws_lambda_invocation"},
		{call: shell, may: "shell_*"},
		{call: shell, may: "ScottWinkler/*"},
		{call: shell, may: "*"},
		{call: shell, may: "acme/shell", refusedBy: no},
		{call: shell, may: "scottwinkler/shell", never: "shell_script", refusedBy: never},
		{call: request("GET"), never: "hashicorp/http", refusedBy: never},
		{call: call("hashicorp/aws", "ApplyResourceChange", "aws_vpc"), may: "*", refusedBy: "built-in"},
	} {
		p := policy.Policy{Repeatable: strings.Fields(tt.may), NeverRepeat: strings.Fields(tt.never)}
		wantRefusal(t, fmt.Sprint(tt), p.MayRepeatCalls(tt.call), tt.refusedBy)
	}
}

func TestMayRetry(t *testing.T) {
	lambda := []string{"aws_ami", "aws_lambda_invocation"}
	for _, tt := range []struct {
		attempt   policy.Attempt
		refusedBy string
	}{
		{policy.Attempt{Command: "plan", Cause: "network", Number: 2, DataSources: lambda[:1]}, ""},
		{policy.Attempt{Command: "init", Cause: "registry-unavailable", Number: 1, DataSources: lambda}, ""},
		{policy.Attempt{Command: "plan", Cause: "network", Number: 1, DataSources: lambda}, "policy.may_repeat"},
		{policy.Attempt{Command: "plan", Cause: "network", Number: 1, Calls: []policy.Call{{Method: "ReadResource", Provider: "scottwinkler/shell"}}}, "policy.may_repeat"},
		{policy.Attempt{Command: "plan", Cause: "network", OtherCauses: []string{"rate-limited"}, Number: 1}, ""},
		{policy.Attempt{Command: "plan", Cause: "network", OtherCauses: []string{"config-error"}, Number: 1}, "built-in"},
		{policy.Attempt{Command: "plan", Cause: "network", Number: 3}, "policy.retry.attempts"},
		{policy.Attempt{Command: "plan", Cause: "network", Number: 1, Elapsed: 10 * time.Minute}, "policy.retry.budget"},
	} {
		wantRefusal(t, fmt.Sprint(tt.attempt), policy.Default().MayRetry(tt.attempt), tt.refusedBy)
	}
}

func TestOnlyInitAndPlanAreRetriedAndOnlyForCausesThatPass(t *testing.T) {
	generous := policy.Policy{Attempts: 1000}
	passing := map[report.Cause]bool{report.Network: true, report.RegistryUnavailable: true, report.RateLimited: true, report.ProcessKilled: true}
	for _, command := range []string{"init", "plan", "apply", "destroy", "import", "refresh", "state rm", "test", "exec", ""} {
		for _, cause := range report.Causes() {
			refusedBy := "built-in"
			if passing[cause] && (command == "init" || command == "plan") {
				refusedBy = ""
			}
			attempt := policy.Attempt{Command: command, Cause: string(cause), Number: 1, Elapsed: time.Hour}
			wantRefusal(t, fmt.Sprint(attempt), generous.MayRetry(attempt), refusedBy)
		}
	}
}

func TestBackoff(t *testing.T) {
	for _, tt := range []struct {
		attempt int
		jitter  float64
		want    time.Duration
	}{
		{1, 0, 500 * time.Millisecond}, {1, 0.5, time.Second}, {3, 1, 6 * time.Second},
		{1000, 0.5, 32 * time.Second}, {-1, 7, 1500 * time.Millisecond},
	} {
		if got := policy.Default().Backoff(tt.attempt, tt.jitter); got != tt.want {
			t.Errorf("after attempt %d with jitter %v: got %v, want %v", tt.attempt, tt.jitter, got, tt.want)
		}
	}
}
