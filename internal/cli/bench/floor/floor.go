// Package floor is the least that could carry a game: a bot that commits each
// move and relays it. It has no rules, clocks, sessions or lobby, and shares no
// code with the referee or its link, so it shows what those cost.
package floor

import (
	"cmp"
	"context"
	"crypto/sha1"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/internal/xmpp/xmlstream"
	"github.com/herna-hall/herna/internal/xmpp/xmppd"
)

// Config names the servers. Without an XMPPAddr the floor uses the built-in one.
type Config struct {
	Listen   string
	Dir, DSN string // the folder for SQLite, or a MySQL database

	XMPPAddr, JID, Secret string      // of an XEP-0114 component
	Ticket                wire.Ticket // what players are told
}

// Serve runs the floor until ctx ends or something fails.
func Serve(ctx context.Context, config Config) error {
	db, err := openLog(ctx, config)
	if err != nil {
		return err
	}
	defer db.Close()

	mux := http.NewServeMux()
	dial := func(ctx context.Context) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "tcp", config.XMPPAddr)
	}
	if config.XMPPAddr == "" {
		server := xmppd.New(xmppd.Config{MaxPerAddress: 1 << 20})
		defer server.Close()
		config.JID, config.Secret, dial = xmppd.ComponentDomain, server.Secret(), server.DialComponent
		config.Ticket = wire.Ticket{Domain: xmppd.AnonymousDomain, BOSH: "/bosh", WebSocket: "/websocket"}
		mux.Handle("/bosh", server.BOSH())
		mux.Handle("/websocket", server.WebSocket())
	}
	conn, err := dial(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	domain := config.JID[strings.IndexByte(config.JID, '@')+1:]
	reader, err := logIn(conn, domain, config.Secret)
	if err != nil {
		return fmt.Errorf("log in as the component %s: %w", domain, err)
	}

	config.Ticket.Referee = "floor@" + domain + "/floor"
	mux.HandleFunc("/readyz", func(http.ResponseWriter, *http.Request) {})
	mux.HandleFunc("/api/v1/tokens", func(w http.ResponseWriter, _ *http.Request) { _ = json.NewEncoder(w).Encode(config.Ticket) })
	web := &http.Server{Addr: config.Listen, Handler: mux, ReadHeaderTimeout: 10 * time.Second}
	defer web.Close()

	r := &relay{jid: config.Ticket.Referee, conn: conn, db: db, moves: make(chan move, 1<<14)}
	failed := make(chan error, 3)
	go func() { failed <- web.ListenAndServe() }()
	go func() { failed <- r.read(reader) }()
	go func() { failed <- r.commit(ctx) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		return nil
	}
}

func logIn(conn net.Conn, domain, secret string) (*xmlstream.Reader, error) {
	_ = conn.SetDeadline(time.Now().Add(20 * time.Second))
	defer conn.SetDeadline(time.Time{}) //nolint:errcheck // The next read reports a dead connection.
	fmt.Fprintf(conn, "<stream:stream xmlns='jabber:component:accept' xmlns:stream='http://etherx.jabber.org/streams'%s>",
		xmlstream.AppendAttr(nil, "to", domain))
	reader := xmlstream.NewReader(conn, xmlstream.Limits{Size: 64 << 10, Depth: 16})
	header, err := reader.Open()
	if err != nil {
		return nil, err
	}
	fmt.Fprintf(conn, "<handshake>%x</handshake>", sha1.Sum([]byte(header.Attr("id")+secret)))
	if answer, err := reader.Next(); !answer.Is("handshake") {
		return nil, cmp.Or(err, errors.New(string(answer.Raw)))
	}
	return reader, nil
}
