package room

import (
	"context"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/identity"
)

var errNotOffered = wire.BadRequest.Because("game-withheld")

// Offers tells whether a new game of a kind may be arranged. Games under way and events already announced go on regardless.
func (h *hall) Offers(game string) bool { return h.identity.Offers(game) }

// rereadIdentity tries for as long as that takes. Of two answers that cross, the later revision stays.
func (h *hall) rereadIdentity() {
	h.Background(func(ctx context.Context) func() {
		stored, err := identity.Read(ctx, h.cfg.Store.HallReader)
		for err != nil && Sleep(ctx, time.Second) {
			stored, err = identity.Read(ctx, h.cfg.Store.HallReader)
		}
		return func() {
			if err == nil && stored.Revision > h.identity.Revision {
				h.identity = stored
			}
		}
	})
}

// fitted holds checked settings to what the hall allows the sender.
func (c *Call) fitted(s wire.Settings, err error) (wire.Settings, error) {
	if err == nil && !c.hall.Offers(s.Game) {
		err = errNotOffered
	}
	if c.Sender.Account.Pupil() || c.Op == "settings" && c.hall.pupilAt(c.Subject) != nil {
		s = amongPupils(s)
	}
	return s, err
}
