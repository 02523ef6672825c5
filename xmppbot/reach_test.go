package xmppbot

import (
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

func check(t *testing.T, config Config) error {
	t.Helper()
	bot, err := New(config)
	testenv.Check(t, err)
	_, err = bot.Check(t.Context(), func(string, string) {}, func() {})
	return err
}

func directTLSIsSpoken(t *testing.T, server *scratch.XMPPServer) {
	v := asAccount(server)
	v.config.Addr = "tls://" + server.DirectTLSAddr
	pingsAndProbes(t, v)

	// The first record leads to a port that is there, but of the wrong kind.
	v.config.Addr = ""
	v.config.Resolver = testenv.Resolver(map[string][]string{"localhost": {server.ComponentAddr, "tls://" + server.DirectTLSAddr}})
	start(t, v.config)

	var err error
	v.config.CAFile, _, err = scratch.WriteCertificate(t.TempDir())
	testenv.Check(t, err)
	v.config.Addr = "tls://" + server.DirectTLSAddr
	wantFault(t, check(t, v.config), "not trusted")
	v.config.Addr = "tls://" + server.ClientAddr
	wantFault(t, check(t, v.config), "tls://")
}

func seeOtherHost(addr string) string {
	return "<stream:error><see-other-host xmlns='urn:ietf:params:xml:ns:xmpp-streams'>" + addr + "</see-other-host></stream:error>"
}

// redirector listens at addr, and sends everybody on. It counts them.
func redirector(t *testing.T, addr, to string) *atomic.Int64 {
	listener, err := net.Listen("tcp", addr)
	testenv.Check(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	var visits atomic.Int64
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			visits.Add(1)
			_, _ = io.WriteString(conn, "<stream:stream xmlns='jabber:client' xmlns:stream='http://etherx.jabber.org/streams'>"+seeOtherHost(to))
			_, _ = io.Copy(io.Discard, conn)
			_ = conn.Close()
		}
	}()
	return &visits
}

func redirectsAreFollowed(t *testing.T, server *scratch.XMPPServer) {
	config := asAccount(server).config
	config.Addr = scratch.FreeAddr()
	redirector(t, config.Addr, "farm.test")
	config.Resolver = testenv.Resolver(map[string][]string{"farm.test": {server.ClientAddr}})
	start(t, config) // with a certificate that does not name farm.test
}

func TestRedirectsEnd(t *testing.T) {
	addr := scratch.FreeAddr()
	visits := redirector(t, addr, addr)
	wantFault(t, check(t, Config{JID: scratch.Account, Password: scratch.Password, Room: scratch.Room, Addr: addr}), "redirected", addr)
	if got := visits.Load(); got != 6 {
		t.Errorf("%d connections, want the first and five more", got)
	}
}

func TestARedirectDoesNotChangeWhoseCertificateIsWanted(t *testing.T) {
	caFile, keyFile, err := scratch.WriteCertificate(t.TempDir())
	testenv.Check(t, err)
	pair, err := tls.LoadX509KeyPair(caFile, keyFile)
	testenv.Check(t, err)
	other, err := tls.Listen("tcp", scratch.FreeAddr(), &tls.Config{Certificates: []tls.Certificate{pair}})
	testenv.Check(t, err)
	defer other.Close()
	go func() {
		if conn, err := other.Accept(); err == nil {
			_, _ = conn.Read(make([]byte, 1))
			_ = conn.Close()
		}
	}()
	front := scratch.FreeAddr()
	redirector(t, front, "localhost")
	wantFault(t, check(t, Config{
		JID: "referee@origin.test", Password: scratch.Password, Room: scratch.Room, Addr: front, CAFile: caFile,
		Resolver: testenv.Resolver(map[string][]string{"localhost": {"tls://" + other.Addr().String(), scratch.FreeAddr()}}),
	}), "certificate of origin.test is not trusted")
}

// stagehand is a Prosody module. It pings a new session without naming itself, and sends the one that answers to another port.
const stagehand = `
local st = require "util.stanza"
module:hook("resource-bind", function(event)
	if event.session.conn:serverport() ~= %s then return module:log("info", "at the second port") end
	module:add_timer(0, function()
		event.session.send(st.iq({ type = "get", id = "nameless" }):tag("ping", { xmlns = "urn:xmpp:ping" }))
	end)
end)
module:hook("iq-result/bare/nameless", function(event)
	event.origin:close(st.stanza("stream:error"):text_tag("see-other-host", %q, { xmlns = "urn:ietf:params:xml:ns:xmpp-streams" }))
	return true
end)`

func TestARedirectInMidSessionIsFollowed(t *testing.T) {
	t.Parallel()
	first, second := scratch.FreeAddr(), scratch.FreeAddr()
	port := func(addr string) string { return addr[strings.LastIndex(addr, ":")+1:] }
	plugins := t.TempDir()
	testenv.Check(t, scratch.WriteFiles(plugins, map[string]string{"mod_stagehand.lua": fmt.Sprintf(stagehand, port(first), second)}))
	server := testenv.NewXMPP(t, scratch.XMPPOptions{Kind: scratch.Prosody, Edits: []string{
		"plugin_paths = {", fmt.Sprintf("plugin_paths = { %q,", plugins), `"disco",`, `"disco", "stagehand",`,
		"c2s_ports = {", fmt.Sprintf("c2s_ports = { %s, %s,", port(first), port(second)),
	}})
	config := asAccount(server).config
	config.Addr = first
	launch(t, config)
	for deadline := time.Now().Add(patience); !strings.Contains(server.Output(), "at the second port"); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the bot never came to the second port")
		}
	}
}

func TestAComponentOnTLSAndASmallRoom(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	caFile, keyFile, err := scratch.WriteCertificate(dir)
	testenv.Check(t, err)
	var both []byte // the component port takes no certificate from certfiles
	for _, path := range []string{caFile, keyFile} {
		content, err := os.ReadFile(path)
		testenv.Check(t, err)
		both = append(both, content...)
	}
	testenv.Check(t, os.WriteFile(filepath.Join(dir, "both.pem"), both, 0o600))
	server := testenv.NewXMPP(t, scratch.XMPPOptions{Kind: scratch.Ejabberd, Edits: []string{
		"global_routes: false", "global_routes: false\n    tls: true\n    certfile: " + filepath.Join(dir, "both.pem"),
		"max_users: 20000", "max_users: 5",
	}})
	v := asComponent(server)
	v.config.CAFile = caFile
	v.config.Addr = "tls://" + server.ComponentAddr
	t.Run("TLS", func(t *testing.T) { testenv.Check(t, check(t, v.config)) })
	t.Run("room", func(t *testing.T) { thoseWithoutASeatHearDirectly(t, v, 5) })
}

func TestADisabledAccountIsNotAWrongPassword(t *testing.T) {
	t.Parallel()
	server := testenv.NewXMPP(t, scratch.XMPPOptions{Kind: scratch.Prosody13})
	path := filepath.Join(server.Dir, "localhost", "accounts", "referee.dat")
	account, err := os.ReadFile(path)
	testenv.Check(t, err)
	testenv.Check(t, os.WriteFile(path, []byte(strings.Replace(string(account), "{", "{ disabled = true;", 1)), 0o600))
	wantFault(t, check(t, asAccount(server).config), "referee@localhost is disabled", "enable")
}
