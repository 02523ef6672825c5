package room

import (
	"slices"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store/users"
)

// tellWhyLeaving passes on a bot's reason for not playing at a table, to its owner and players. It costs as much as a line of chat.
func (h *hall) tellWhyLeaving(c *Call) error {
	t, bot := c.Subject, c.Sender
	switch {
	case c.Reason == "" || bot.Account.Kind != users.Bot:
		return nil
	case !slices.Contains(wire.BotReasons, c.Reason):
		return wire.BadRequest.Because("reason")
	}
	if heard := bot.At(t) && h.maySpeak(bot) == nil; !heard {
		return nil // it may leave all the same
	}
	for _, present := range t.People {
		if p := h.people[present.ID]; p != bot && !p.blocks(bot) && (present == t.Owner() || t.SeatOf(present) != table.NoSeat) {
			h.tell(p, nil, link.Normal, wire.Notice{Type: "declined", Table: t.Number, From: bot.Nick, Reason: c.Reason})
		}
	}
	return nil
}
