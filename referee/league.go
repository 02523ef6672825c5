package referee

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/protocol/link"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store"
)

// reviewEvery is how often the tables that wait for a league game are held against their fixtures.
const reviewEvery = 10 * time.Second

func init() { extensions = append(extensions, newLeagues) }

// leagues opens tables for fixtures and records their games. All else about a
// league is the web process's.
type leagues struct {
	h       *hall
	waiting map[store.FixtureKey]*fixtureTable
	// begun has this term's games, which a read of the store may not show yet.
	begun    map[store.FixtureKey]bool
	reviewed time.Time
}

// fixtureTable is a table whose game has not begun.
type fixtureTable struct {
	*hosted
	attended time.Time // when a player was last at it and online
}

func newLeagues(h *hall) extension {
	ls := &leagues{h: h, waiting: map[store.FixtureKey]*fixtureTable{}, begun: map[store.FixtureKey]bool{}}
	return extension{
		operations: map[string]operation{"fixture.play": {anywhere, link.Normal, ls.play}},
		restore:    ls.restore,
		voided:     ls.reopen,
		tick:       ls.review,
		notice: func(n store.Notice) {
			if n.Kind == store.NoticeEvent {
				ls.reviewed = time.Time{}
			}
		},
		changed:  ls.changed,
		gameOver: ls.gameOver,
		closed: func(t *hosted) {
			if ls.waits(t) {
				delete(ls.waiting, fixtureAt(t))
			}
		},
		reservedGames: func() int { return len(ls.waiting) },
	}
}

// fixtureAt names the fixture of a league's table; its Match is 0 at any other.
func fixtureAt(t *hosted) store.FixtureKey {
	if t.Fixture == nil {
		return store.FixtureKey{}
	}
	place := placeOf(t)
	return store.FixtureKey{League: t.Fixture.Event, Match: place.Match, Board: place.Board, Game: place.Number}
}

func (ls *leagues) waits(t *hosted) bool {
	if t.Fixture == nil || len(ls.waiting) == 0 {
		return false
	}
	w := ls.waiting[fixtureAt(t)]
	return w != nil && w.hosted == t
}

func (ls *leagues) restore(context.Context) error {
	for _, t := range ls.h.tables {
		if key := fixtureAt(t); key.Match != 0 && t.Game == nil {
			ls.waiting[key] = &fixtureTable{t, ls.h.now}
		}
	}
	return nil
}

// reopen lets the fixture of a voided game be played again.
func (ls *leagues) reopen(ctx context.Context, game store.Game) error {
	league, err := ls.h.cfg.Store.League(ctx, game.Event, 0)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	for _, f := range league.Fixtures {
		if f.Code == game.Code {
			ls.h.write(store.FixtureBegun(f.FixtureKey, f.Players, ""))
		}
	}
	return nil
}

// play seats the sender at their fixture's table, opening it if need be.
func (ls *leagues) play(c *call) (any, error) {
	args, err := c.eventCommand()
	if err != nil || args.Match < 1 {
		return nil, wire.BadRequest.Because("match")
	}
	key := store.FixtureKey{League: args.Event, Match: args.Match, Board: args.Board, Game: args.Number}
	for _, t := range c.person.tables {
		// A player who came in from the lobby is only watching, and still needs the seat.
		if fixtureAt(t) == key && (t.Game != nil || t.SeatOf(&c.person.Person) != table.NoSeat) {
			return ls.h.snapshot(t, c.session), nil
		}
	}
	return ls.h.afterReading(c, func(ctx context.Context) (func() (any, error), error) {
		league, err := ls.h.cfg.Store.League(ctx, key.League, key.Match)
		return func() (any, error) { return ls.seat(c, tourney.League{League: league}, key) }, err
	})
}

func (ls *leagues) seat(c *call, league tourney.League, key store.FixtureKey) (any, error) {
	h, p := ls.h, c.person
	ls.closeIfOutdated(league, key)
	if err := league.Playable(key, time.Now()); err != nil {
		return nil, err
	}
	players := tourney.TurnedPlayers(key, league.Fixture(key).Players)
	seat, w := slices.Index(players[:], p.ID), ls.waiting[key]
	place := wire.EventTable{Match: key.Match, Board: key.Board, Number: key.Game}
	switch {
	case seat < 0 || ls.begun[key] || league.Room != h.cfg.Room:
		return nil, tourney.NoSuchFixture
	case w != nil && w.SeatOf(&p.Person) == seat:
		return h.snapshot(w.hosted, c.session), nil
	case (w == nil || !p.at(w.hosted)) && h.freeTables(p) < 1, h.freeSeats(p) < 1:
		return nil, wire.TooManyTables
	case w == nil && !h.hasRoomFor(1):
		return nil, wire.HallFull
	case w == nil:
		w = &fixtureTable{h.newTable(tourney.Settings(league.EventPlan)), h.now}
		w.Fixture = &table.Fixture{Event: key.League, Players: players, MayLeave: true, Tag: tagOf(place)}
		ls.waiting[key] = w
	}
	h.seat(w.hosted, p, seat)
	if opponent := h.people[players[1-seat]]; opponent != nil && w.Seats[1-seat].Person == nil {
		place.Name = league.Name
		h.tell(opponent, nil, link.Normal, wire.EventNews{Type: "event-fixture", Event: key.League, Game: &place, From: p.Nick})
	}
	delete(c.session.seen, w.Number) // so that the answer is a snapshot
	return h.publishFor(w.hosted, c.session), nil
}

func (ls *leagues) changed(t *hosted) {
	if t.Game != nil && ls.waits(t) {
		key := fixtureAt(t)
		delete(ls.waiting, key)
		ls.begun[key] = true
		ls.h.write(store.FixtureBegun(key, tourney.TurnedPlayers(key, t.Fixture.Players), t.Game.Code))
	}
}

func (ls *leagues) gameOver(t *hosted) {
	if key := fixtureAt(t); key.Match != 0 {
		ls.h.write(store.FixturePlayed(key, string(tourney.Turned(key, outcomeAt(t)))))
	}
}

// review closes the waiting tables that their players have deserted, or whose
// fixture has since got a substitute, a ruling or no more time.
func (ls *leagues) review() {
	h := ls.h
	if h.now.Sub(ls.reviewed) < reviewEvery {
		return
	}
	ls.reviewed = h.now
	for key, w := range ls.waiting {
		if slices.ContainsFunc(w.Seats[:], func(s table.Seat) bool { return s.Person != nil && h.people[s.Person.ID].online() }) {
			w.attended = h.now
		}
		if h.now.Sub(w.attended) > h.cfg.ReturnTime {
			h.closeTable(w.hosted)
			continue
		}
		h.background(func(ctx context.Context) func() {
			league, err := h.cfg.Store.League(ctx, key.League, key.Match)
			if err != nil {
				return nil // the next review asks again
			}
			return func() { ls.closeIfOutdated(tourney.League{League: league}, key) }
		})
	}
}

func (ls *leagues) closeIfOutdated(league tourney.League, key store.FixtureKey) {
	w := ls.waiting[key]
	if w != nil && (league.Playable(key, time.Now()) != nil || w.Fixture.Players != tourney.TurnedPlayers(key, league.Fixture(key).Players)) {
		ls.h.closeTable(w.hosted)
	}
}
