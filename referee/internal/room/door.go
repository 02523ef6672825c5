package room

import (
	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
)

// receive is the one way in. It turns strangers to hello, and lets through what a session's budgets allow.
func (h *hall) receive(r link.Request) {
	h.now = h.health.hallTime(r.Received) // time in our own queue is not the player's
	s := h.sessions[r.From]
	if s == nil {
		switch command, err := wire.DecodeCommand(r.Payload); {
		case err != nil:
			h.refuseStranger(r, wire.BadRequest)
		case command.Op != "hello":
			h.refuseStranger(r, wire.NotAuthenticated)
		default:
			h.hello(r, command)
		}
		return
	}
	s.heard = r.Received
	h.heardFrom(s)
	c := &Call{Session: s, Sender: s.Person, request: r}
	if !s.commands.take(r.Received, commandsPerSecond, commandBurst, 1) {
		h.Reply(c, nil, wire.RateLimited)
		return
	}
	var err error
	switch c.Command, err = wire.DecodeCommand(r.Payload); {
	case err != nil:
		h.Reply(c, nil, err)
	case !c.plays() && c.Op != "resign" && !h.canAfford(s, 0):
		// Past its budget a session may still play, and hears nothing else.
	case c.Op == "hello":
		h.hello(r, c.Command)
	default:
		h.dispatch(c)
	}
}
