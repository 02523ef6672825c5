package xmppd

import (
	"context"
	"crypto/sha1"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/herna-hall/herna/internal/protocol/hallclient"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
)

const (
	patience   = 30 * time.Second
	refereeJID = "referee@" + ComponentDomain + "/r"
	roomJID    = "hall@" + MUCDomain
	pingXML    = "<ping xmlns='" + nsPing + "'/>"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type fixture struct {
	*Server
	t      *testing.T
	ticket wire.Ticket
	via    *http.Transport
}

func start(t *testing.T, config Config) *fixture {
	s := New(config)
	mux := http.NewServeMux()
	mux.Handle("/bosh", s.BOSH())
	mux.Handle("/ws", s.WebSocket())
	web := httptest.NewServer(mux)
	f := &fixture{Server: s, t: t, via: &http.Transport{MaxIdleConnsPerHost: 64}}
	f.ticket = wire.Ticket{Domain: AnonymousDomain, BOSH: web.URL + "/bosh", WebSocket: web.URL + "/ws"}
	t.Cleanup(func() {
		s.Close()
		web.Close()
		f.via.CloseIdleConnections()
	})
	return f
}

func onBothTransports(t *testing.T, test func(*testing.T, hallclient.Transport)) {
	for _, transport := range []hallclient.Transport{hallclient.WebSocket, hallclient.BOSH} {
		t.Run(string(transport), func(t *testing.T) { test(t, transport) })
	}
}

// party is either end of a conversation: a player or a component.
type party struct {
	t     *testing.T
	jid   string
	write func([]byte) error
	read  func() (xmlstream.Element, error)
	close func()
}

func (f *fixture) dial(transport hallclient.Transport) (*hallclient.Stream, error) {
	ctx, cancel := context.WithTimeout(f.t.Context(), patience)
	defer cancel()
	return hallclient.Dial(ctx, f.via, f.ticket, transport)
}

func (f *fixture) player(transport hallclient.Transport) *party {
	f.t.Helper()
	stream, err := f.dial(transport)
	if err != nil {
		f.t.Fatal(err)
	}
	f.t.Cleanup(stream.Close)
	return &party{t: f.t, jid: stream.JID, write: stream.Send, read: stream.Next, close: stream.Close}
}

// component sends a handshake, and leaves its answer to be read.
func (f *fixture) component(domain, secret string) *party {
	conn, err := f.DialComponent(f.t.Context())
	if err != nil {
		f.t.Fatal(err)
	}
	_ = conn.SetDeadline(time.Now().Add(10 * patience))
	fmt.Fprintf(conn, "<stream:stream xmlns='jabber:component:accept' xmlns:stream='%s' to='%s'>", nsStreams, domain)
	reader := xmlstream.NewReader(conn, xmlstream.Limits{Size: componentStanza, Depth: maxStanzaDepth})
	header, err := reader.Open()
	if err != nil {
		f.t.Fatal(err)
	}
	fmt.Fprintf(conn, "<handshake>%x</handshake>", sha1.Sum([]byte(header.Attr("id")+secret)))
	write := func(data []byte) error { _, err := conn.Write(data); return err }
	return &party{t: f.t, jid: "referee@" + domain + "/r", write: write, read: reader.Next, close: func() { _ = conn.Close() }}
}

func (f *fixture) referee() *party {
	c := f.component(ComponentDomain, f.Secret())
	c.expect("<handshake/>")
	return c
}

// send writes a stanza. A player's from is ignored, so both kinds of party can give one.
func (p *party) send(kind, to, attributes, content string) {
	p.t.Helper()
	if err := p.write(fmt.Appendf(nil, "<%s from='%s' to='%s' %s>%s</%[1]s>", kind, p.jid, to, attributes, content)); err != nil {
		p.t.Fatal(err)
	}
}

func (p *party) next() (xmlstream.Element, error) {
	defer time.AfterFunc(patience, p.close).Stop()
	return p.read()
}

// expect reads the very next element, which must contain every part.
func (p *party) expect(parts ...string) xmlstream.Element {
	p.t.Helper()
	e, err := p.next()
	if err != nil {
		p.t.Fatalf("expected %q: %v", parts, err)
	}
	mustContain(p.t, string(e.Raw), parts...)
	return e.Clone()
}

// expectNothing shows by a round trip that nothing else has been sent to the party.
func (p *party) expectNothing() {
	p.t.Helper()
	p.send(iq, AnonymousDomain, "type='get' id='nothing'", pingXML)
	p.expect("id='nothing'", "type='result'")
}

func (p *party) expectEnd(reason string) {
	p.t.Helper()
	for {
		if _, err := p.next(); err != nil {
			mustContain(p.t, err.Error(), reason)
			return
		}
	}
}

func mustContain(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%q is missing from %.500s", part, text)
		}
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("timed out until %s", what)
		}
	}
}

func (f *fixture) awaitSessions(n int) {
	f.t.Helper()
	eventually(f.t, fmt.Sprint(n, " sessions are left"), func() bool { return f.Sessions() == n })
}

// rawRequest writes text to the web port and leaves the connection open.
func (f *fixture) rawRequest(text string) net.Conn {
	host, _, _ := strings.Cut(strings.TrimPrefix(f.ticket.BOSH, "http://"), "/")
	conn, err := net.Dial("tcp", host)
	if err != nil {
		f.t.Fatal(err)
	}
	f.t.Cleanup(func() { _ = conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(patience))
	_, _ = io.WriteString(conn, text)
	return conn
}
