package events

import (
	"context"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/events/knockout"
	"github.com/herna-hall/herna/internal/events/pairing"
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
	draw, heading := e.Draw(e.seatable), e.Event
	var entrants []int64
	for _, entry := range e.Entries {
		entrants = append(entrants, entry.Account)
	}
	e.h.Background(func(ctx context.Context) func() {
		accounts, err := users.People(ctx, e.h.Config().Store, entrants)
		if err == nil {
			draw.Qualifier, err = readQualifier(ctx, e.h, heading)
		}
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
				if e.cup.awaitingQualifier = e.Status == contests.Open; e.cup.awaitingQualifier {
					e.save()
					return
				}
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
	clear(e.startsAt)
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

// seatPending gives a table to every pending board that has none, and whose players are among the accounts.
func (e *event) seatPending(accounts map[int64]users.Person) {
	bracket := e.Bracket()
	for _, p := range e.Boards() {
		if p.Outcome != "" || e.tables[p.Board] != nil || e.ByDeadlines() || accounts[p.Players[0]].ID == 0 || accounts[p.Players[1]].ID == 0 {
			continue
		}
		t := e.newTable(p, bracket)
		for seat, id := range p.Players {
			person := e.h.Know(accounts[id])
			e.leaveFinished(person)
			e.h.Seat(t, person, seat)
		}
		e.h.Publish(t)
	}
}

func (e *event) newTable(p contests.Pairing, bracket knockout.Bracket) *room.Table {
	t := e.h.NewTable(e.SettingsAt(p))
	place := wire.EventTable{Round: p.Round, Board: p.Board, MatchGame: e.matchGame(bracket, p)}
	place.Deadline = 0 // it can be moved
	t.Fixture = newFixture(e.Event, e.Invited, p.Players, place, e.ByDeadlines())
	e.tables[p.Board] = t
	e.countDown(p.Board)
	return t
}

// countDown sets the time at which a board's game begins without both Starts.
func (e *event) countDown(board int) {
	switch {
	case e.ByDeadlines():
	case e.Format == contests.Arena:
		e.startsAt[board] = e.h.Now().Add(arenaStartsAfter)
	default:
		e.startsAt[board] = e.h.Now().Add(startsAfter)
	}
}

// findTables joins a restored tournament to its restored tables. A game that
// could not be restored is played again.
func (e *event) findTables(ctx context.Context) error {
	for t := range e.h.Tables() {
		if t.Fixture != nil && t.Fixture.Event == e.ID {
			e.tables[placeOf(t).Board] = t
			e.startsAt[placeOf(t).Board] = e.h.Now().Add(startsAfter)
		}
	}
	if e.ByDeadlines() {
		clear(e.startsAt)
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
	for board, at := range e.startsAt {
		if e.Paused || e.h.Now().Before(at) {
			continue
		}
		t := e.tables[board]
		delete(e.startsAt, board)
		// Only a ban empties a seat.
		switch empty := [2]bool{t.Seats[0].Person == nil, t.Seats[1].Person == nil}; {
		case t.Game != nil:
		case empty[0] || empty[1]:
			e.Forfeit(e.Board(board), empty, time.Now())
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
		if p := e.boardAt(t); p != nil {
			hook(e, t, p)
		}
	}
}

func (e *event) boardAt(t *room.Table) *contests.Pairing {
	for board, each := range e.tables {
		if each == t {
			return e.Board(board)
		}
	}
	return nil
}

func (e *event) tableChanged(t *room.Table, p *contests.Pairing) {
	if t.Game == nil && e.ByDeadlines() {
		e.room.touch() // somebody may have sat down or got up
	}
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
		// In a knockout that would cost the match, so a lost connection costs only its game.
		if outcome.Points()[seat] == 0 && stayedAway(t.Game, seat) && (e.Format != contests.Knockout || outcome.Forfeit()) {
			e.MarkAbsent(id, now)
		}
	}
	if score := t.Game.Played().View().Score; score != nil {
		black, _ := t.Game.Played().Colours()
		p.Counts[black], p.Counts[1-black] = score[0], score[1]
	}
	e.rest(p.Players, now)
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
	delete(e.startsAt, p.Board)
	if p.Outcome == "" && !e.ByDeadlines() {
		e.Forfeit(p, [2]bool{true, true}, time.Now())
	}
	e.save()
}

// outcomeAt is the outcome of an event table's finished game, from the opener's side.
func outcomeAt(t *room.Table) pairing.Outcome {
	winner := t.Game.Winner()
	switch {
	case t.Game.End == game.Cycle:
		return pairing.Draw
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
