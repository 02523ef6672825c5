package stats

import (
	"testing"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
)

func TestTheViewsCountOnlyWhatWasPlayed(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		noon := dbtest.InPrague("2026-11-17 12:00:00")
		dbtest.SetClock(s, noon)
		ann, bob, absent := halltest.NewMember(t, s, "Ann"), halltest.NewMember(t, s, "Bob"), halltest.NewMember(t, s, "Absent")
		won, early, noShow, flagged := halltest.WonGame(ann, bob, noon), halltest.WonGame(ann, bob, noon), halltest.WonGame(absent, bob, noon), halltest.WonGame(absent, ann, noon)
		won.Code = "a"
		early.Code, early.End, early.Moves, early.NoColours = "b", "resign", early.Moves[:3], true
		noShow.Code, noShow.End, noShow.Result, noShow.Moves, noShow.Event, noShow.Rated = "c", "forfeit", "white", nil, 7, false
		flagged.Code, flagged.End, flagged.Result, flagged.Moves, flagged.Event = "d", "time", "white", nil, 7
		halltest.Commit(t, halltest.TakeRoom(t, s, "hall"), leases.Batch{Finished: []played.Game{won, early, noShow, flagged}})

		dbtest.WantAnswer(t, s, `SELECT rated, games, black_wins, white_wins, opener_wins, won_before_colours FROM stats_openings`, "1 2 1 0 2 1")
		dbtest.WantAnswer(t, s, `SELECT games, event_games, active_players FROM stats_daily`, "2 0 2")
		dbtest.WantAnswer(t, s, `SELECT games, event_games, active_players FROM stats_monthly`, "2 0 2")
		dbtest.WantAnswer(t, s, `SELECT result, winner, played FROM stats_games ORDER BY code`, "black Ann 1; opener Ann 1; other Bob 0; other Ann 0")
		dbtest.WantAnswer(t, s, `SELECT black, white FROM stats_games WHERE code = 'b'`, "<nil> <nil>")
		if game, err := played.Find(t.Context(), s, "b"); err != nil || !game.NoColours {
			t.Errorf("%+v, %v", game, err)
		}
	})
}

func TestTheViewsOpenNoFriendlyGame(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		game := halltest.WonGame(halltest.NewMember(t, s, "Ann"), halltest.NewMember(t, s, "Bob"), time.Now())
		game.Rated, game.Private = false, true
		halltest.Commit(t, halltest.TakeRoom(t, s, "hall"), leases.Batch{Finished: []played.Game{game}})
		dbtest.WantAnswer(t, s, `SELECT code, moves, move_count FROM stats_games`, "<nil> <nil> 9")
	})
}
