package room

import (
	"crypto/rand"
	mathrand "math/rand/v2"
	"slices"
	"strings"

	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store/leases"
)

// tableNumbers keeps numbers small by using them again, while their steps go on rising.
type tableNumbers struct {
	lastStep map[int]int64 // of closed tables
	lowest   int           // no number below it is free
}

// NewTable opens an empty table. The caller brings people to it and publishes it.
func (h *hall) NewTable(settings wire.Settings) *Table {
	number := max(1, h.numbers.lowest)
	for h.tables[number] != nil {
		number++
	}
	h.numbers.lowest = number + 1
	t := &table.Table{Number: number, Settings: settings, Key: NewCode()}
	if last, used := h.numbers.lastStep[number]; used {
		t.Step = last + 1
	}
	return h.host(t)
}

func (h *hall) host(state *table.Table) *Table {
	state.Grace = h.cfg.ReturnTime
	t := &Table{Table: state, Shown: state.View(h.now)}
	t.audience.view = t.Shown
	h.tables[t.Number] = t
	return t
}

// NewCode is too long to guess, as a friendly game or a private table is reached by its link alone.
func NewCode() string { return strings.ToLower(rand.Text()[:12]) }

// FreeTables is how many more tables a person may open or join.
func (h *hall) FreeTables(p *Person) int { return maxTables - len(p.Tables) - h.reservedTables(p) }

// FreeSeats is how many more tables a person may play at.
func (h *hall) FreeSeats(p *Person) int { return h.cfg.MaxPlaying - p.seats() - h.reservedTables(p) }

func (h *hall) reservedTables(p *Person) int {
	count := 0
	for _, x := range h.features {
		if x.ReservedTables != nil {
			count += x.ReservedTables(p)
		}
	}
	return count
}

// bring puts a person at a table, past all checks. The caller publishes.
func (h *hall) bring(t *Table, p *Person) {
	if p.At(t) {
		return
	}
	t.Join(&p.Person)
	if t.Stored != nil {
		h.addVisit(t, p)
		return
	}
	if p.Account.Pupil() {
		h.closeAround(t, p)
	}
	p.Tables = append(p.Tables, t)
	h.lobby.touchPerson(p)
}

// Seat brings a person to a table and into a free seat, past all checks. The caller publishes.
func (h *hall) Seat(t *Table, p *Person, seat int) {
	h.bring(t, p)
	t.Sit(h.now, seat, &p.Person)
	h.lobby.touchPerson(p)
	for _, s := range p.sessions {
		if s.measured.IsZero() && s.pinging == 0 {
			h.ping(s)
		}
	}
}

// Begin starts a game between the seated people, present or not. Unless an event or a rematch
// decides it, the given seat opens, or with table.NoSeat a drawn one. The caller publishes.
func (h *hall) Begin(t *Table, opener int) {
	if opener == table.NoSeat {
		opener = mathrand.IntN(2) //nolint:gosec // the generator is unpredictable enough for a coin
	}
	t.Begin(h.now, NewCode(), opener)
	for _, seat := range t.Seats {
		p := h.people[seat.Person.ID]
		if !p.Online() {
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
func (h *hall) remove(t *Table, p *Person, sender *Session) {
	if !p.At(t) {
		return
	}
	t.Leave(h.now, &p.Person)
	h.showOut(t, p, "left", sender)
	h.Publish(t)
	if t.Stored == nil && !slices.ContainsFunc(t.People, func(p *table.Person) bool { return !p.IsComputer() }) {
		h.CloseTable(t)
	}
}

func (h *hall) showOut(t *Table, p *Person, reason string, sender *Session) {
	this := func(other *Table) bool { return other == t }
	p.Tables, p.visits = slices.DeleteFunc(p.Tables, this), slices.DeleteFunc(p.visits, this)
	for _, s := range p.sessions {
		delete(s.seen, t.Number)
	}
	// At Play, so that it cannot arrive after the snapshot of a new table with this number.
	h.tell(p, sender, link.Play, t.leftNotice(reason))
	h.lobby.touchPerson(p)
}

func (t *Table) leftNotice(reason string) wire.Notice {
	return wire.Notice{Type: "left", Table: t.Number, Seq: t.Shown.Seq, Reason: reason}
}

// CloseTable sends everybody away from a live table, aborting a game that still runs.
func (h *hall) CloseTable(t *Table) {
	if t.Playing() {
		t.Rule(h.now, "abort", table.NoSeat)
	}
	h.Publish(t)
	if t.Closed {
		return
	}
	t.Closed = true
	for _, p := range t.People {
		h.showOut(t, h.people[p.ID], "closed", nil)
	}
	delete(h.tables, t.Number)
	h.numbers.lastStep[t.Number], h.numbers.lowest = t.Step, min(h.numbers.lowest, t.Number)
	h.journal.saveTable(leases.TableRecord{Number: t.Number, Step: t.Step})
	h.lobby.touchTable(t.Number)
	notify(h, func(x *Feature) func(*Table) { return x.Closed }, t)
}
