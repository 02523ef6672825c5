package events

import (
	"context"
	"time"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/referee/internal/room"
	"github.com/herna-hall/herna/referee/internal/table"
	"github.com/herna-hall/herna/store/contests"
)

// reviewEvery is how often the tables that wait for a league game are held against their fixtures.
const reviewEvery = 10 * time.Second

// fixtureTable is a table whose game has not begun.
type fixtureTable struct {
	*room.Table
	attended time.Time // when a player was last at it and online
	present  [2]bool   // who is seated and online as the store has it, the home side first
}

// attend notes who is at a waiting table, for the match's page.
func (ls *leagues) attend(key contests.FixtureKey) {
	w := ls.waiting[key]
	var present [2]bool
	for side, id := range tourney.TurnedPlayers(key, w.Fixture.Players) {
		if p := ls.h.Person(id); p != nil && p.Online() && w.SeatOf(&p.Person) != table.NoSeat {
			present[side], w.attended = true, ls.h.Now()
		}
	}
	if present != w.present {
		w.present = present
		ls.h.Write(contests.FixtureAwaited(key, present))
	}
}

// review closes the waiting tables that their players have deserted, or whose
// fixture has since got a substitute, a ruling or no more time.
func (ls *leagues) review() {
	h := ls.h
	if h.Now().Sub(ls.reviewed) < reviewEvery {
		return
	}
	ls.reviewed = h.Now()
	for key, w := range ls.waiting {
		ls.attend(key)
		if h.Now().Sub(w.attended) > h.Config().ReturnTime {
			h.CloseTable(w.Table)
			continue
		}
		h.Background(func(ctx context.Context) func() {
			league, err := contests.FindLeague(ctx, h.Config().Store, key.League, key.Match)
			if err != nil {
				return nil // the next review asks again
			}
			return func() { ls.closeIfOutdated(tourney.League{League: league}, key) }
		})
	}
}

func (ls *leagues) closeIfOutdated(league tourney.League, key contests.FixtureKey) {
	w := ls.waiting[key]
	if w != nil && (league.Playable(key, time.Now()) != nil || w.Fixture.Players != tourney.TurnedPlayers(key, league.Fixture(key).Players)) {
		ls.h.CloseTable(w.Table)
	}
}
