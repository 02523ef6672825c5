package main

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/url"
	"os"
	"time"

	"github.com/alecthomas/kong"

	"github.com/herna-hall/herna/internal/cli/doctor"
	"github.com/herna-hall/herna/internal/xmpp/xmppd"
	"github.com/herna-hall/herna/web"
)

type doctorCommand struct{ serverFlags }

func (c *doctorCommand) Run(ctx context.Context, parsed *kong.Context) error {
	if err := c.check(parts{site: true, referees: true}); err != nil {
		return err
	}
	if err := c.settleHTTPS(parsed); err != nil {
		return err
	}
	if _, err := c.acmeRoots(); err != nil {
		return err
	}
	config := doctor.Config{
		BuiltIn: c.builtInXMPP(), Patience: 20 * time.Second, AcceptLoss: c.DBAcceptLoss, Mail: c.checkMail,
		Listen: cmp.Or(c.HTTPListen, c.Listen), Domain: c.Domain, HTTPSListen: c.Listen,
		AnonymousDomain: c.XMPPAnonymousDomain, BOSH: c.XMPPBOSHURL, WebSocket: c.XMPPWebSocketURL,
	}
	if config.BuiltIn {
		config.AnonymousDomain, config.BOSH, config.WebSocket = xmppd.AnonymousDomain, boshPath, webSocketPath
	}
	var err error
	if config.Proxies, err = c.proxies(); err != nil {
		return err
	}
	if config.Store, err = c.storeConfig(); err != nil {
		return err
	}
	if config.Site, err = c.site(); err != nil {
		return err
	}
	if config.Rooms, err = c.logins(); err != nil {
		return err
	}
	if config.Gateway, err = c.jabberLogin(); err != nil {
		return err
	}
	return doctor.Run(ctx, config, os.Stdout)
}

func (c *doctorCommand) checkMail(ctx context.Context) (string, error) {
	smtp, err := c.smtp()
	if err != nil {
		return "", err
	}
	return web.CheckMail(ctx, web.Config{PublicURL: c.PublicURL, SMTP: smtp})
}

// site is the address that a browser would open.
func (f *serverFlags) site() (*url.URL, error) {
	host, port, err := net.SplitHostPort(f.Listen)
	if err != nil {
		return nil, fmt.Errorf("--listen: %w; write it like 127.0.0.1:8080", err)
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "localhost"
	}
	site, err := url.Parse(cmp.Or(f.PublicURL, "http://"+net.JoinHostPort(host, port)))
	if err != nil || site.Host == "" || site.Scheme != "http" && site.Scheme != "https" {
		return nil, fmt.Errorf("--public-url: %q is not an address; write it like https://hall.example.org", f.PublicURL)
	}
	return site, nil
}

func (c *doctorCommand) logins() ([]doctor.Room, error) {
	rooms, err := c.rooms()
	if err != nil {
		return nil, err
	}
	p := &process{serverFlags: &c.serverFlags, rooms: rooms}
	logins := make([]doctor.Room, len(rooms))
	for i, room := range rooms {
		bot, err := p.botConfig(i)
		if err != nil {
			return nil, err
		}
		logins[i] = doctor.Room{Name: room.Name, Bot: bot}
	}
	return logins, nil
}
