package doctor

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/herna-hall/herna/internal/xmpp/doorway"
)

// checkAsBrowser tries each transport. Without a referee's JID there is no round trip to make.
func (d *doctor) checkAsBrowser(ctx context.Context, room Room, referee string) {
	for _, way := range []doorway.Way{doorway.BOSH(d.BOSH), doorway.WebSocket(d.WebSocket)} {
		if way.Address == "" {
			d.skip(way.Name, way.Setting+" is not set, so browsers will not use it")
			continue
		}
		if d.BuiltIn {
			way.Setting = "--public-url (or --listen) and the reverse proxy"
		}
		d.checkWay(ctx, way, room.Bot.Room, referee)
	}
}

func (d *doctor) checkWay(ctx context.Context, way doorway.Way, room, referee string) {
	ctx, cancel := context.WithTimeout(ctx, d.Patience)
	defer cancel()
	visit, failure := way.Enter(ctx, d.Site, d.AnonymousDomain)
	if failure != nil {
		d.fail(failure.Step, failure.Err)
		return
	}
	d.pass(way.Name, fmt.Sprintf("%s, from pages of %s", visit.Address, doorway.Origin(d.Site)))
	d.pass(doorway.StepLogin, fmt.Sprintf("to %s over %s", d.AnonymousDomain, way.Name))
	if referee == "" {
		return
	}
	// Being turned away as a non-member shows that a member would get in.
	if err := visit.Knock(room + "/doctor-" + rand.Text()[:6]); err != nil && !errors.Is(err, doorway.Refusal("registration-required")) {
		d.fail("room access", fmt.Errorf("%s answers a player with: %w; ask the server's admin to let anonymous users join rooms", room, err))
	} else {
		d.pass("room access", "players can reach "+room+" over "+way.Name)
	}
	if took, err := visit.Ping(referee); err != nil {
		d.fail("round trip", err)
	} else {
		d.pass("round trip", fmt.Sprintf("%v from a player to the referee and back, over %s", took.Round(100*time.Microsecond), way.Name))
	}
}
