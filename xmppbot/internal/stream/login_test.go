package stream

import (
	"context"
	"errors"
	"io"
	"net"
	"strings"
	"testing"

	"gosrc.io/xmpp/stanza"
)

// openScripted logs in to a server that says script, whatever it hears.
func openScripted(t *testing.T, script string) *Fault {
	client, server := net.Pipe()
	defer server.Close()
	go func() { _, _ = io.Copy(io.Discard, server) }()
	go func() { _, _ = io.WriteString(server, header(stanza.NSClient, "")+script) }()
	_, err := Open(t.Context(), &Options{
		JID: &stanza.Jid{Node: "referee", Domain: "localhost", Resource: "r"}, Password: "secret",
		Dial: func(context.Context) (net.Conn, error) { return client, nil },
	})
	fault, ok := errors.AsType[*Fault](err)
	if !ok {
		t.Fatalf("got %v, want a fault", err)
	}
	return fault
}

func offering(mechanism string) string {
	return "<stream:features><mechanisms xmlns='" + stanza.NSSASL + "'><mechanism>" + mechanism + "</mechanism></mechanisms></stream:features>"
}

func TestMisbehavingServersAreNotTrusted(t *testing.T) {
	const (
		success = "<success xmlns='" + stanza.NSSASL + "'/>"
		tls     = " xmlns='urn:ietf:params:xml:ns:xmpp-tls'/>"
	)
	renamed := offering("PLAIN") + success + header(stanza.NSClient, "") + "<stream:features/>" +
		"<iq type='result' id='bind'><bind xmlns='urn:ietf:params:xml:ns:xmpp-bind'><jid>referee@localhost/other</jid></bind></iq>"
	for _, c := range []struct {
		script, want string
		lasting      bool
	}{
		{offering("SCRAM-SHA-1") + success, "could not prove", true},
		{offering("DIGEST-MD5"), "neither SCRAM nor PLAIN", true},
		{offering("PLAIN") + "<failure><temporary-auth-failure/></failure>", "cannot check passwords now", false},
		{"<stream:features><starttls" + tls + "</stream:features><proceed" + tls + success, "did not start TLS", false},
		{offering("PLAIN") + success + header(stanza.NSClient, "") + "<stream:features/><iq type='error' id='bind'><error type='wait'>" +
			"<resource-constraint xmlns='" + nsStanzaErrors + "'/></error></iq>", "refused a session: resource-constraint", false},
		{renamed, "named this session", true},
	} {
		if fault := openScripted(t, c.script); !strings.Contains(fault.Error(), c.want) || fault.Lasting != c.lasting {
			t.Errorf("got %q (lasting: %t), want %q", fault, fault.Lasting, c.want)
		}
	}
}

func TestEachConditionIsReportedAsItself(t *testing.T) {
	said := func(fault *Fault, condition string, blamesPassword bool) {
		t.Helper()
		if text := fault.Error(); !strings.Contains(text, condition+` ("in\nwords")`) || strings.Contains(text, "check --xmpp-jid and") != blamesPassword {
			t.Errorf("%s is reported as %q", condition, text)
		}
	}
	for condition := range strings.FieldsSeq(`aborted account-disabled credentials-expired encryption-required incorrect-encoding
		invalid-authzid invalid-mechanism malformed-request mechanism-too-weak not-authorized temporary-auth-failure`) {
		failure := "<failure xmlns='" + stanza.NSSASL + "'><" + condition + "/><text>in\nwords</text><own xmlns='urn:x'/></failure>"
		said(openScripted(t, offering("PLAIN")+failure), condition, condition == "not-authorized")
	}
	for condition := range strings.FieldsSeq(`bad-format bad-namespace-prefix conflict connection-timeout host-gone host-unknown
		improper-addressing internal-server-error invalid-from invalid-namespace invalid-xml not-authorized not-well-formed
		policy-violation remote-connection-failed reset resource-constraint restricted-xml system-shutdown undefined-condition
		unsupported-encoding unsupported-feature unsupported-stanza-type unsupported-version`) {
		const ns = " xmlns='" + nsStreamErrors + "'"
		said(openScripted(t, "<stream:error><"+condition+ns+"/><text"+ns+">in\nwords</text><own xmlns='urn:x'/></stream:error>"), condition, false)
	}
}

// labelled is a pipe that claims to be a TCP connection.
type labelled struct {
	net.Conn
	local, remote string
}

func (l labelled) LocalAddr() net.Addr  { return &net.TCPAddr{IP: net.ParseIP(l.local)} }
func (l labelled) RemoteAddr() net.Addr { return &net.TCPAddr{IP: net.ParseIP(l.remote)} }

func TestAComponentSaysNothingInTheClearToAPublicAddress(t *testing.T) {
	const own = "192.0.2.1"
	for peer, public := range map[string]bool{
		"127.0.0.1": false, "::1": false, "10.1.2.3": false, "fd00::1": false, "100.64.0.9": false, own: false,
		"192.0.2.2": true, "2001:db8::1": true,
	} {
		client, server := net.Pipe()
		heard := make(chan int)
		go func() {
			n, _ := server.Read(make([]byte, 1000))
			_ = server.Close()
			heard <- n
		}()
		_, err := Open(t.Context(), &Options{
			JID: &stanza.Jid{Domain: "referee.localhost"}, Component: true,
			Dial: func(context.Context) (net.Conn, error) { return labelled{client, own, peer}, nil },
		})
		if silent := <-heard == 0; silent != public || strings.Contains(err.Error(), "would not be encrypted") != public {
			t.Errorf("%s: silent: %t; %v", peer, silent, err)
		}
	}
}
