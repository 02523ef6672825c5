package room

import (
	"fmt"
	"time"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store/leases"
)

// Table is a table, with what the hall has stored and said of it.
type Table struct {
	*table.Table
	// Stored is nil at a live table.
	Stored *StoredGame
	Shown  *wire.Table // as last published
	due    time.Time   // the table's next deadline

	saved  leases.TableRecord
	code   string // of the last game stored
	logged int    // how much of its log is stored
	ended  bool   // and whether its end is
	Closed bool
	asked  int64 // one more than the step at which the game's module was last asked to act for the hall
	// cutOff holds a game that an outage has paused, until somebody gets through to the room.
	cutOff bool
	// linked says that somebody has asked for the link that brings a friend.
	linked bool

	audience struct {
		view    *wire.Table // as spectators last heard it
		sending bool
		sent    time.Time
	}
	chat tableChat
}

// Publish stores whatever has changed at a table and then tells its people.
// Call it after every change; it does nothing if there was none.
func (h *hall) Publish(t *Table) { h.publishFor(t, nil) }

// publishFor is publish for a command: it returns the sender's event, and sends them none.
func (h *hall) publishFor(t *Table, sender *Session) []byte {
	if t.Closed {
		return t.unchanged()
	}
	h.actForHall(t)
	finished := h.persist(t)
	before, after := t.Shown, t.View(h.now)
	after.Seq = before.Seq + 1
	event := wire.Diff(before, after)
	if event != nil {
		t.Shown = after
	}
	var answer []byte
	if sender != nil {
		answer = h.catchUp(t, sender, before.Seq, event)
	}
	t.due = t.Due()
	if event == nil {
		return answer
	}
	h.tellPlayers(t, before.Seq, event)
	if t.audience.view == before && !h.mergesEvents(t) {
		h.tellAudience(t, before.Seq, event)
	}
	if t.Stored == nil && t.listed() && rowChanged(before, after) {
		h.lobby.touchTable(t.Number)
	}
	if before.Settings.Private != after.Settings.Private {
		for _, p := range t.People {
			h.lobby.touchPerson(h.people[p.ID])
		}
	}
	notify(h, func(x *Feature) func(*Table) { return x.Changed }, t)
	if finished {
		h.releaseWithheld(t)
		notify(h, func(x *Feature) func(*Table) { return x.GameOver }, t)
	}
	return answer
}

func rowChanged(a, b *wire.Table) bool {
	for seat := range a.Seats {
		x, y := a.Seats[seat], b.Seats[seat]
		if (x == nil) != (y == nil) || x != nil && (x.Player != y.Player || x.Vacant != y.Vacant) {
			return true
		}
	}
	return a.Status != b.Status || a.Settings != b.Settings || a.Present != b.Present
}

// unchanged answers a command that caused no event. Its base keeps a client
// that is one event behind from taking it for that event.
func (t *Table) unchanged() []byte {
	return fmt.Appendf(nil, `{"table":%d,"seq":%d,"step":%d,"base":%[2]d}`, t.Number, t.Shown.Seq, t.Shown.Step)
}

// snapshot gives a session the table as it stands.
func (h *hall) snapshot(t *Table, s *Session) []byte {
	if s != nil && s.Person.At(t) {
		s.seen[t.Number] = t.Shown.Seq
	}
	view := t.View(h.now)
	view.Seq = t.Shown.Seq
	return wire.Encode(view)
}

// catchUp gives a session the event if it follows what they have, and else a snapshot.
func (h *hall) catchUp(t *Table, s *Session, base int64, event []byte) []byte {
	switch seen, known := s.seen[t.Number]; {
	case !known || seen != base:
		return h.snapshot(t, s)
	case event == nil:
		return t.unchanged()
	}
	s.seen[t.Number] = t.Shown.Seq
	return event
}

// recipients are sessions that are behind a table: those one event follows, and the rest.
type recipients struct{ following, lost []string }

func (r *recipients) add(t *Table, p *Person, base int64) {
	for _, s := range p.sessions {
		switch seen, known := s.seen[t.Number]; {
		case known && seen == t.Shown.Seq:
			continue
		case known && seen == base:
			r.following = append(r.following, s.jid)
		default:
			r.lost = append(r.lost, s.jid)
		}
		s.seen[t.Number] = t.Shown.Seq
	}
}

// deliver sends once the journal allows. Done follows the last write, or comes
// at once if there is nobody to write to.
func (h *hall) deliver(t *Table, to recipients, event []byte, priority link.Priority, done link.Done) {
	var snapshot []byte
	if len(to.lost) > 0 {
		snapshot = h.snapshot(t, nil)
	} else if len(to.following) == 0 && done == nil {
		return
	}
	h.count(to.following, event, priority)
	h.count(to.lost, snapshot, priority)
	h.say(func() {
		if snapshot != nil && len(to.following) > 0 {
			h.link.Send(to.following, event, priority, nil)
		}
		switch {
		case snapshot != nil:
			h.link.Send(to.lost, snapshot, priority, done)
		case len(to.following) > 0:
			h.link.Send(to.following, event, priority, done)
		default:
			done(time.Now(), true)
		}
	})
}

// tellPlayers sends an event to the seats, and starts a held clock when it has been written.
func (h *hall) tellPlayers(t *Table, base int64, event []byte) {
	var to recipients
	for _, seat := range t.Seats {
		if seat.Person != nil && h.people[seat.Person.ID].At(t) {
			to.add(t, h.people[seat.Person.ID], base)
		}
	}
	if !t.Held() {
		h.deliver(t, to, event, link.Play, nil)
		return
	}
	step, code, queued := t.Step, t.code, time.Now()
	h.deliver(t, to, event, link.Play, func(written time.Time, ok bool) {
		if !ok {
			written = time.Now()
		}
		h.Post(func() {
			h.health.writeDelay += (min(written.Sub(queued), time.Second) - h.health.writeDelay) / 8
			if t.code == code {
				t.Release(step, h.health.hallTime(written))
				t.due = t.Due()
			}
		})
	})
}

func (t *Table) useRoundTrip(s *Session) {
	t.SetRoundTrip(&s.Person.Person, s.roundTrip())
	t.due = t.Due()
}
