package events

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
	"github.com/herna-hall/herna/referee/internal/room"
	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/contests"
)

const maxAddedSeconds = 3600

// arbiterOperations work at the tables of tournaments and leagues alike.
func (ts *tournaments) arbiterOperations() map[string]room.Operation {
	return map[string]room.Operation{
		"event.table":   ts.atEventTable(describeTable),
		"arbiter.pause": ts.arbitrating(pauseGame),
		"arbiter.time":  ts.arbitrating(giveTime),
		"arbiter.end":   ts.arbitrating(endGame),
	}
}

// tableEvent is a table's event, as it stands to the sender of a command.
type tableEvent struct {
	contests.Event
	parties [2]int64 // the players by seat, with the sender in a team-mate's place
}

// atEventTable finds a table's event: in memory if it is a live tournament, else in the store.
func (ts *tournaments) atEventTable(run func(*room.Table, eventCall, tableEvent) (any, error)) room.Operation {
	h := ts.h
	return room.Operation{Needs: room.ATable, Priority: link.Normal, Run: func(c *room.Call) (any, error) {
		args, err := commandOf(c)
		t := c.Subject
		switch {
		case err != nil:
			return nil, err
		case t.Fixture == nil || t.HiddenFrom(c.Sender):
			return nil, tourney.NoSuchEvent
		case ts.events[t.Fixture.Event] != nil:
			return run(t, eventCall{c, args, actorOf(c.Sender)}, tableEvent{ts.events[t.Fixture.Event].Event, t.Fixture.Players})
		}
		key, players, by := fixtureAt(t), t.Fixture.Players, actorOf(c.Sender)
		return await(h, c, func(ctx context.Context) (func() (any, error), error) {
			e, err := readTableEvent(ctx, h.Config().Store, key, players, by)
			return func() (any, error) { return run(t, eventCall{c, args, actorOf(c.Sender)}, e) }, err
		})
	}}
}

func readTableEvent(ctx context.Context, s *store.Store, key contests.FixtureKey, players [2]int64, by tourney.Actor) (tableEvent, error) {
	if key.Match == 0 {
		tournament, err := contests.Find(ctx, s, key.League)
		return tableEvent{tournament, players}, err
	}
	league, err := contests.FindLeague(ctx, s, key.League, key.Match)
	if err != nil {
		return tableEvent{}, err
	}
	homeFirst := tourney.League{League: league}.Parties(by, key.Match, tourney.TurnedPlayers(key, players))
	return tableEvent{league.Event, tourney.TurnedPlayers(key, homeFirst)}, nil
}

func describeTable(t *room.Table, c eventCall, e tableEvent) (any, error) {
	place := placeOf(t)
	place.Name, place.Games = e.Name, e.GamesPerBoard
	return wire.EventNews{Event: e.ID, Game: &place, Arbitrates: c.by.Arbitrates(e.Event)}, nil
}

func (ts *tournaments) arbitrating(run func(room.Host, *room.Table, eventCall, tableEvent) error) room.Operation {
	return ts.atEventTable(func(t *room.Table, c eventCall, e tableEvent) (any, error) {
		switch {
		case !c.by.Arbitrates(e.Event):
			return nil, tourney.NotArbiter
		case t.Closed || !t.Playing():
			return nil, wire.NoGame
		}
		return nil, run(ts.h, t, c, e)
	})
}

// logAt adds to an event's log what an arbiter did at one of its tables.
func logAt(h room.Host, t *room.Table, c eventCall, action string, account int64, detail string) {
	place, act := placeOf(t), c.by.Act(action)
	act.Round, act.Board = cmp.Or(place.Match, place.Round), place.Board
	act.Account, act.Detail, act.Reason = account, detail, tourney.Tidy(c.args.Text)
	if place.Match != 0 {
		act.Detail = tourney.FixtureDetail(fixtureAt(t), detail)
	}
	journal := contests.Journal{Acts: []contests.Act{act}}
	h.Write(journal.Write(t.Fixture.Event))
}

// holdGame pauses or resumes a table's game, and reports whether that changed anything.
func holdGame(h room.Host, t *room.Table, paused bool) bool {
	if !t.Playing() || paused == (t.Game.Paused() == "arbiter") {
		return false
	}
	if paused {
		t.Pause(h.Now())
	} else {
		t.Resume(h.Now())
	}
	h.Publish(t)
	return true
}

func pauseGame(h room.Host, t *room.Table, c eventCall, e tableEvent) error {
	if e.Paused {
		return wire.Paused
	} else if e.ByDays() {
		return wire.NotAllowed
	}
	action := "resume-game"
	if c.args.Paused {
		action = "pause-game"
	}
	if holdGame(h, t, c.args.Paused) {
		logAt(h, t, c, action, 0, "")
	}
	return nil
}

// giveTime adds to one player's clock, or without a nickname to both.
func giveTime(h room.Host, t *room.Table, c eventCall, e tableEvent) error {
	seat := slices.IndexFunc(t.Game.Players[:], func(p *table.Person) bool { return p.Nick == c.args.Nick })
	var account int64
	if seat != table.NoSeat {
		account = t.Fixture.Players[seat]
	}
	switch {
	case e.ByDays():
		return wire.NotAllowed
	case c.args.Seconds < 1 || c.args.Seconds > maxAddedSeconds:
		return wire.BadRequest.Because("seconds")
	case c.args.Nick != "" && seat == table.NoSeat:
		return wire.NoSuchPlayer
	case slices.Contains(e.parties[:], c.by.ID) && (seat == table.NoSeat || e.parties[seat] == c.by.ID):
		return tourney.OwnGame
	}
	t.AddTime(h.Now(), seat, time.Duration(c.args.Seconds)*time.Second)
	logAt(h, t, c, "add-time", account, "+"+strconv.Itoa(c.args.Seconds)+" s")
	h.Publish(t)
	return nil
}

// endGame ends a running game with an outcome given from the opener's side.
func endGame(h room.Host, t *room.Table, c eventCall, e tableEvent) error {
	outcome := pairing.Outcome(c.args.Outcome)
	if err := c.by.CheckRuling(e.Event, e.parties, true, outcome); err != nil {
		return err
	}
	end, points := "arbiter", outcome.Points()
	if outcome.Forfeit() {
		end = "forfeit"
	}
	if e.Format == contests.TeamLeague {
		outcome = tourney.Turned(fixtureAt(t), outcome)
	}
	logAt(h, t, c, "rule", 0, string(outcome))
	t.Rule(h.Now(), end, slices.Index(points[:], 1))
	h.Publish(t)
	return nil
}
