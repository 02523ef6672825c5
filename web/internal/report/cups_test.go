package report

import (
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/internal/events/tourney"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/users"
)

// playCup runs some rounds by the hall's own rules, and then stops the event unless it is over. The later account wins each game.
func playCup(t *testing.T, s *store.Store, plan contests.Plan, rounds int, players []users.Account) {
	plan.Capacity = len(players)
	id := createEvent(t, s, players[0], plan)
	testenv.Check(t, contests.ChangeTournament(t.Context(), s, id, func(stored *contests.Tournament) error {
		cup, everybody := tourney.Tournament{Tournament: stored}, func(int64) bool { return true }
		cup.Status = contests.Open
		for i, p := range players {
			cup.Entries = append(cup.Entries, contests.Entry{Account: p.ID, State: contests.EntryEntered, Rating: 2000 - i})
		}
		for range rounds {
			draw := cup.Draw(everybody)
			cup.Begin(draw, draw.Pair(), everybody, summer)
			if cup.Format == contests.Arena {
				cup.PairArena(func(int64) (time.Duration, bool) { return time.Minute, true }, summer)
			}
			for i := range cup.Boards() {
				p, outcome := &cup.Boards()[i], pairing.FirstWins
				if p.Players[1] > p.Players[0] {
					outcome = pairing.SecondWins
				}
				cup.Decide(p, outcome, summer)
			}
		}
		if cup.Status.Over() {
			return nil
		}
		return cup.Stop(tourney.Actor{ID: players[0].ID, Now: summer})
	}))
}

func TestKnockoutsAndArenasHaveTheirStandings(t *testing.T) {
	onEachDatabase(t, func(t *testing.T, s *store.Store) {
		var players []users.Account
		for _, nick := range []string{"Ann", "Bob", "Cyd", "Dan"} {
			players = append(players, storetest.Member(t, s, nick))
		}
		knockout := contests.Plan{Name: "Cup", Format: contests.Knockout, Rounds: 2, GamesPerBoard: 1, Cup: contests.Cup{ThirdPlace: true}}
		playCup(t, s, knockout, 2, players)
		knockout.Name = "Stopped"
		playCup(t, s, knockout, 1, players)
		playCup(t, s, contests.Plan{Name: "Arena", Format: contests.Arena, Rounds: 1, Cup: contests.Cup{Duration: 30}}, 1, players[:2])

		const table = `SELECT place, nick, winner, points FROM stats_standings WHERE format = `
		want(t, s, table+`'knockout' AND event = 'Cup' ORDER BY place`, "1 Dan 1 2; 2 Cyd 0 1; 3 Bob 0 1; 4 Ann 0 0")
		want(t, s, `SELECT COUNT(*), SUM(winner) FROM stats_standings WHERE event = 'Stopped'`, "4 0")
		want(t, s, table+`'arena' ORDER BY place`, "1 Bob 1 1; 2 Ann 0 0")
	})
}
