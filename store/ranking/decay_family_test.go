package ranking_test

import (
	"testing"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/ranking"
	"github.com/herna-hall/herna/store/users"
)

func TestEachFamilyDecaysByItsOwnGames(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		s.Config.DecayPercent = 5
		dbtest.SetClock(s, dbtest.InPrague("2029-01-10 12:00:00"))
		five, reversi := rating.Class{Family: rating.Five, Ladder: "gomoku"}, rating.Class{Family: "reversi", Ladder: "reversi"}
		ann, bob := halltest.NewMember(t, s, "Ann"), halltest.NewMember(t, s, "Bob")
		var games []played.Game
		win := func(winner users.Account, opponent string, class rating.Class, times int) {
			loser := halltest.NewMember(t, s, opponent)
			for range times {
				games = append(games, halltest.WonGame(winner, loser, dbtest.InPrague("2030-09-10 12:00:00")))
				games[len(games)-1].Class = class
			}
		}
		win(ann, "One", five, rating.ActiveGames)
		win(ann, "Two", reversi, 1)
		win(ann, "Three", reversi.ByDays(), 1)
		win(bob, "Four", five, 1)
		win(bob, "Five", reversi, rating.ActiveGames)
		halltest.Commit(t, halltest.TakeRoom(t, s, "hall"), leases.Batch{Finished: games})
		for _, at := range []string{"2030-09-15 12:00:00", "2030-10-02 12:00:00"} {
			testenv.Check(t, ranking.Decay(t.Context(), s, dbtest.InPrague(at)))
		}
		dbtest.WantAnswer(t, s, `SELECT nick, ladder FROM stats_rating_changes WHERE cause = 'decay' ORDER BY nick`, "Ann reversi; Bob overall")
	})
}
