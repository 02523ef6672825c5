package events

import (
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/room"
	"github.com/herna-hall/herna/referee/internal/table"
)

// play seats the sender at the table of their match's next game, opening it if need be.
func (e *event) play(c eventCall) (any, error) {
	h, person, p := e.h, c.Sender, e.BoardOf(c.by.ID)
	var t *room.Table
	if p != nil && p.Outcome == "" {
		t = e.tables[p.Board]
	}
	if t != nil && t.SeatOf(&person.Person) != table.NoSeat {
		return h.Show(c.Call, t), nil
	}
	if err := e.Playable(p, c.by.Now); err != nil {
		return nil, err
	}
	e.leaveFinished(person)
	switch {
	case (t == nil || !person.At(t)) && h.FreeTables(person) < 1, h.FreeSeats(person) < 1:
		return nil, wire.TooManyTables
	case t == nil && !h.HasRoomFor(1):
		return nil, wire.HallFull
	case t == nil:
		t = e.newTable(*p, e.Bracket())
	}
	h.Seat(t, person, slices.Index(p.Players[:], person.ID))
	e.room.touch()
	return h.Show(c.Call, t), nil
}

// reviewWaiting closes the tables whose game has not begun in time, and frees the seats of those who have gone,
// lest a Start pressed long ago begin a game without them.
func (e *event) reviewWaiting(now time.Time) {
	if now.Sub(e.cup.reviewed) < reviewEvery {
		return
	}
	e.cup.reviewed = now
	for board, t := range e.tables {
		if t.Game != nil {
			continue
		}
		for _, seat := range t.Seats {
			if seat.Person != nil && !e.online(seat.Person.ID) {
				e.h.Remove(t, e.h.Person(seat.Person.ID))
			}
		}
		if !t.Closed && now.After(e.Board(board).Due) {
			e.h.CloseTable(t)
		}
	}
}
