package events

import (
	"context"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/room"
	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/users"
)

// startsAfter is how long a seated pair has to press Start before the game begins anyway.
const startsAfter = 30 * time.Second

// seatable is false only for somebody whose tables were all in use when a
// sign-up made in advance came into force.
func (e *event) seatable(account int64) bool {
	p := e.h.Person(account)
	return p == nil || e.seats(p) || e.h.FreeTables(p) >= 0 && e.h.FreeSeats(p) >= 0
}

func (e *event) online(account int64) bool {
	p := e.h.Person(account)
	return p != nil && p.Online()
}

// draw pairs the next round off the loop. The round, its pairings and its
// tables then go into one commit, so a crash leaves all of them or none.
func (e *event) draw() {
	e.drawing = true
	draw := e.Draw(e.seatable)
	var entrants []int64
	for _, entry := range e.Entries {
		entrants = append(entrants, entry.Account)
	}
	e.h.Background(func(ctx context.Context) func() {
		accounts, err := users.People(ctx, e.h.Config().Store, entrants)
		if err != nil {
			room.Sleep(ctx, time.Second)
			return func() { e.drawing = false }
		}
		pairs := draw.Pair()
		return func() {
			e.drawing = false
			now := time.Now()
			for id, account := range accounts {
				if account.Banned && e.Status.Live() {
					e.MarkAbsent(id, now)
				}
			}
			// If anything has changed meanwhile, the next tick draws again.
			if e.RoundDue(now) && e.h.Playable() && draw.Equal(e.Draw(e.seatable)) {
				e.Begin(draw, pairs, e.online, now)
				e.h.Config().Log.Info().Int64("event", e.ID).Int("round", e.Round).Str("status", string(e.Status)).Msg("a round was drawn")
				if e.Status.Live() {
					e.clearTables()
					e.seatPending(accounts)
				}
			}
			e.save()
		}
	})
}

func (e *event) clearTables() {
	finished := e.tables
	e.tables = map[int]*room.Table{}
	for _, t := range finished {
		// For its players this is no news, as a closing would be.
		for _, seat := range t.Seats {
			if seat.Person != nil {
				e.h.Remove(t, e.h.Person(seat.Person.ID))
			}
		}
		e.h.CloseTable(t)
	}
}

// seatPending gives a table to every pending board that has none.
func (e *event) seatPending(accounts map[int64]users.Person) {
	e.startsAt = e.h.Now().Add(startsAfter)
	for _, p := range e.Boards() {
		if p.Outcome != "" || e.tables[p.Board] != nil {
			continue
		}
		t := e.h.NewTable(tourney.Settings(e.Plan))
		t.Fixture = &table.Fixture{
			Event: e.ID, Official: e.Official(), Players: p.Players, Tag: tagOf(wire.EventTable{Round: p.Round, Board: p.Board}),
		}
		e.tables[p.Board] = t
		for seat, id := range p.Players {
			e.h.Seat(t, e.h.Know(accounts[id]), seat)
		}
		e.h.Publish(t)
	}
}

// findTables joins a restored tournament to its restored tables. A game that
// could not be restored is played again.
func (e *event) findTables(ctx context.Context) error {
	for t := range e.h.Tables() {
		if t.Fixture != nil && t.Fixture.Event == e.ID {
			e.tables[placeOf(t).Board] = t
		}
	}
	var unseated []int64
	for i, p := range e.Boards() {
		if p.Outcome == "" && e.tables[p.Board] == nil {
			e.Boards()[i].Game = ""
			unseated = append(unseated, p.Players[:]...)
		}
	}
	accounts, err := users.People(ctx, e.h.Config().Store, unseated)
	if err == nil {
		e.seatPending(accounts)
		e.save()
	}
	return err
}

// startWaiting begins the games whose time has come. The table itself forfeits whoever then stays away.
func (e *event) startWaiting() {
	if e.Paused || e.startsAt.IsZero() || e.h.Now().Before(e.startsAt) {
		return
	}
	e.startsAt = time.Time{}
	for board, t := range e.tables {
		// Only a ban empties a seat.
		switch empty := [2]bool{t.Seats[0].Person == nil, t.Seats[1].Person == nil}; {
		case t.Game != nil:
		case empty[0] || empty[1]:
			e.Forfeit(e.Pairing(e.Round, board), empty, time.Now())
			e.save()
		default:
			e.h.Begin(t, 0)
			e.h.Publish(t)
		}
	}
}

// atBoard makes a hook that hears only of the tables of current rounds.
func (ts *tournaments) atBoard(hook func(*event, *room.Table, *contests.Pairing)) func(*room.Table) {
	return func(t *room.Table) {
		if t.Fixture == nil || ts.events[t.Fixture.Event] == nil {
			return
		}
		e := ts.events[t.Fixture.Event]
		if p := e.BoardOf(t.Fixture.Players[0]); p != nil && e.tables[p.Board] == t {
			hook(e, t, p)
		}
	}
}

func (e *event) tableChanged(t *room.Table, p *contests.Pairing) {
	if t.Game == nil || p.Game != "" {
		return
	}
	p.Game = t.Game.Code
	e.save()
	if e.Paused {
		holdGame(e.h, t, true)
	}
}

func (e *event) gameOver(t *room.Table, p *contests.Pairing) {
	now, outcome := time.Now(), outcomeAt(t)
	for seat, id := range p.Players {
		if outcome.Points()[seat] == 0 && stayedAway(t.Game, seat) {
			e.MarkAbsent(id, now)
		}
	}
	e.Decide(p, outcome, now)
	e.save()
}

// stayedAway tells whether a game's loser was gone, or let the clock run out without touching the board.
func stayedAway(g *table.Game, seat int) bool {
	acted := slices.ContainsFunc(g.Log, func(a game.Line) bool {
		return a.Player == game.Player(seat) && (a.Spent > 0 || a.Credit > 0)
	})
	return g.End == "forfeit" || g.End == "abandon" || g.End == "time" && !acted
}

func (e *event) tableClosed(_ *room.Table, p *contests.Pairing) {
	delete(e.tables, p.Board)
	if p.Outcome == "" {
		e.Forfeit(p, [2]bool{true, true}, time.Now())
	}
	e.save()
}

// outcomeAt is the outcome of an event table's finished game, from the opener's side.
func outcomeAt(t *room.Table) pairing.Outcome {
	winner := t.Game.Winner()
	switch {
	case t.Game.Result == "":
		return pairing.BothAbsent
	case winner == table.NoSeat:
		return pairing.Draw
	case t.Game.End == "forfeit":
		return [2]pairing.Outcome{pairing.SecondAbsent, pairing.FirstAbsent}[winner]
	default:
		return [2]pairing.Outcome{pairing.FirstWins, pairing.SecondWins}[winner]
	}
}
