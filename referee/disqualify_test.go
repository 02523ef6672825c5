package referee

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/fairplay"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/users"
)

// disqualify goes on as a web process would, until nothing is left to do.
func (w *world) disqualify(account int64) {
	w.t.Helper()
	ctx := w.t.Context()
	w.check(moderation.Disqualify(ctx, w.store, users.Account{}, account, time.Time{}, "An engine."))
	for range 4 {
		w.check(fairplay.Settle(ctx, w.store))
		w.pass(3 * time.Second)
	}
	d, err := moderation.DisqualificationOf(ctx, w.store, account)
	w.check(err)
	want(w.t, "settled", d.Settled, true)
}

func TestAnArenaGoesOnWithoutItsDisqualifiedLeader(t *testing.T) {
	inWorld(t, func(t *testing.T, w *world) {
		c := w.cup(3, 1, func(e *contests.Event) { e.Format, e.Duration = contests.Arena, 10 })
		c.do(c.organiser, "hurry")
		w.pass(time.Second)
		table := func() (rows []string) {
			for _, row := range c.do(c.organiser, "watch").View.Standings {
				rows = append(rows, fmt.Sprint(row.Place, " ", row.Nick, " ", row.Points))
			}
			return rows
		}
		want(t, "the table at first", fmt.Sprint(table()), "[1 player1 0 1 player2 0 1 player3 0]")
		c.lose(c.players[0])
		want(t, "the table", fmt.Sprint(table()), "[1 player2 1 2 player1 0 2 player3 0]")
		w.disqualify(c.players[1].account.ID)
		want(t, "the table without the leader", fmt.Sprint(table()), "[1 player1 1 2 player3 0 3 player2 0]")
		want(t, "the victim's opponent", c.you(c.players[0]).Opponent, "player3")
	})
}

func TestADisqualificationEndsARoundRobinsGamesByDays(t *testing.T) {
	inCalendar(t, func(t *testing.T, c *calendar) {
		p := c.roundRobin(c.jana, c.karel, c.signUp("Lida"))
		c.check(p.change(tourney.Tournament.StartByDays))
		c.pass(3 * time.Second)
		c.disqualify(c.jana.account.ID)
		want(t, "the games", p.games(), "3 1")
		var points []float64
		table := p.tournament().Standings()
		for _, s := range table {
			points = append(points, s.Points)
		}
		want(t, "the points, with a bye each, and the last", fmt.Sprint(points, table[2].Player), fmt.Sprint("[2 2 1] ", c.jana.account.ID))
	})
}

func TestADisqualificationEndsALeaguesGamesByDays(t *testing.T) {
	inCalendar(t, func(t *testing.T, c *calendar) {
		league := c.postal(contests.Plan{Format: contests.TeamLeague, Boards: 1, GamesPerBoard: 2, DaysPerRound: 7, Cycles: 1})
		c.check(contests.ChangeLeague(t.Context(), c.store, league.id, func(stored *contests.League) error {
			l, by := tourney.League{League: stored}, league.actor()
			return errors.Join(l.AddTeam(by, "Home", c.jana.account), l.AddTeam(by, "Away", c.karel.account), l.Start(by, time.UTC),
				l.LineUp(by, 1, 1, []int64{c.jana.account.ID}), l.LineUp(by, 1, 2, []int64{c.karel.account.ID}))
		}))
		c.live(12 * time.Minute)
		want(t, "the games", league.games(), "2 2")

		c.disqualify(c.jana.account.ID)
		want(t, "the games left", league.games(), "2 0")
		l, err := contests.FindLeague(t.Context(), c.store, league.id, 0)
		c.check(err)
		want(t, "the league", l.Status, contests.Finished)
		for i, winner := range []string{"white", "black"} {
			g := c.game(l.Fixtures[i].Code)
			want(t, "a fixture", fmt.Sprint(l.Fixtures[i].Outcome, " ", g.End, " ", g.Result, " ", len(g.Changes)), "-/+ forfeit "+winner+" 0")
		}
	})
}
