// Package certs makes self-signed certificates for the servers that tests start.
package certs

import (
	"cmp"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"testing"
	"time"

	"github.com/tfwrap/tfwrap/internal/test/testenv"
)

// Options make a certificate that is wrong in some way. The zero value is right for 127.0.0.1.
type Options struct {
	// Name is the only host that the certificate is for, in place of 127.0.0.1.
	Name    string
	Expired bool
}

// Pair is a certificate, which is its own authority, and its key.
type Pair struct {
	CertPEM, KeyPEM string
	TLS             tls.Certificate
}

// New makes a pair.
func New(t testing.TB, opts Options) Pair {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	testenv.Must(t, err)
	template := &x509.Certificate{
		Subject:   pkix.Name{CommonName: cmp.Or(opts.Name, "loopback")},
		NotBefore: time.Now().Add(-48 * time.Hour), NotAfter: time.Now().Add(24 * time.Hour),
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign | x509.KeyUsageDigitalSignature,
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
	}
	if opts.Name != "" {
		template.IPAddresses, template.DNSNames = nil, []string{opts.Name}
	}
	if opts.Expired {
		template.NotAfter = time.Now().Add(-24 * time.Hour)
	}
	certDER, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	testenv.Must(t, err)
	keyDER, err := x509.MarshalECPrivateKey(key)
	testenv.Must(t, err)
	return Pair{
		CertPEM: string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certDER})),
		KeyPEM:  string(pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: keyDER})),
		TLS:     tls.Certificate{Certificate: [][]byte{certDER}, PrivateKey: key},
	}
}
