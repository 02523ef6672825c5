package events

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/room"
	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/played"
)

// leagues opens tables for fixtures and records their games. All else about a
// league is the web process's.
type leagues struct {
	h       room.Host
	waiting map[contests.FixtureKey]*fixtureTable
	// begun has this term's games, which a read of the store may not show yet.
	begun    map[contests.FixtureKey]bool
	reviewed time.Time
}

// NewLeagues adds the operation fixture.play.
func NewLeagues(h room.Host) room.Feature {
	ls := &leagues{h: h, waiting: map[contests.FixtureKey]*fixtureTable{}, begun: map[contests.FixtureKey]bool{}}
	return room.Feature{
		Operations: map[string]room.Operation{"fixture.play": {Needs: room.Anywhere, Priority: link.Normal, Run: ls.play}},
		Restore:    ls.restore,
		Voided:     ls.reopen,
		Tick:       ls.review,
		Notice: func(n store.Notice) {
			if n.Kind == store.NoticeEvent {
				ls.reviewed = time.Time{}
			}
		},
		Changed:  ls.changed,
		GameOver: ls.gameOver,
		Closed: func(t *room.Table) {
			if ls.waits(t) {
				ls.h.Write(contests.FixtureAwaited(fixtureAt(t), [2]bool{}))
				delete(ls.waiting, fixtureAt(t))
			}
		},
		ReservedGames: func() int { return len(ls.waiting) },
	}
}

// fixtureAt names the fixture of a league's table; its Match is 0 at any other.
func fixtureAt(t *room.Table) contests.FixtureKey {
	if t.Fixture == nil {
		return contests.FixtureKey{}
	}
	place := placeOf(t)
	return contests.FixtureKey{League: t.Fixture.Event, Match: place.Match, Board: place.Board, Game: place.Number}
}

func (ls *leagues) waits(t *room.Table) bool {
	if t.Fixture == nil || len(ls.waiting) == 0 {
		return false
	}
	w := ls.waiting[fixtureAt(t)]
	return w != nil && w.Table == t
}

func (ls *leagues) restore(context.Context) error {
	for t := range ls.h.Tables() {
		if key := fixtureAt(t); key.Match != 0 && t.Game == nil {
			ls.waiting[key] = &fixtureTable{Table: t, attended: ls.h.Now()}
			ls.h.Write(contests.FixtureAwaited(key, [2]bool{}))
		}
	}
	return nil
}

// reopen lets the fixture of a voided game be played again.
func (ls *leagues) reopen(ctx context.Context, game played.Game) error {
	league, err := contests.FindLeague(ctx, ls.h.Config().Store, game.Event, 0)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	for _, f := range league.Fixtures {
		if f.Code == game.Code {
			ls.h.Write(contests.FixtureBegun(f.FixtureKey, f.Players, ""))
		}
	}
	return nil
}

// play seats the sender at their fixture's table, opening it if need be.
func (ls *leagues) play(c *room.Call) (any, error) {
	args, err := commandOf(c)
	if err != nil || args.Match < 1 {
		return nil, wire.BadRequest.Because("match")
	}
	key := contests.FixtureKey{League: args.Event, Match: args.Match, Board: args.Board, Game: args.Number}
	for _, t := range c.Sender.Tables {
		// A player who came in from the lobby is only watching, and still needs the seat.
		if fixtureAt(t) == key && (t.Game != nil || t.SeatOf(&c.Sender.Person) != table.NoSeat) {
			return ls.h.Show(c, t), nil
		}
	}
	return await(ls.h, c, func(ctx context.Context) (func() (any, error), error) {
		league, err := contests.FindLeague(ctx, ls.h.Config().Store, key.League, key.Match)
		return func() (any, error) { return ls.seat(c, tourney.League{League: league}, key) }, err
	})
}

func (ls *leagues) seat(c *room.Call, league tourney.League, key contests.FixtureKey) (any, error) {
	h, p := ls.h, c.Sender
	ls.closeIfOutdated(league, key)
	if err := league.Playable(key, time.Now()); err != nil {
		return nil, err
	}
	players := tourney.TurnedPlayers(key, league.Fixture(key).Players)
	seat, w := slices.Index(players[:], p.ID), ls.waiting[key]
	place := wire.EventTable{Match: key.Match, Board: key.Board, Number: key.Game}
	switch {
	case seat < 0 || ls.begun[key] || league.Room != h.Config().Room:
		return nil, tourney.NoSuchFixture
	case w != nil && w.SeatOf(&p.Person) == seat:
		return h.Show(c, w.Table), nil
	case (w == nil || !p.At(w.Table)) && h.FreeTables(p) < 1, h.FreeSeats(p) < 1:
		return nil, wire.TooManyTables
	case w == nil && !h.HasRoomFor(1):
		return nil, wire.HallFull
	case w == nil:
		w = &fixtureTable{Table: h.NewTable(tourney.Settings(league.Plan)), attended: h.Now()}
		w.Fixture = newFixture(league.Event, league.Invited, players, place, true)
		ls.waiting[key] = w
	}
	h.Seat(w.Table, p, seat)
	if opponent := h.Person(players[1-seat]); opponent != nil && w.Seats[1-seat].Person == nil {
		place.Name = league.Name
		h.Tell(opponent, wire.EventNews{Type: "event-fixture", Event: key.League, Game: &place, From: p.Nick})
	}
	return h.Show(c, w.Table), nil
}

func (ls *leagues) changed(t *room.Table) {
	switch key := fixtureAt(t); {
	case !ls.waits(t):
	case t.Game == nil:
		ls.attend(key)
	default:
		delete(ls.waiting, key)
		ls.begun[key] = true
		ls.h.Write(contests.FixtureBegun(key, tourney.TurnedPlayers(key, t.Fixture.Players), t.Game.Code))
	}
}

func (ls *leagues) gameOver(t *room.Table) {
	if key := fixtureAt(t); key.Match != 0 && t.Stored == nil {
		ls.h.Write(contests.FixturePlayed(key, string(tourney.Turned(key, outcomeAt(t)))))
	}
}
