package referee

import (
	"crypto/rand"
	mathrand "math/rand/v2"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store"
)

// tableNumbers keeps numbers small by using them again, while their steps go on rising.
type tableNumbers struct {
	lastStep map[int]int64 // of closed tables
	lowest   int           // no number below it is free
}

// newTable opens an empty table. The caller brings people to it and publishes it.
func (h *hall) newTable(settings wire.Settings) *hosted {
	number := max(1, h.numbers.lowest)
	for h.tables[number] != nil {
		number++
	}
	h.numbers.lowest = number + 1
	t := &table.Table{Number: number, Settings: settings, Key: newCode()}
	if last, used := h.numbers.lastStep[number]; used {
		t.Step = last + 1
	}
	return h.host(t)
}

func (h *hall) host(state *table.Table) *hosted {
	state.Grace = h.cfg.ReturnTime
	t := &hosted{Table: state, view: state.View(h.now)}
	t.audience.view = t.view
	h.tables[t.Number] = t
	return t
}

// newCode is too long to guess, as a friendly game or a private table is reached by its link alone.
func newCode() string { return strings.ToLower(rand.Text()[:12]) }

// freeTables is how many more tables a person may open or join.
func (h *hall) freeTables(p *person) int { return maxTables - len(p.tables) - h.reservedTables(p) }

// freeSeats is how many more tables a person may play at.
func (h *hall) freeSeats(p *person) int { return h.cfg.MaxPlaying - p.seats() - h.reservedTables(p) }

func (h *hall) reservedTables(p *person) int {
	count := 0
	for _, x := range h.extensions {
		if x.reservedTables != nil {
			count += x.reservedTables(p)
		}
	}
	return count
}

// bring puts a person at a table, past all checks. The caller publishes.
func (h *hall) bring(t *hosted, p *person) {
	if !p.at(t) {
		t.Join(&p.Person)
		p.tables = append(p.tables, t)
		h.lobby.touchPerson(p)
	}
}

// seat brings a person to a table and into a free seat, past all checks. The caller publishes.
func (h *hall) seat(t *hosted, p *person, seat int) {
	h.bring(t, p)
	t.Sit(h.now, seat, &p.Person)
	h.lobby.touchPerson(p)
	for _, s := range p.sessions {
		if s.measured.IsZero() && s.pinging == 0 {
			h.ping(s)
		}
	}
}

// begin starts a game between the seated people, present or not. The caller publishes.
func (h *hall) begin(t *hosted) {
	t.Begin(h.now, newCode(), mathrand.IntN(2)) //nolint:gosec // the generator is unpredictable enough for a coin
	for _, seat := range t.Seats {
		p := h.people[seat.Person.ID]
		if !p.online() {
			t.Away(h.now, &p.Person)
		}
		for _, s := range p.sessions {
			t.useRoundTrip(s)
		}
	}
	if !h.health.good() || h.roll.empty && t.hasHumanPlayer() {
		h.cutOff(t, h.now)
	}
}

// remove takes a person from a table and publishes it, closing it behind the
// last one. The sender of the command, if any, is not sent a notice.
func (h *hall) remove(t *hosted, p *person, reason string, sender *session) {
	if !p.at(t) {
		return
	}
	t.Leave(h.now, &p.Person)
	h.showOut(t, p, reason, sender)
	h.publish(t)
	if !slices.ContainsFunc(t.People, func(p *table.Person) bool { return !p.IsComputer() }) {
		h.closeTable(t)
	}
}

func (h *hall) showOut(t *hosted, p *person, reason string, sender *session) {
	p.tables = slices.DeleteFunc(p.tables, func(other *hosted) bool { return other == t })
	for _, s := range p.sessions {
		delete(s.seen, t.Number)
	}
	// At Play, so that it cannot arrive after the snapshot of a new table with this number.
	h.tell(p, sender, link.Play, t.leftNotice(reason))
	h.lobby.touchPerson(p)
}

func (t *hosted) leftNotice(reason string) wire.Notice {
	return wire.Notice{Type: "left", Table: t.Number, Seq: t.view.Seq, Reason: reason}
}

// closeTable sends everybody away, aborting a game that still runs.
func (h *hall) closeTable(t *hosted) {
	if t.Playing() {
		t.Rule(h.now, "abort", table.NoSeat)
	}
	h.publish(t)
	if t.closed {
		return
	}
	t.closed = true
	for _, p := range t.People {
		h.showOut(t, h.people[p.ID], "closed", nil)
	}
	delete(h.tables, t.Number)
	h.numbers.lastStep[t.Number], h.numbers.lowest = t.Step, min(h.numbers.lowest, t.Number)
	h.journal.saveTable(store.TableRecord{Number: t.Number, Step: t.Step})
	h.lobby.touchTable(t.Number)
	notify(h, func(x *extension) func(*hosted) { return x.closed }, t)
}
