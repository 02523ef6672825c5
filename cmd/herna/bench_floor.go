package main

import (
	"context"
	"errors"

	"github.com/herna-hall/herna/internal/cli/bench/floor"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

type floorCommand struct {
	Listen string `default:"127.0.0.1:8080" help:"Address to listen on."`
	databaseFlags
	xmppFlags
}

func (c *floorCommand) Run(ctx context.Context) error {
	dsn, dsnErr := c.dsn()
	password, passwordErr := c.password()
	if err := errors.Join(dsnErr, passwordErr); err != nil {
		return err
	}
	if c.XMPPJID != "" && (!c.XMPPComponent || c.XMPPAddr == "") {
		return errors.New("the floor logs in only as a component; give --xmpp-component and --xmpp-addr")
	}
	return floor.Serve(ctx, floor.Config{
		Listen: c.Listen, Dir: c.Data, DSN: dsn,
		XMPPAddr: c.XMPPAddr, JID: c.XMPPJID, Secret: password,
		Ticket: wire.Ticket{Domain: c.XMPPAnonymousDomain, BOSH: c.XMPPBOSHURL, WebSocket: c.XMPPWebSocketURL},
	})
}
