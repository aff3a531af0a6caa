package probe

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/tfwrap/tfwrap/internal/sys/environ"
	"github.com/tfwrap/tfwrap/internal/sys/httpclient"
)

// observation is what a server was seen to do.
type observation struct {
	// unreachable is the error of DNS or TCP, and silent that of a server that speaks neither protocol.
	unreachable, silent error
	tls, plaintext      bool
	http2               bool
	// untrusted is why the provider would refuse certificate.
	certificate *x509.Certificate
	untrusted   error
	verified    bool
}

func (o observation) String() string {
	var facts []string
	for _, fact := range []struct {
		holds bool
		text  string
	}{
		{o.unreachable == nil, "connects"}, {o.tls, "TLS"}, {o.plaintext, "plaintext"},
		{o.verified, "certificate trusted"}, {o.http2, "HTTP/2"},
	} {
		if fact.holds {
			facts = append(facts, fact.text)
		}
	}
	return strings.Join(facts, ", ")
}

type prober struct {
	Endpoint
	env      environ.Env
	patience Patience
}

// observe speaks to the server as the provider would and, only if that fails, in the other way.
func (p prober) observe(ctx context.Context) observation {
	first, second := p.tryTLS, p.tryPlaintext
	if !p.tls {
		first, second = second, first
	}
	o := first(ctx)
	if o.silent == nil {
		return o
	}
	if other := second(ctx); other.tls || other.plaintext {
		return other
	}
	return o
}

func (p prober) dial(ctx context.Context) (net.Conn, error) {
	dialer := net.Dialer{Timeout: p.patience.connect}
	if p.host == "localhost" || net.ParseIP(p.host).IsLoopback() {
		dialer.Timeout = Full().connect // the kernel answers at once, unless the machine is busy
	}
	conn, err := dialer.DialContext(ctx, "tcp", p.address())
	if err != nil {
		return nil, err
	}
	_ = conn.SetDeadline(time.Now().Add(p.patience.answer)) // it fails only on a closed connection
	return conn, nil
}

func (p prober) tryTLS(ctx context.Context) observation {
	raw, err := p.dial(ctx)
	if err != nil {
		return observation{unreachable: err}
	}
	defer raw.Close()
	var chain []*x509.Certificate
	conn := tls.Client(raw, &tls.Config{
		ServerName: cmp.Or(p.name, p.host), NextProtos: []string{"h2", "http/1.1"},
		// The chain is verified below, so that a bad one is told apart from a bad protocol. It is taken
		// here because a server that wants a client certificate ends the handshake after showing its own.
		InsecureSkipVerify: true,
		VerifyConnection:   func(state tls.ConnectionState) error { chain = state.PeerCertificates; return nil },
	})
	err = conn.HandshakeContext(ctx)
	if alert, ok := errors.AsType[*net.OpError](err); len(chain) == 0 {
		if ok && alert.Op == "remote error" { // only a TLS server sends an alert
			return observation{tls: true, http2: p.grpc}
		}
		if _, isNetwork := errors.AsType[net.Error](err); !isNetwork && !errors.Is(err, io.EOF) && ctx.Err() == nil {
			err = errors.New("its answer is not a TLS handshake") // the library's error may quote it
		}
		return observation{silent: err}
	}
	o := observation{tls: true, certificate: chain[0]}
	if !p.unverified {
		o.untrusted = p.verify(chain)
		o.verified = o.untrusted == nil
	}
	// Argo CD's server prefers HTTP/1.1 in the handshake, and then answers HTTP/2 all the same.
	o.http2 = conn.ConnectionState().NegotiatedProtocol == "h2" || p.grpc && err == nil && speaksHTTP2(conn)
	return o
}

var errNoPEM = errors.New("the authority that the provider is given holds no certificate in PEM; it may still be in base64")

func (p prober) verify(chain []*x509.Certificate) error {
	options := x509.VerifyOptions{DNSName: cmp.Or(p.name, p.host), Intermediates: x509.NewCertPool()}
	for _, certificate := range chain[1:] {
		options.Intermediates.AddCert(certificate)
	}
	if p.ca != "" {
		options.Roots = x509.NewCertPool()
		if !options.Roots.AppendCertsFromPEM([]byte(p.ca)) {
			return errNoPEM
		}
		// Argo CD's client adds its cert_file to the system's authorities. The others replace them.
		if _, err := chain[0].Verify(options); err == nil || p.dialect != argocd {
			return err
		}
	}
	transport, _ := httpclient.Transport(p.env, nil) // it fails only on files that it is given
	options.Roots = transport.TLSClientConfig.RootCAs
	_, err := chain[0].Verify(options)
	return err
}

func (p prober) tryPlaintext(ctx context.Context) observation {
	var o observation
	if p.dialect == argocd { // whose server may speak nothing but gRPC
		conn, err := p.dial(ctx)
		if err != nil {
			return observation{unreachable: err}
		}
		defer conn.Close()
		if speaksHTTP2(conn) {
			return observation{plaintext: true, http2: true}
		}
	}
	conn, err := p.dial(ctx)
	if err != nil {
		return observation{unreachable: err}
	}
	defer conn.Close()
	o.silent = p.speaksHTTP1(conn)
	o.plaintext = o.silent == nil
	return o
}

// speaksHTTP1 returns nil if the server answers, other than to say that it wants TLS.
func (p prober) speaksHTTP1(conn net.Conn) error {
	const longestAnswer = 64 << 10
	if _, err := fmt.Fprintf(conn, "GET / HTTP/1.1\r\nHost: %s\r\nUser-Agent: tfwrap\r\nConnection: close\r\n\r\n", p.address()); err != nil {
		return err
	}
	response, err := http.ReadResponse(bufio.NewReader(io.LimitReader(conn, longestAnswer)), nil)
	if _, isNetwork := errors.AsType[net.Error](err); isNetwork || errors.Is(err, io.ErrUnexpectedEOF) {
		return err
	}
	if err != nil {
		return errors.New("its answer is not HTTP")
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	toTLS := strings.HasPrefix(response.Header.Get("Location"), "https://"+p.address())
	if toTLS || response.StatusCode == http.StatusBadRequest && containsAny(string(body), "HTTPS", "SSL", "TLS") {
		return fmt.Errorf("it asks for TLS, with status %d", response.StatusCode)
	}
	return nil
}

// speaksHTTP2 sends a client's preface and its empty settings, and looks for the server's settings.
func speaksHTTP2(conn net.Conn) bool {
	const settingsFrame = 4
	if _, err := io.WriteString(conn, "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\x00\x00\x00\x04\x00\x00\x00\x00\x00"); err != nil {
		return false
	}
	var header [9]byte
	_, err := io.ReadFull(conn, header[:])
	return err == nil && header[0] == 0 && header[3] == settingsFrame
}
