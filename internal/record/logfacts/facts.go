// Package logfacts holds all that may be repeated of text that Terraform did not print, such as a
// provider's log or a credential tool's stderr. Any such text may hold a secret that tfwrap cannot
// know, so it is reduced to values that each fit a narrow grammar, and is never quoted.
package logfacts

import (
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/tfwrap/tfwrap/internal/sys/text"
)

// Facts are all that is kept of one error. They can be compared, and the zero value has none.
type Facts struct {
	// Rule is the name of the rule that recognised the error, or "".
	Rule   string
	values [len(grammars)]string
}

// grammar is one kind of fact. Its name is the one that the rules' templates use.
type grammar struct {
	name string
	// label introduces the value in String, which leaves out a fact that has none.
	label string
	fits  func(string) bool
}

const (
	iamARN  = `arn:aws[a-z-]{0,10}:(?:iam|sts)::\d{12}:(?:root|(?:role|user|assumed-role|federated-user)(?:/[\w+=,.@-]{1,64}){1,4})`
	dnsName = `[a-z0-9][a-z0-9-]{0,62}`
)

var grammars = [...]grammar{
	{"status", "status", form(`[45]\d\d`)},
	{"code", "error code", isErrorCode},
	{"aws_action", "action", form(`[a-z][a-z0-9-]{1,30}:(?:[A-Z]{1,5}[a-z]{1,20}\d?){1,8}[A-Z]{0,5}`)},
	{"permission", "permission", form(`[a-z]{2,30}(?:\.[a-z]{2,20}(?:[A-Z][a-z]{1,20}){0,4}){2,3}|Microsoft\.[A-Za-z]{2,30}(?:/[A-Za-z]{2,40}){1,5}/(?:read|write|delete|action)`)},
	{"identity", "identity", form(iamARN + `|system:(?:anonymous|serviceaccount:` + dnsName + `:` + dnsName + `)|` + dnsName + `@(?:` + dnsName + `\.){1,2}gserviceaccount\.com`)},
	{"host", "host", IsHost},
	{"tool", "tool", IsKnownTool},
	{"network_error", "network error", form(`(?i)connection refused|no route to host|network is unreachable|connection reset|broken pipe|tls handshake timeout|i/o timeout|timed out|unexpected eof`)},
	{"exit_code", "", form(`\d{1,3}`)},
	{"aws_role", "", form(iamARN)},
	{"aws_denier", "", form(`explicit deny in an? (?:(?:service control|resource control|identity-based|resource-based|session|VPC endpoint) policy|permissions boundary)`)},
	{"kubernetes_verb", "", form(`get|list|watch|create|update|patch|delete|deletecollection|impersonate|bind|escalate`)},
	{"kubernetes_resource", "", form(`[a-z]{2,40}s(?:/(?:status|scale|exec|log|token))?`)},
	{"api_version", "", form(`client\.authentication\.k8s\.io/v\d(?:(?:alpha|beta)\d)?`)},
}

// form matches a whole text. The expression is compiled at its first use.
func form(expression string) func(string) bool {
	compiled := text.Pattern(`^(?:` + expression + `)$`)
	return func(text string) bool { return compiled().MatchString(text) }
}

// Read asks for each kind of fact by its name, and keeps the answers that fit their grammar.
func Read(rule string, find func(name string) string) Facts {
	f := Facts{Rule: rule}
	for i, g := range grammars {
		if value := find(g.name); value != "" && g.fits(value) {
			f.values[i] = value
		}
	}
	return f
}

// Get returns the fact of that name, or "".
func (f Facts) Get(name string) string {
	if i := slices.IndexFunc(grammars[:], func(g grammar) bool { return g.name == name }); i >= 0 {
		return f.values[i]
	}
	return ""
}

// String lists the main facts, as in "status 403, error code AccessDenied", or is "" if there are none.
func (f Facts) String() string {
	var parts []string
	for i, g := range grammars {
		if g.label != "" && f.values[i] != "" {
			parts = append(parts, g.label+" "+f.values[i])
		}
	}
	return strings.Join(parts, ", ")
}

var (
	isEntraCode = form(`AADSTS\d{5,7}`)
	codeWord    = text.Pattern(`[A-Z][a-z]+\.?`)
	isDomain    = form(`localhost|(?:` + dnsName + `\.){1,8}[a-z]{2,12}`)
)

// codeWords are the words of which services make their error codes.
const codeWords = " Access Account Action Address Already Argument Auth Authentication Authorization Authorized Bad Bandwidth " +
	"Blocked Bucket Busy Capacity Client Complete Concurrent Conflict Credentials Denied Dependency Disabled Does Down Duplicate " +
	"Entity Error Exceeded Exception Exists Expired Failed Failure Fault Forbidden Found Gateway Grant Id Identity In Incomplete " +
	"Input Instance Insufficient Internal Invalid Key Limit Limits Malformed Many Match Missing Modification No Not Operation Opt " +
	"Parameter Permission Policy Precondition Prior Provisioned Quota Rate Request Requests Required Resource Server Service " +
	"Signature Slow State Such Throttled Throttling Throughput Timeout Token Too Unauthorized Unavailable Unknown Unrecognized " +
	"Unsupported Use Validation Value Violation Vpc "

func isErrorCode(text string) bool {
	const mostWords = 6
	words := codeWord().FindAllString(text, mostWords)
	foreign := func(word string) bool { return !strings.Contains(codeWords, " "+strings.TrimSuffix(word, ".")+" ") }
	return strings.Join(words, "") == text && !slices.ContainsFunc(words, foreign) || isEntraCode(text)
}

// IsHost reports whether a text is a domain name or an address, with or without a port.
func IsHost(text string) bool {
	if host, port, err := net.SplitHostPort(text); err == nil {
		if _, err := strconv.ParseUint(port, 10, 16); err != nil {
			return false
		}
		text = host
	}
	address, err := netip.ParseAddr(text)
	return err == nil && address.Zone() == "" || isDomain(text)
}

// IsKnownTool reports whether a name is that of a usual tool. No grammar would do here: a shell
// that runs a password by mistake says that this command was not found.
func IsKnownTool(name string) bool {
	return slices.Contains([]string{
		"argocd", "aws", "aws-iam-authenticator", "aws-vault", "az", "bash", "curl", "doctl", "gcloud", "git",
		"gke-gcloud-auth-plugin", "helm", "jq", "kubectl", "kubectl-oidc_login", "kubelogin", "oci", "op", "openssl",
		"python", "python3", "saml2aws", "sh", "sops", "tsh", "vault", "yq",
	}, name)
}

var isProgramName = form(`[a-z]{1,16}\d{0,2}(?:[._-](?:[a-z]{1,16}\d{0,2}|\d{1,3})){0,4}`)

// ProgramName returns the name of a running program if it reads like one. A process may set its own.
func ProgramName(name string) string {
	if isProgramName(name) {
		return name
	}
	return "a program"
}
