package room

import (
	"time"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/table"
)

// A crowd's events are merged and sent after the players', a batch at a time.
const (
	crowd = 50
	// calmCrowdDelay spaces a crowd's news of who came and went.
	calmCrowdDelay = 2 * time.Second
	// mergeBacklog is the link's queue, in bytes, from which every table's spectators count as a crowd.
	mergeBacklog = 256 << 10
)

// mergesEvents tells whether a table's spectators must wait for flushAudiences.
func (h *hall) mergesEvents(t *Table) bool {
	load := h.link.Load()
	return len(t.People) > crowd || load.Rate > 0 || t.audience.sending && load.Queued > mergeBacklog
}

func (h *hall) tellAudience(t *Table, base int64, event []byte) {
	var to recipients
	for _, p := range t.People {
		if t.SeatOf(p) == table.NoSeat {
			to.add(t, h.people[p.ID], base)
		}
	}
	a := &t.audience
	a.view = t.Shown
	if len(to.following)+len(to.lost) == 0 {
		return
	}
	a.sending, a.sent = true, h.now
	h.deliver(t, to, event, link.Watching, func(time.Time, bool) { h.Post(func() { a.sending = false }) })
}

// flushAudiences gives spectators who are behind all that they missed in one event.
func (h *hall) flushAudiences() {
	for _, t := range h.tables {
		h.flushAudience(t)
	}
	for _, t := range h.stored.tables {
		h.flushAudience(t)
	}
}

func (h *hall) flushAudience(t *Table) {
	a := &t.audience
	if a.view == t.Shown || a.sending {
		return
	}
	calm := a.view.Step == t.Shown.Step && a.view.Status == t.Shown.Status
	if calm && len(t.People) > crowd && h.now.Sub(a.sent) < calmCrowdDelay {
		return
	}
	current := *t.Shown
	current.Clocks = t.View(h.now).Clocks
	h.tellAudience(t, a.view.Seq, wire.Diff(a.view, &current))
}
