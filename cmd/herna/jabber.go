package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/platform/locale"
	"github.com/herna-hall/herna/referee"
	"github.com/herna-hall/herna/store/gateway"
	"github.com/herna-hall/herna/xmppbot"
)

// jabberFlags give the hall an address on any Jabber server. They are independent of the server that carries live play.
type jabberFlags struct {
	JabberJID          string `name:"jabber-jid" env:"HERNA_JABBER_JID" group:"Jabber gateway" placeholder:"JID" help:"An account through which members play from Jabber clients; off if empty."`
	JabberPassword     string `name:"jabber-password" env:"HERNA_JABBER_PASSWORD" group:"Jabber gateway" placeholder:"SECRET" help:"Its password."`
	JabberPasswordFile string `name:"jabber-password-file" env:"HERNA_JABBER_PASSWORD_FILE" group:"Jabber gateway" placeholder:"FILE" help:"File that holds the password."`
	JabberRoom         string `name:"jabber-room" env:"HERNA_JABBER_ROOM" group:"Jabber gateway" placeholder:"JID" help:"A room in which to announce news and seeks."`
	JabberLanguage     string `name:"jabber-language" env:"HERNA_JABBER_LANGUAGE" group:"Jabber gateway" default:"en" help:"The language for that room, and for strangers."`
	JabberAddr         string `name:"jabber-addr" env:"HERNA_JABBER_ADDR" group:"Jabber gateway" placeholder:"HOST:PORT" help:"Where to connect, after tls:// for direct TLS; found by SRV if empty."`
	JabberCA           string `name:"jabber-ca" env:"HERNA_JABBER_CA" group:"Jabber gateway" placeholder:"FILE" help:"PEM certificates to trust for the server."`
	JabberRate         int    `name:"jabber-rate" env:"HERNA_JABBER_RATE" group:"Jabber gateway" placeholder:"BYTES" help:"Bytes a second that the server lets the gateway send; 0 picks a safe value, -1 is unlimited."`
}

// jabberLogin has no JID in a hall without a gateway.
func (f *serverFlags) jabberLogin() (login xmppbot.Config, err error) {
	switch {
	case f.JabberJID == "" && f.JabberRoom+f.JabberAddr+f.JabberPassword+f.JabberPasswordFile != "":
		return login, errors.New("--jabber-jid is missing; name the gateway's account, such as hall@example.org")
	case !locale.Known(f.JabberLanguage):
		return login, fmt.Errorf("--jabber-language: the hall does not speak %q; give a code such as en or cs", f.JabberLanguage)
	case f.JabberRoom != "" && slices.ContainsFunc(f.XMPPRoom, func(room string) bool { return strings.EqualFold(room, f.JabberRoom) }):
		return login, errors.New("--jabber-room is also an --xmpp-room, in which nobody may speak; give the gateway a room of its own")
	}
	login = xmppbot.Config{JID: f.JabberJID, Room: f.JabberRoom, Addr: f.JabberAddr, CAFile: f.JabberCA, Rate: f.JabberRate}
	login.Password, err = secret("jabber-password", f.JabberPassword, f.JabberPasswordFile)
	return login, err
}

// newGateway gives the job of a process that runs referees. Whatever befalls the gateway, the job does not fail.
func (p *process) newGateway(runs parts) (func(context.Context) error, error) {
	login, err := p.jabberLogin()
	if err != nil {
		return nil, err
	}
	if login.JID == "" {
		return func(ctx context.Context) error {
			if runs.site { // one referee among several says nothing of the hall
				_ = gateway.Retire(ctx, p.store) // or the account page says that it is down, until the next start
			}
			return nil
		}, nil
	}
	log := p.log.With().Str("part", "jabber").Logger()
	login.Log, login.Reread = log, func() (xmppbot.Config, error) { return p.current().jabberLogin() }
	connection, err := xmppbot.NewChat(login)
	if err != nil {
		return nil, err
	}
	site, err := p.serverFlags.site()
	if err != nil {
		return nil, err
	}
	host, _ := os.Hostname() // without one, the address alone names the holder
	config := referee.GatewayConfig{
		Store: p.store, Log: log, Health: &p.health, Connection: connection, Holder: host + "/" + p.listener.Addr().String(),
		SiteURL: strings.TrimSuffix(site.String(), "/"), Language: p.JabberLanguage, HomeRoom: p.rooms[0].Name,
	}
	return func(ctx context.Context) error { referee.RunGateway(ctx, config); return nil }, nil
}
