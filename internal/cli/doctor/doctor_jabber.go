package doctor

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/gateway"
	"github.com/herna-hall/herna/xmppbot"
)

// checkGateway logs in as the Jabber gateway, and says which set-ups its server allows.
func (d *doctor) checkGateway(ctx context.Context, hallExists bool) {
	_, _ = fmt.Fprintf(d.out, "\nJabber gateway %s\n", d.Gateway.JID)
	chat, err := xmppbot.NewChat(d.Gateway)
	if err != nil {
		d.fail("configuration", err)
		return
	}
	if hallExists {
		d.checkRunningGateway(ctx)
	}
	found, step, err := chat.Check(ctx, d.pass)
	if err != nil {
		d.fail(step, err)
		return
	}
	d.checkGatewayRoom(chat, found)
	if found.Rate > 0 {
		d.pass("pace", fmt.Sprintf("%d bytes a second; set --jabber-rate if the server's limit differs", found.Rate))
	}
	d.pass("as gateway", "this server can carry the Jabber gateway, while the hall serves browsers itself; that is the recommended set-up")
	switch {
	case found.AnonymousDomain == "":
		d.skip("for live play", "it names no domain with anonymous logins, so it cannot also carry browsers' games unless its admin gives you one")
	case len(found.RoomServices) == 0:
		d.skip("for live play", "it names no room service, so it cannot also carry browsers' games unless its admin gives you one")
	default:
		d.pass("for live play", fmt.Sprintf("it could also carry browsers' games: %s has anonymous logins, and %s rooms; "+
			"with its BOSH address, set the --xmpp-… flags and run doctor again", found.AnonymousDomain, found.RoomServices[0]))
	}
}

func (d *doctor) checkGatewayRoom(chat *xmppbot.Chat, found xmppbot.Survey) {
	switch room := chat.Room(); {
	case room == "" && len(found.RoomServices) > 0:
		d.skip("room", "--jabber-room is not set; this server has rooms at "+strings.Join(found.RoomServices, ", "))
	case room == "":
		d.skip("room", "--jabber-room is not set")
	case found.SeesJIDs:
		d.pass("room", room+" tells the gateway who its occupants are, so they can take seeks there")
	default:
		d.fail("room", fmt.Errorf("%s conceals its occupants' addresses, so nobody can take a seek there; ask its owner to make %s an admin of it", room, chat.Address()))
	}
}

// checkRunningGateway reads what the process that holds the lease has stored, since its settings may differ from these.
func (d *doctor) checkRunningGateway(ctx context.Context) {
	s, err := store.Connect(d.Store)
	if err != nil {
		return // the database's own check has said why
	}
	defer s.Close()
	switch state, err := gateway.Status(ctx, s); {
	case err != nil || !state.Running: // a database that is yet to be upgraded has no such table
		d.skip("running", "no process runs the gateway now")
	case state.Fault != "":
		d.fail("running", errors.New("the running gateway reports: "+state.Fault))
	case !state.Up:
		d.skip("running", "the running gateway is logging in")
	default:
		d.pass("running", state.Address+" is online")
	}
}
