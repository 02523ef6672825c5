package testenv

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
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
	s.Process, err = launchNew(ctx, string(options.Kind), func(p *Process) error {
		var keyFile string
		var err error
		if s.CAFile, keyFile, err = WriteCertificate(filepath.Join(p.Dir, "certs")); err != nil {
			return err
		}
		if options.Kind != Ejabberd {
			return s.prepareProsody(ctx, p, options)
		}
		return s.prepareEjabberd(p, options, keyFile)
	})
	return s, err
}

// NewXMPP starts a server for one test.
func NewXMPP(t TB, options XMPPOptions) *XMPPServer {
	t.Helper()
	server, err := StartXMPP(context.Background(), options)
	Check(t, err)
	adopt(t, server.Process)
	return server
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
		" 5222", " " + portOf(s.ClientAddr), " 5347", " " + portOf(s.ComponentAddr), " 5280", " " + portOf(s.HTTPAddr),
	}
}

func (s *XMPPServer) listening(ctx context.Context) error {
	if err := listening(ctx, s.ClientAddr, s.ComponentAddr); err != nil {
		return err
	}
	return answersOK(ctx, s.BOSHURL())
}

func (s *XMPPServer) prepareEjabberd(p *Process, options XMPPOptions, keyFile string) error {
	erl, err := Program("erl")
	if err != nil {
		return err
	}
	installed, _ := filepath.Glob("/usr/lib/*/ejabberd-*/ebin")
	if len(installed) == 0 {
		return fmt.Errorf("ejabberd is %w", ErrMissing)
	}
	edits := append(s.commonEdits(), `"/etc/ejabberd/ejabberd.pem"`, fmt.Sprintf("%q, %q", s.CAFile, keyFile))
	if options.DebianLimits {
		edits = append(edits, "starttls_required: true", "starttls_required: true\n    shaper: c2s_shaper",
			"\nacl:", "\nshaper:\n  normal: {rate: 3000, burst_size: 20000}\nshaper_rules:\n  c2s_shaper: normal\nacl:")
	}
	if options.DirectTLS {
		s.DirectTLSAddr = FreeAddr()
		edits = append(edits, "\nlisten:", "\nlisten:\n  - {port: "+portOf(s.DirectTLSAddr)+", ip: 127.0.0.1, module: ejabberd_c2s, tls: true}")
	}
	config, err := installConfig("ejabberd.yml", p.Dir, slices.Concat(edits, options.Edits)...)
	if err != nil {
		return err
	}
	var boot strings.Builder
	for _, account := range []string{Account, OtherAccount} {
		user, host, _ := strings.Cut(account, "@")
		fmt.Fprintf(&boot, "ejabberd_auth:try_register(<<%q>>, <<%q>>, <<%q>>), ", user, host, Password)
	}
	boot.WriteString(`file:write_file("ready-" ++ os:getpid(), "")`)
	// Plain erl without a node name needs no epmd, distribution port or change of user.
	p.argv = []string{
		erl, "-noinput", "+sbwt", "none", "+sbwtdcpu", "none", "+sbwtdio", "none",
		"-mnesia", "dir", `"data"`, "-s", "ejabberd", "-eval", boot.String(),
	}
	p.env = []string{
		"ERL_LIBS=" + filepath.Dir(filepath.Dir(installed[0])), "ERL_CRASH_DUMP_BYTES=0",
		"EJABBERD_CONFIG_PATH=" + config, "EJABBERD_LOG_PATH=" + filepath.Join(p.Dir, "log"),
	}
	p.ready = func(ctx context.Context) error {
		if _, err := os.Stat(filepath.Join(p.Dir, fmt.Sprint("ready-", p.Pid()))); err != nil {
			return errors.New("still booting")
		}
		return s.listening(ctx)
	}
	return nil
}
