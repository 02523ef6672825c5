package scratch

import (
	"context"
	"path/filepath"
)

// XMPPKind names an XMPP server.
type XMPPKind string

// The XMPP servers.
const (
	Prosody   XMPPKind = "prosody" // the system's: 0.12 on Debian 12
	Prosody13 XMPPKind = "prosody13"
	Ejabberd  XMPPKind = "ejabberd"
)

// The names that every server started here knows.
const (
	AnonymousDomain  = "anon.localhost"
	RoomService      = "muc.localhost"
	Room             = "hall@" + RoomService
	Account          = "referee@localhost"
	OtherAccount     = "other@localhost"
	Component        = "referee.localhost"
	StandbyComponent = "standby.localhost"
	Password         = "test-secret-4f9c" // of both accounts and both components
)

// XMPPOptions chooses a server and its departures from the file in deploy/.
type XMPPOptions struct {
	Kind XMPPKind
	// DebianLimits throttles accounts as Debian's package does: 10 kB/s on
	// Prosody; 3 kB/s with a burst of 20 kB on ejabberd.
	DebianLimits bool
	// DirectTLS opens a second client port, on which TLS comes first.
	DirectTLS bool
	// Edits are pairs of old and new text, applied to the configuration last.
	Edits []string
	// Adjust, if set, changes the process before its first start.
	Adjust func(*Process)
}

// XMPPServer is a running Prosody or ejabberd, with federation off.
type XMPPServer struct {
	*Process
	ClientAddr, ComponentAddr, HTTPAddr string
	// DirectTLSAddr is a client port without STARTTLS (XEP-0368), if the options ask for one.
	DirectTLSAddr string
	// CAFile is the authority of its certificate.
	CAFile string
}

// StartXMPP starts a server from its configuration in deploy/.
func StartXMPP(ctx context.Context, options XMPPOptions) (*XMPPServer, error) {
	s := &XMPPServer{ClientAddr: FreeAddr(), ComponentAddr: FreeAddr(), HTTPAddr: FreeAddr()}
	var err error
	s.Process, err = Start(ctx, string(options.Kind), func(p *Process) error {
		var keyFile string
		var err error
		if s.CAFile, keyFile, err = WriteCertificate(filepath.Join(p.Dir, "certs")); err != nil {
			return err
		}
		if options.Kind == Ejabberd {
			err = s.prepareEjabberd(p, options, keyFile)
		} else {
			err = s.prepareProsody(ctx, p, options)
		}
		if err == nil && options.Adjust != nil {
			options.Adjust(p)
		}
		return err
	})
	return s, err
}

// BOSHURL is where browsers reach the server by BOSH.
func (s *XMPPServer) BOSHURL() string { return "http://" + s.HTTPAddr + "/http-bind" }

// WebSocketURL is where browsers reach the server by WebSocket.
func (s *XMPPServer) WebSocketURL() string { return "ws://" + s.HTTPAddr + "/xmpp-websocket" }

// AccountFlags are herna's flags for a referee that logs in as Account. They offer
// browsers BOSH only; add WebSocketFlag for both.
func (s *XMPPServer) AccountFlags() []string {
	return append(s.commonFlags(), "--xmpp-jid="+Account, "--xmpp-addr="+s.ClientAddr, "--xmpp-ca="+s.CAFile)
}

// ComponentFlags are like AccountFlags, for a referee that is Component or StandbyComponent.
func (s *XMPPServer) ComponentFlags(domain string) []string {
	return append(s.commonFlags(), "--xmpp-component", "--xmpp-jid="+domain, "--xmpp-addr="+s.ComponentAddr)
}

// WebSocketFlag is herna's flag that offers browsers WebSocket.
func (s *XMPPServer) WebSocketFlag() string { return "--xmpp-websocket-url=" + s.WebSocketURL() }

func (s *XMPPServer) commonFlags() []string {
	return []string{
		"--xmpp-password=" + Password, "--xmpp-room=" + Room,
		"--xmpp-anonymous-domain=" + AnonymousDomain, "--xmpp-bosh-url=" + s.BOSHURL(),
	}
}

// commonEdits turn a production configuration into this server's.
func (s *XMPPServer) commonEdits() []string {
	return []string{
		"example.org", "localhost", "CHANGE-ME", Password,
		" 5222", " " + PortOf(s.ClientAddr), " 5347", " " + PortOf(s.ComponentAddr), " 5280", " " + PortOf(s.HTTPAddr),
	}
}

func (s *XMPPServer) listening(ctx context.Context) error {
	if err := Listening(ctx, s.ClientAddr, s.ComponentAddr); err != nil {
		return err
	}
	return answersOK(ctx, s.BOSHURL())
}
