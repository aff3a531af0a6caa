package probe

import (
	"cmp"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/tfwrap/tfwrap/internal/record/logfacts"
	"github.com/tfwrap/tfwrap/internal/record/report"
)

// dialect is a family of providers that share their settings.
type dialect int

const (
	kubernetes dialect = iota
	argocd
	vault
)

// errorWords are the words, in lower case, by which an error shows that it is such a provider's.
func (d dialect) errorWords() []string {
	switch d {
	case argocd:
		return []string{"argocd", "argo cd", "init clients"}
	case vault:
		return []string{"vault"}
	}
	return []string{"kubernetes", "helm_", "kubectl_"}
}

// settings are a provider's own words for the choices that a probe can find wrong.
type settings struct{ address, useTLS, usePlaintext, ca, name, insecure string }

func (e Endpoint) settings() settings {
	set := func(setting, scheme string) string {
		return fmt.Sprintf("Set %s\"%s://%s\"", setting, scheme, e.address())
	}
	switch {
	case e.dialect == argocd:
		return settings{
			address: "server_addr", useTLS: "Remove plain_text = true from the provider's block",
			usePlaintext: "Set plain_text = true in the provider's block", ca: "cert_file", insecure: "insecure = true",
		}
	case e.dialect == vault:
		return settings{
			address: "address", useTLS: set("address = ", "https") + ", or VAULT_ADDR likewise",
			usePlaintext: set("address = ", "http") + ", or VAULT_ADDR likewise",
			ca:           "ca_cert_file", name: "tls_server_name", insecure: "skip_tls_verify = true",
		}
	case e.kubeconfig != "":
		in := " in " + e.kubeconfig
		return settings{
			address: "server" + in, useTLS: set("server: ", "https") + in, usePlaintext: set("server: ", "http") + in,
			ca: "certificate-authority-data" + in, name: "tls-server-name" + in, insecure: "insecure-skip-tls-verify: true",
		}
	}
	return settings{
		address: "host", useTLS: set("host = ", "https"), usePlaintext: set("host = ", "http"),
		ca: "cluster_ca_certificate", name: "tls_server_name", insecure: "insecure = true",
	}
}

// judge returns what keeps the provider from talking to a server that behaves so, or nil.
func (e Endpoint) judge(o observation) *report.Finding {
	s, who := e.settings(), "the "+e.provider+" provider"
	finding := func(cause report.Cause, severity report.Severity, rule, summary, seen, fix string) *report.Finding {
		return &report.Finding{
			Cause: cause, Severity: severity, Rule: rule, Subject: e.String(), Summary: summary, Fix: fix,
			Evidence: []string{e.where, "a probe of " + e.address() + ": " + seen},
		}
	}
	_, isLookup := errors.AsType[*net.DNSError](o.unreachable)
	switch {
	case isLookup:
		return finding(report.Network, report.Warning, "endpoint-dns",
			fmt.Sprintf("%s, where %s connects, does not resolve", e.host, who), o.unreachable.Error(),
			"Check "+s.address+". A private name needs its network's DNS, or a VPN.")
	case o.unreachable != nil:
		return finding(report.Network, report.Warning, "endpoint-tcp",
			fmt.Sprintf("%s cannot connect to %s", who, e.address()), o.unreachable.Error(),
			"Check "+s.address+", that the server is up, and that firewalls let this machine reach it.")
	case o.silent != nil:
		return finding(report.Network, report.Warning, "endpoint-silent",
			fmt.Sprintf("%s, where %s connects, answers neither TLS nor HTTP", e.address(), who), o.silent.Error(),
			"Check the port in "+s.address+", and that the load balancer or tunnel in front of the server has a healthy target.")
	case e.tls && o.plaintext:
		return finding(report.TLSMismatch, report.Error, "endpoint-plaintext",
			fmt.Sprintf("%s speaks TLS to %s, which speaks plaintext", who, e.address()), "the TLS handshake fails, and plaintext is answered",
			s.usePlaintext+", if credentials may cross that network unencrypted. Otherwise point "+s.address+" at the port that serves TLS.")
	case !e.tls && o.tls:
		return finding(report.TLSMismatch, report.Error, "endpoint-tls",
			fmt.Sprintf("%s speaks plaintext to %s, which speaks TLS", who, e.address()), "plaintext is refused, and the TLS handshake is answered",
			s.useTLS+".")
	case o.untrusted != nil:
		return finding(report.TLSUntrusted, report.Error, "endpoint-certificate",
			fmt.Sprintf("%s does not trust the certificate of %s", who, e.address()),
			o.whyUntrusted(),
			s.trustFix(o)+"\n"+s.insecure+" turns the check off, and with it the protection of the credentials.")
	case e.grpc && !o.http2:
		return finding(report.TLSMismatch, report.Warning, "endpoint-http2",
			fmt.Sprintf("%s speaks gRPC to %s, which has no HTTP/2", who, e.address()), "HTTP/2 is not answered",
			"Set grpc_web = true in the provider's block, or let the proxy in front of Argo CD pass HTTP/2.")
	}
	return nil
}

// whyUntrusted says why a certificate is refused. Of the server's own words it repeats only host names.
func (o observation) whyUntrusted() string {
	if invalid, ok := errors.AsType[x509.CertificateInvalidError](o.untrusted); ok && invalid.Reason == x509.Expired {
		return "the certificate has expired or is not yet valid"
	}
	if wrong, ok := errors.AsType[x509.HostnameError](o.untrusted); ok {
		const mostNames = 5
		names := slices.DeleteFunc(slices.Clone(o.certificate.DNSNames), func(name string) bool { return !logfacts.IsHost(strings.TrimPrefix(name, "*.")) })
		for _, address := range o.certificate.IPAddresses {
			names = append(names, address.String())
		}
		return "the certificate is valid for " + cmp.Or(strings.Join(names[:min(len(names), mostNames)], ", "), "other names") + ", not " + wrong.Host
	}
	if _, unknown := errors.AsType[x509.UnknownAuthorityError](o.untrusted); unknown {
		return "the certificate is signed by an unknown authority"
	}
	if errors.Is(o.untrusted, errNoPEM) {
		return errNoPEM.Error()
	}
	return "the certificate may not be used for this server"
}

// trustFix says how to get a certificate trusted.
func (s settings) trustFix(o observation) string {
	if invalid, ok := errors.AsType[x509.CertificateInvalidError](o.untrusted); ok && invalid.Reason == x509.Expired {
		return "Renew the certificate, or correct this machine's clock. It is valid until " + invalid.Cert.NotAfter.Format(time.DateOnly) + "."
	}
	if _, wrongName := errors.AsType[x509.HostnameError](o.untrusted); !wrongName {
		return "Give the authority that signed it in " + s.ca + "."
	}
	fix := "Use a name that the certificate is for in " + s.address
	if s.name != "" {
		fix += ", or in " + s.name
	}
	return fix + "."
}
