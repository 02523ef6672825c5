package room

import (
	"fmt"
	"time"

	"github.com/herna-hall/herna/internal/games"
	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store"
)

// A crowd's events are merged and sent after the players', a batch at a time.
const (
	crowd = 50
	// calmCrowdDelay spaces a crowd's news of who came and went.
	calmCrowdDelay = 2 * time.Second
	// mergeBacklog is the link's queue, in bytes, from which every table's spectators count as a crowd.
	mergeBacklog = 256 << 10
)

// Table is a table, with what the hall has stored and said of it.
type Table struct {
	*table.Table
	Shown *wire.Table // as last published
	due   time.Time   // the table's next deadline

	saved  store.TableRecord
	code   string // of the last game stored
	logged int    // how much of its log is stored
	ended  bool   // and whether its end is
	Closed bool
	asked  int64 // one more than the step at which the game's module was last asked to act for the hall
	// cutOff holds a game that an outage has paused, until somebody gets through to the room.
	cutOff bool
	// keptUntil holds the table for an absent host, who may be in another app sending its link.
	keptUntil time.Time

	audience struct {
		view    *wire.Table // as spectators last heard it
		sending bool
		sent    time.Time
	}
	withheld []wire.Line // spectators' chat, kept from the players of a rated game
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
	if rowChanged(before, after) {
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

// mergesEvents tells whether a table's spectators must wait for flushAudiences.
func (h *hall) mergesEvents(t *Table) bool {
	load := h.link.Load()
	return len(t.People) > crowd || load.Rate > 0 || t.audience.sending && load.Queued > mergeBacklog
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

// persist queues a table's writes, and reports whether its game has just ended.
func (h *hall) persist(t *Table) (finished bool) {
	g, wall := t.Game, time.Now()
	onlyMoved := false
	if g != nil && g.Code != t.code {
		t.code, t.logged, t.ended, g.Started = g.Code, 0, false, wall
		h.games++
		batch := h.journal.batch()
		batch.Started = append(batch.Started, h.gameRecord(t))
	}
	if g != nil && !t.ended {
		onlyMoved = len(g.Log) == t.logged+1 && t.Step == t.Shown.Step+1 && t.Playing()
		for ; t.logged < len(g.Log); t.logged++ {
			g.Log[t.logged].At = wall
			batch := h.journal.batch()
			batch.Actions = append(batch.Actions, store.LoggedAction{Game: g.Code, Line: g.Log[t.logged]})
		}
		if finished = !t.Playing(); finished {
			t.ended = true
			h.games--
			record := h.gameRecord(t)
			record.Ended = wall
			batch := h.journal.batch()
			batch.Finished = append(batch.Finished, record)
		}
	}
	// A move's step is in the log, so the common case rewrites no table.
	if !onlyMoved {
		if record := (store.TableRecord{Number: t.Number, Step: t.Step, State: t.Save()}); record.State != t.saved.State || record.Step != t.saved.Step && !t.Playing() {
			t.saved = record
			h.journal.saveTable(record)
		}
	}
	return finished
}

func (h *hall) gameRecord(t *Table) store.Game {
	g := t.Game
	record := store.Game{
		Code: g.Code, Room: h.cfg.Room, Table: t.Number, Spec: g.Settings.Spec, TimeControl: g.Settings.TimeControl,
		Class: games.ClassOf(g.Module.Info), Rated: t.Rated(), Private: g.Settings.Private,
		Players: [2]int64{g.Players[g.Opener].ID, g.Players[1-g.Opener].ID}, Started: g.Started,
	}
	if t.Fixture != nil {
		record.Event, record.Official = t.Fixture.Event, t.Fixture.Official
	}
	if g.End != "" {
		record.End, record.Result, record.Actions = g.End, g.Result, g.Log
		record.SetPlayed(g.Played())
	}
	return record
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
		if seat.Person != nil {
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
		a := &t.audience
		if a.view == t.Shown || a.sending {
			continue
		}
		calm := a.view.Step == t.Shown.Step && a.view.Status == t.Shown.Status
		if calm && len(t.People) > crowd && h.now.Sub(a.sent) < calmCrowdDelay {
			continue
		}
		current := *t.Shown
		current.Clocks = t.View(h.now).Clocks
		h.tellAudience(t, a.view.Seq, wire.Diff(a.view, &current))
	}
}

func (t *Table) useRoundTrip(s *Session) {
	t.SetRoundTrip(&s.Person.Person, s.roundTrip())
	t.due = t.Due()
}
