package room

import (
	"context"
	"slices"
	"time"

	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/correspondence"
)

// attentionSpan is how long a screen that nobody touches counts as looked at.
const attentionSpan = 5 * time.Minute

// glance is when a session last turned to a table, or acted there.
type glance struct {
	table int
	at    time.Time // in hall time
}

// turnTo notes which table a session has in front. A player who turns to a correspondence game needs no notice of how it stands.
func (h *hall) turnTo(c *Call) {
	c.Session.glance = glance{c.Table, h.now}
	t, id := c.Subject, c.Sender.ID
	if t == nil || t.Stored == nil || c.Hidden || t.SeatOf(&c.Sender.Person) == table.NoSeat {
		return
	}
	code := t.code
	h.Write(func(ctx context.Context, tx *store.Tx) error { return correspondence.Seen(ctx, tx, code, id) })
}

// looks tells whether a correspondence game's player has it before their eyes.
func (h *hall) looks(t *Table, seat int) bool {
	p := h.people[t.Stored.Players[seat]]
	return p.At(t) && slices.ContainsFunc(p.sessions, func(s *Session) bool {
		return !s.hidden && s.glance.table == t.Number && h.now.Sub(s.glance.at) < attentionSpan
	})
}
