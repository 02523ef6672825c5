package referee

import (
	"context"
	"errors"
	"time"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store"
)

// readCost is how many commands one that queries the store counts for.
const readCost = 10

// afterReading answers a call once read, off the loop, has given the function that finishes it.
func (h *hall) afterReading(c *call, read func(context.Context) (func() (any, error), error)) (any, error) {
	if !c.session.commands.take(time.Now(), commandsPerSecond, commandBurst, readCost) {
		return nil, wire.RateLimited
	}
	h.background(func(ctx context.Context) func() {
		finish, err := read(ctx)
		return func() {
			var answer any
			switch {
			case h.sessions[c.session.jid] != c.session:
				return
			case errors.Is(err, store.ErrNotFound):
				err = tourney.NoSuchEvent
			case h.health.stalled || h.stopping:
				err = wire.Paused
			case err == nil:
				answer, err = finish()
			}
			h.reply(c, link.Normal, answer, err)
		}
	})
	return nil, errAnswerLater
}
