package referee

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store"
)

const maxAddedSeconds = 3600

// arbiterOperations work at the tables of tournaments and leagues alike.
func (ts *tournaments) arbiterOperations() map[string]operation {
	h := ts.h
	return map[string]operation{
		"event.table":   ts.atEventTable(describeTable),
		"arbiter.pause": ts.arbitrating(h.pauseGame),
		"arbiter.time":  ts.arbitrating(h.giveTime),
		"arbiter.end":   ts.arbitrating(h.endGame),
	}
}

// tableEvent is a table's event, as it stands to the sender of a command.
type tableEvent struct {
	store.Event
	parties [2]int64 // the players by seat, with the sender in a team-mate's place
}

// atEventTable finds a table's event: in memory if it is a live tournament, else in the store.
func (ts *tournaments) atEventTable(run func(*hosted, eventCall, tableEvent) (any, error)) operation {
	h := ts.h
	return operation{aTable, link.Normal, func(c *call) (any, error) {
		args, err := c.eventCommand()
		t := c.table
		switch {
		case err != nil:
			return nil, err
		case t.Fixture == nil:
			return nil, tourney.NoSuchEvent
		case ts.events[t.Fixture.Event] != nil:
			return run(t, eventCall{c, args, actorOf(c.person)}, tableEvent{ts.events[t.Fixture.Event].Event, t.Fixture.Players})
		}
		key, players, by := fixtureAt(t), t.Fixture.Players, actorOf(c.person)
		return h.afterReading(c, func(ctx context.Context) (func() (any, error), error) {
			e, err := readTableEvent(ctx, h.cfg.Store, key, players, by)
			return func() (any, error) { return run(t, eventCall{c, args, actorOf(c.person)}, e) }, err
		})
	}}
}

func readTableEvent(ctx context.Context, s *store.Store, key store.FixtureKey, players [2]int64, by tourney.Actor) (tableEvent, error) {
	if key.Match == 0 {
		tournament, err := s.Event(ctx, key.League)
		return tableEvent{tournament, players}, err
	}
	league, err := s.League(ctx, key.League, key.Match)
	if err != nil {
		return tableEvent{}, err
	}
	homeFirst := tourney.League{League: league}.Parties(by, key.Match, tourney.TurnedPlayers(key, players))
	return tableEvent{league.Event, tourney.TurnedPlayers(key, homeFirst)}, nil
}

func describeTable(t *hosted, c eventCall, e tableEvent) (any, error) {
	place := placeOf(t)
	place.Name, place.Games = e.Name, e.GamesPerBoard
	return wire.EventNews{Event: e.ID, Game: &place, Arbitrates: c.by.Arbitrates(e.Event)}, nil
}

func (ts *tournaments) arbitrating(run func(*hosted, eventCall, tableEvent) error) operation {
	return ts.atEventTable(func(t *hosted, c eventCall, e tableEvent) (any, error) {
		switch {
		case !c.by.Arbitrates(e.Event):
			return nil, tourney.NotArbiter
		case t.closed || !t.Playing():
			return nil, wire.NoGame
		}
		return nil, run(t, c, e)
	})
}

// logAt adds to an event's log what an arbiter did at one of its tables.
func (h *hall) logAt(t *hosted, c eventCall, action string, account int64, detail string) {
	place, act := placeOf(t), c.by.Act(action)
	act.Round, act.Board = cmp.Or(place.Match, place.Round), place.Board
	act.Account, act.Detail, act.Reason = account, detail, tourney.Tidy(c.args.Text)
	if place.Match != 0 {
		act.Detail = tourney.FixtureDetail(fixtureAt(t), detail)
	}
	journal := store.Journal{Acts: []store.EventAct{act}}
	h.write(journal.Write(t.Fixture.Event))
}

// holdGame pauses or resumes a table's game, and reports whether that changed anything.
func (h *hall) holdGame(t *hosted, paused bool) bool {
	if !t.Playing() || paused == (t.Game.Paused() == "arbiter") {
		return false
	}
	if paused {
		t.Pause(h.now)
	} else {
		t.Resume(h.now)
	}
	h.publish(t)
	return true
}

func (h *hall) pauseGame(t *hosted, c eventCall, e tableEvent) error {
	if e.Paused {
		return wire.Paused
	}
	action := "resume-game"
	if c.args.Paused {
		action = "pause-game"
	}
	if h.holdGame(t, c.args.Paused) {
		h.logAt(t, c, action, 0, "")
	}
	return nil
}

// giveTime adds to one player's clock, or without a nickname to both.
func (h *hall) giveTime(t *hosted, c eventCall, e tableEvent) error {
	seat := slices.IndexFunc(t.Game.Players[:], func(p *table.Person) bool { return p.Nick == c.args.Nick })
	var account int64
	if seat != table.NoSeat {
		account = t.Fixture.Players[seat]
	}
	switch {
	case c.args.Seconds < 1 || c.args.Seconds > maxAddedSeconds:
		return wire.BadRequest.Because("seconds")
	case c.args.Nick != "" && seat == table.NoSeat:
		return wire.NoSuchPlayer
	case slices.Contains(e.parties[:], c.by.ID) && (seat == table.NoSeat || e.parties[seat] == c.by.ID):
		return tourney.OwnGame
	}
	t.AddTime(h.now, seat, time.Duration(c.args.Seconds)*time.Second)
	h.logAt(t, c, "add-time", account, "+"+strconv.Itoa(c.args.Seconds)+" s")
	h.publish(t)
	return nil
}

// endGame ends a running game with an outcome given from the opener's side.
func (h *hall) endGame(t *hosted, c eventCall, e tableEvent) error {
	outcome := pairing.Outcome(c.args.Outcome)
	if err := c.by.CheckRuling(e.Event, e.parties, true, pairing.Pending, outcome); err != nil {
		return err
	}
	end, points := "arbiter", outcome.Points()
	if outcome.Forfeit() {
		end = "forfeit"
	}
	if e.Format == store.TeamLeague {
		outcome = tourney.Turned(fixtureAt(t), outcome)
	}
	h.logAt(t, c, "rule", 0, string(outcome))
	t.Rule(h.now, end, slices.Index(points[:], 1))
	h.publish(t)
	return nil
}
