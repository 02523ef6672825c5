package stream

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/netip"
	"time"
)

func (s *Stream) startTLS(ctx context.Context, o *Options) error {
	if _, err := io.WriteString(s, "<starttls xmlns='urn:ietf:params:xml:ns:xmpp-tls'/>"); err != nil {
		return err
	}
	answer, err := s.Next()
	if err != nil {
		return err
	}
	// Bytes that came before the handshake would pass for encrypted ones.
	if !answer.Is("proceed") || s.reader.Buffered() > 0 {
		return &Fault{Step: Certificate, Cause: errors.New("the server did not start TLS"), Remedy: "ask its admin to check its certificate"}
	}
	return s.handshake(ctx, o)
}

// handshake verifies a name that the operator gave, never one from DNS or a redirect.
func (s *Stream) handshake(ctx context.Context, o *Options) error {
	config := &tls.Config{ServerName: asciiName(o.JID.Domain), RootCAs: o.Roots, MinVersion: tls.VersionTLS12}
	config.InsecureSkipVerify = s.onlyAsking
	if o.Component { // whose domain is its own, and not the server's
		config.ServerName, _, _ = net.SplitHostPort(o.Addr)
	} else if s.target.directTLS {
		config.NextProtos = []string{"xmpp-client"} // by which a server shares port 443
	}
	secured := tls.Client(s.socket, config)
	err := secured.HandshakeContext(ctx)
	if untrusted, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return Lasting(Certificate, "ask the server's admin for a valid certificate, or give its authority in --xmpp-ca",
			"the certificate of %s is not trusted: %w", config.ServerName, untrusted.Err)
	} else if _, plain := errors.AsType[tls.RecordHeaderError](err); plain && s.target.directTLS {
		return Lasting(Connection, checkPort, "%s does not begin with TLS", s.target.addr)
	} else if err != nil {
		return err
	}
	s.conn = secured
	s.pass(Certificate, "valid until "+secured.ConnectionState().PeerCertificates[0].NotAfter.Format(time.DateOnly))
	return nil
}

// sharedAddresses (RFC 6598) are those of many VPNs and container networks.
var sharedAddresses = netip.MustParsePrefix("100.64.0.0/10")

// crossesInternet reports whether the peer is neither this machine nor on a private network.
func crossesInternet(conn net.Conn) bool {
	local, _ := conn.LocalAddr().(*net.TCPAddr)
	remote, ok := conn.RemoteAddr().(*net.TCPAddr)
	if !ok || local != nil && local.IP.Equal(remote.IP) {
		return false
	}
	peer := remote.AddrPort().Addr().Unmap()
	return !peer.IsLoopback() && !peer.IsPrivate() && !peer.IsLinkLocalUnicast() && !sharedAddresses.Contains(peer)
}
