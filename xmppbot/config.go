package xmppbot

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"strings"

	"github.com/rs/zerolog"
	"gosrc.io/xmpp/stanza"

	"github.com/herna-hall/herna/internal/platform/certificate"
	"github.com/herna-hall/herna/xmppbot/internal/stream"
)

// Config says where a Bot connects and as whom.
type Config struct {
	// JID is an account, or a component's domain. A component speaks as referee@domain unless given a name.
	JID       string
	Password  string
	Component bool
	// Addr is host:port, or tls://host:port for direct TLS. Without it, an account's server is found by SRV.
	Addr string
	// CAFile holds PEM certificates to trust instead of the system's.
	CAFile string
	// Room is the bare JID of the room to keep.
	Room string
	// PlayersDomain, if set, keeps the link from first coming up while the server denies having it.
	PlayersDomain string
	// Rate is the server's limit in bytes a second. Zero means the limit that
	// the account's kind of server ships with, and none for a component.
	// A negative rate means none.
	Rate int
	// Dial, if set, replaces Addr, and its connection needs no TLS.
	Dial func(context.Context) (net.Conn, error)
	// Resolver, if set, replaces the system's.
	Resolver *net.Resolver
	// Reread, if set, is asked before each login. Its Password, Addr and CAFile replace these.
	Reread func() (Config, error)
	// Watch, if set, hears nil when the link comes up, and the cause whenever it is down.
	Watch func(error)
	Log   zerolog.Logger
}

// New checks the configuration. It does not connect.
func New(config Config) (*Bot, error) {
	b, err := newBot(config)
	if err == nil {
		b.room, err = config.roomJID()
	}
	if err != nil {
		return nil, err
	}
	return b, nil
}

func (c *Config) roomJID() (string, error) {
	room, err := stanza.NewJid(strings.ToLower(c.Room))
	if err != nil || room.Node == "" || room.Resource != "" {
		return "", fmt.Errorf("--xmpp-room: %q is not a room; write it like hall@muc.example.org", c.Room)
	}
	return room.Bare(), nil
}

// newBot is New without the room.
func newBot(config Config) (*Bot, error) {
	jid, err := config.ownJID()
	if err != nil {
		return nil, err
	}
	if config.Watch == nil {
		config.Watch = func(error) {}
	}
	tried := config.correction()
	var directTLS bool
	config.Addr, directTLS = strings.CutPrefix(config.Addr, "tls://")
	if err := config.checkServer(directTLS); err != nil {
		return nil, err
	}
	roots, err := certificate.ReadRoots(config.CAFile)
	if err != nil {
		return nil, fmt.Errorf("--xmpp-ca: %w", err)
	}
	b := &Bot{
		players: strings.ToLower(config.PlayersDomain),
		rate:    config.Rate, log: config.Log, timing: defaultTiming, crowd: crowdedRoom,
		reread: config.Reread, watch: config.Watch, tried: tried,
		login: stream.Options{
			JID: jid, Password: config.Password, Component: config.Component,
			Addr: config.Addr, DirectTLS: directTLS, Roots: roots, Resolver: config.Resolver, Dial: config.Dial,
		},
	}
	if config.Component {
		b.stanzas = speakingAs(jid.Full())
	}
	b.jidBytes.Store(typicalJIDBytes)
	b.lastRate.Store(budget(b.pace("")))
	return b, nil
}

// ownJID keeps the bare JID, which owns the room, and makes the resource unique.
func (c *Config) ownJID() (*stanza.Jid, error) {
	jid, err := stanza.NewJid(strings.ToLower(c.JID))
	if err != nil || jid.Domain == "" || jid.Node == "" && !c.Component {
		return nil, fmt.Errorf("--xmpp-jid: %q is not usable; give an account such as referee@example.org, or a domain with --xmpp-component", c.JID)
	}
	jid.Node, jid.Resource = cmp.Or(jid.Node, "referee"), randomName()
	return jid, nil
}

func (c *Config) checkServer(directTLS bool) error {
	switch _, _, err := net.SplitHostPort(c.Addr); {
	case c.Dial != nil:
	case c.Password == "":
		return errors.New("--xmpp-password is missing; set it, HERNA_XMPP_PASSWORD or --xmpp-password-file")
	case c.Addr == "" && c.Component:
		return errors.New("--xmpp-addr is missing; a component needs the server's component port, such as 127.0.0.1:5347")
	case (c.Addr != "" || directTLS) && err != nil:
		return fmt.Errorf("--xmpp-addr: %q is not host:port; write it like xmpp.example.org:5222, or tls://xmpp.example.org:5223 for direct TLS", c.Addr)
	}
	return nil
}

// randomName is short because a component pays for it in every stanza.
func randomName() string { return strings.ToLower(rand.Text()[:6]) }
