package referee

import (
	"fmt"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/protocol/wire"
	"github.com/herna-hall/herna/store/contests"
)

func asKnockout(games, days int) func(*contests.Event) {
	return func(e *contests.Event) {
		e.Format, e.GamesPerBoard, e.DaysPerRound = contests.Knockout, games, days
		e.Cup = contests.Cup{PlayoffMinutes: 1, ThirdPlace: true}
	}
}

// lose plays a player's game, which they resign.
func (c *cup) lose(loser *tab) {
	c.w.t.Helper()
	table := c.you(loser).Table
	for _, p := range c.players {
		if c.you(p).Table == table && p.view(table).Status == wire.Waiting {
			p.must("start", "table", table)
		}
	}
	loser.must("resign", "table", table)
	c.w.pass(time.Second)
}

func TestATiedMatchGoesToAQuickerGame(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		c := w.cup(3, 2, asKnockout(2, 0))
		c.do(c.organiser, "hurry")
		want(t, "the top seed", c.you(c.players[0]).Fate, "through")
		c.lose(c.players[1])
		c.restart()
		you := c.you(c.players[2])
		want(t, "the second game", fmt.Sprint(you.MatchGame, you.Score, you.Against), "{semi-final 2  0} 1 0")
		c.lose(c.players[2])
		you = c.you(c.players[2])
		want(t, "the third game", you.Phase, "sudden-death")
		want(t, "its minutes", c.players[2].view(you.Table).Settings.Minutes, 1)
		want(t, "the open tables", len(c.players[2].connect().welcome.Tables), 1)
		c.lose(c.players[1])
		want(t, "the loser", c.you(c.players[1]).Fate, "out")

		c.players[0].close()
		w.pass(3 * time.Minute)
		want(t, "the outcomes", c.outcomes(), `"bye" "0-1" "0-1" "0-1" "-/+"`)
		want(t, "the winner's place", c.you(c.players[2]).Place, 1)
	})
}

func TestAKnockoutWaitsForItsQualifier(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		swiss := w.cup(2, 1)
		e := swiss.stored().Event
		asKnockout(1, 0)(&e)
		e.Qualifier = swiss.id
		id, err := contests.Create(t.Context(), w.store, e)
		w.check(err)
		w.pass(time.Second)
		final := &cup{w: w, id: id, organiser: swiss.organiser, players: swiss.players}
		for _, p := range final.players {
			final.do(p, "enter")
		}
		w.pass(25 * time.Second)
		want(t, "what it waits for", final.do(final.organiser, "watch").View.Qualifier, swiss.id)
		swiss.lose(swiss.players[0])
		w.pass(15 * time.Second)
		want(t, "the opener", final.stored().Pairings[0].Players[0], swiss.players[1].account.ID)
	})
}

func TestAMatchByDeadlinesIsPlayedWhenBothSitDown(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		c := w.cup(2, 1, asKnockout(2, 1))
		c.do(c.organiser, "hurry")
		w.pass(5 * time.Minute)
		want(t, "the table before anybody asks", c.you(c.players[0]).Table, 0)
		c.organiser.refused(tourney.NoSuchFixture, "event.play", "event", c.id)
		sit := func(player int) int {
			return decode[wire.Table](c.players[player].must("event.play", "event", c.id)).Table
		}

		// A Start pressed by somebody who has since gone begins nothing, and leaving forfeits nothing.
		c.players[0].must("start", "table", sit(0))
		want(t, "the opponent's call", c.you(c.players[1]).Awaited, true)
		c.players[0].close()
		w.pass(15 * time.Second)
		c.players[1].must("leave", "table", sit(1))
		c.restart()
		want(t, "the outcomes", c.outcomes(), `""`)

		c.organiser = c.organiser.connect()
		want(t, "the table", sit(0), sit(1))
		c.lose(c.players[0])
		due := c.you(c.players[0]).Deadline
		c.do(c.organiser, "extend", "board", 2, "days", 2)
		want(t, "the time added", time.Duration(c.stored().Pairings[1].Due.UnixMilli()-due)*time.Millisecond, 48*time.Hour)
		sit(0)
		c.do(c.organiser, "rule", "round", 1, "board", 2, "outcome", "-/+")
		want(t, "the place of the one who came", c.you(c.players[0]).Place, 1)
		want(t, "their open tables", len(c.players[0].connect().welcome.Tables), 0)
		want(t, "the log", c.log(), "hurry postpone rule")
	})
}

func TestAnArenaPairsWhoeverIsFree(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		c := w.cup(3, 1, func(e *contests.Event) { e.Format, e.Duration = contests.Arena, 2 })
		c.do(c.organiser, "hurry")
		w.pass(time.Second)
		want(t, "the odd player's table", c.you(c.players[2]).Table, 0)
		c.lose(c.players[1])
		want(t, "their opponent", c.you(c.players[2]).Opponent, "player2")

		c.do(c.organiser, "pause", "paused", true)
		late := w.member("late")
		c.players = append(c.players, late)
		c.do(late, "enter")
		w.pass(20 * time.Second)
		want(t, "the outcomes while paused", c.outcomes(), `"1-0" ""`)
		c.do(c.organiser, "pause", "paused", false)
		want(t, "the newcomer's opponent", c.you(late).Opponent, "player1")

		c.restart()
		w.pass(2 * time.Minute)
		c.lose(c.players[2])
		want(t, "the status while a game runs", c.stored().Status, contests.Running)
		c.lose(c.players[3])
		want(t, "the games", len(c.stored().Pairings), 3)
		you := c.you(c.players[0])
		want(t, "the winner's place and points", fmt.Sprint(you.Place, you.Points), "1 2")
	})
}
