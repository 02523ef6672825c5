package room

import (
	"context"
	"errors"
	"time"

	"github.com/rs/zerolog"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

// stepped is the answer to a game action that was taken. It alone is free of
// the session's budget, since the game's turns already bound it.
type stepped []byte

// Reply answers a call once what it changed is stored.
func (h *hall) Reply(c *Call, answer any, err error) {
	r, priority := c.request, c.priority
	if err != nil {
		refusal := RefusalOf(h.log, err)
		payload := wire.Encode(refusal)
		if h.canAfford(c.Session, len(payload)) {
			h.sayUnlessStalled(func() { h.link.Refuse(r, link.Condition(refusal.Code.Condition()), payload, link.Normal) })
		}
		return
	}
	var payload []byte
	switch answer := answer.(type) {
	case stepped:
		h.say(func() {
			h.link.Answer(r, answer, priority)
			h.meters.moveDelay.Observe(time.Since(r.Received).Seconds())
		})
		return
	case nil:
		payload = []byte("{}")
	case []byte:
		payload = answer
	default:
		payload = wire.Encode(answer)
	}
	if !h.canAfford(c.Session, len(payload)) {
		return
	}
	if send := func() { h.link.Answer(r, payload, priority) }; c.Op == "ping" {
		h.sayUnlessStalled(send)
	} else {
		h.say(send)
	}
}

// sayUnlessStalled is for words that, while the database is down, tell of nothing but that.
func (h *hall) sayUnlessStalled(f func()) {
	if h.health.stalled {
		f()
	} else {
		h.say(f)
	}
}

// RefusalOf words an error for the wire, and logs one that is the hall's own fault.
func RefusalOf(log zerolog.Logger, err error) wire.Refusal {
	if refusal, ok := errors.AsType[wire.Refusal](err); ok {
		return refusal
	}
	if code, ok := errors.AsType[wire.Code](err); ok {
		return wire.Refusal{Code: code}
	}
	log.Error().Err(err).Msg("a command failed")
	return wire.Refusal{Code: wire.Paused}
}

func (h *hall) refuseStranger(r link.Request, code wire.Code) {
	load, payload := h.link.Load(), wire.Encode(wire.Refusal{Code: code})
	rate := float64(strangerRate)
	if load.Rate > 0 {
		rate = float64(load.Rate) / strangerShare
	}
	if h.strangers.take(time.Now(), rate, rate*strangerBurstTime, float64(len(payload)+2*load.Overhead)) {
		h.link.Refuse(r, link.Condition(code.Condition()), payload, link.Stranger)
	}
}

// readCost is how many commands one that queries the store counts for.
const readCost = 10

// Await answers a call once read, off the loop, has given the function that finishes it.
func (h *hall) Await(c *Call, read func(context.Context) (func() (any, error), error)) (any, error) {
	if !c.Session.commands.take(time.Now(), commandsPerSecond, commandBurst, readCost) {
		return nil, wire.RateLimited
	}
	h.Background(func(ctx context.Context) func() {
		finish, err := read(ctx)
		return func() {
			var answer any
			switch {
			case c.Session.Ended():
				return
			case h.health.stalled || h.stopping:
				err = wire.Paused
			case err == nil:
				answer, err = finish()
			}
			if !errors.Is(err, ErrAnswerLater) {
				h.Reply(c, answer, err)
			}
		}
	})
	return nil, ErrAnswerLater
}
