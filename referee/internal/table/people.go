package table

import (
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
)

// guestListLimit bounds the barred and the invited; the oldest entry gives way.
const guestListLimit = 200

// MayJoin tells why a person cannot come to the table, or see it.
func (t *Table) MayJoin(p *Person, key string) error {
	switch {
	case slices.Contains(t.barred, p.ID):
		return wire.Barred
	case t.Settings.Private && !t.Opens(key) && !slices.Contains(t.invited, p.ID):
		return wire.InvitationRequired
	}
	return nil
}

// Opens tells whether a key is this table's.
func (t *Table) Opens(key string) bool { return key != "" && key == t.Key }

// Join adds a person who is not yet here.
func (t *Table) Join(p *Person) { t.People = append(t.People, p) }

// Invite lets a person past the table's limits on access, and lifts a bar.
func (t *Table) Invite(p *Person) {
	t.barred = slices.DeleteFunc(t.barred, func(id int64) bool { return id == p.ID })
	t.invited = listed(t.invited, p.ID)
}

func listed(ids []int64, id int64) []int64 {
	if slices.Contains(ids, id) {
		return ids
	}
	return append(ids[max(0, len(ids)+1-guestListLimit):], id)
}

// Leave takes a person away. It resigns a rated or event game, and leaves the
// seat of a friendly one for somebody else to take. A private table lets them back in.
// A correspondence game goes on as it was.
func (t *Table) Leave(now time.Time, p *Person) {
	if t.Settings.Private {
		t.invited = listed(t.invited, p.ID)
	}
	if seat := t.SeatOf(p); seat != NoSeat && t.Correspondence == nil {
		if t.Playing() && t.binding() {
			t.lose(now, seat, "resign")
		}
		t.vacate(now, seat)
	}
	t.People = slices.DeleteFunc(t.People, func(other *Person) bool { return other == p })
	if t.Playing() && t.Owner() == nil && !t.fixed() {
		t.desert(now)
	}
}

// Replace gives a person's place, and with it their seat and their side of a running game, to an heir who is not here.
func (t *Table) Replace(now time.Time, p, heir *Person) error {
	seat := t.SeatOf(p)
	switch {
	case slices.Contains(t.barred, heir.ID):
		return wire.Barred
	case seat != NoSeat && t.Playing() && t.Game.Players[1-seat].ID == heir.ID:
		return wire.SeatTaken
	}
	t.People[slices.Index(t.People, p)] = heir
	if seat != NoSeat {
		t.Sit(now, seat, heir)
	}
	return nil
}

// binding tells whether the players must stay in their seats to the end.
func (t *Table) binding() bool { return t.Game.Settings.Rated || t.Fixture != nil }

// Bar checks that the owner may put a person out, and bars their return. The
// caller then makes them Leave.
func (t *Table) Bar(by, p *Person) error {
	switch {
	case by != t.Owner():
		return wire.NotOwner
	case p == by || p.IsComputer():
		return wire.NotAllowed
	case t.Playing() && t.SeatOf(p) != NoSeat:
		return wire.GameRunning
	}
	t.barred = listed(t.barred, p.ID)
	return nil
}
