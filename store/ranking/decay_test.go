package ranking_test

import (
	"errors"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/internal/ledger"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/ranking"
	"github.com/herna-hall/herna/store/upkeep"
	"github.com/herna-hall/herna/store/users"
)

func TestIdlePlayersDecayOnceAMonth(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, lease := t.Context(), halltest.TakeRoom(t, s, "hall")
		s.Config.DecayPercent = 5
		dbtest.SetClock(s, dbtest.InPrague("2029-01-10 12:00:00"))
		idle, busy, weak, other := halltest.NewMember(t, s, "Idle"), halltest.NewMember(t, s, "Busy"), halltest.NewMember(t, s, "Weak"), halltest.NewMember(t, s, "Other")
		dbtest.SetClock(s, dbtest.InPrague("2030-04-20 12:00:00"))
		young := halltest.NewMember(t, s, "Young")
		long, lately := dbtest.InPrague("2029-02-01 12:00:00"), dbtest.InPrague("2030-09-10 12:00:00")
		games := []played.Game{halltest.WonGame(idle, weak, long), halltest.WonGame(young, weak, lately), halltest.WonGame(idle, weak, long)}
		games[2].Official = true
		for range 10 {
			games = append(games, halltest.WonGame(busy, other, lately))
		}
		halltest.Commit(t, lease, leases.Batch{Finished: games})
		testenv.Check(t, s.Write(ctx, func(tx *store.Tx) error {
			l, err := ledger.Open(ctx, tx, []int64{idle.ID}, "")
			l.Move(l.Row(ledger.Key{Account: idle.ID, LadderKey: ledger.LadderKey{Ladder: "overall"}}), 1500-1216, ledger.Cause{})
			return errors.Join(err, l.Save(ctx))
		}))
		maintain := func(at string, want map[int64]int) {
			t.Helper()
			var processes errgroup.Group
			for range 3 {
				processes.Go(func() error { return upkeep.Run(ctx, s, dbtest.InPrague(at)) })
			}
			testenv.Check(t, processes.Wait())
			for id, rating := range want {
				if standings, err := ranking.Standings(ctx, s, id); err != nil || standings["overall"].Rating != rating {
					t.Errorf("%s: %+v, %v, want %d", at, standings["overall"], err, rating)
				}
			}
		}
		before, err := users.People(ctx, s, []int64{busy.ID, weak.ID, young.ID})
		testenv.Check(t, err)
		unchanged := func(a users.Account) int { return before[a.ID].Ratings["overall"] }

		maintain("2030-09-15 12:00:00", map[int64]int{idle.ID: 1500})
		maintain("2030-10-01 03:59:59", map[int64]int{idle.ID: 1500})
		maintain("2030-10-01 04:00:00", map[int64]int{idle.ID: 1425, busy.ID: unchanged(busy), weak.ID: unchanged(weak), young.ID: unchanged(young)})
		maintain("2030-10-31 23:00:00", map[int64]int{idle.ID: 1425})
		// The hall was down over two turns of the month, and the clocks went back meanwhile.
		maintain("2030-12-05 12:00:00", map[int64]int{idle.ID: 1286, busy.ID: unchanged(busy), young.ID: 1200})
		s.Config.DecayPercent = 0
		maintain("2031-01-05 12:00:00", map[int64]int{idle.ID: 1286})
		s.Config.DecayPercent = 5
		maintain("2031-01-06 12:00:00", map[int64]int{idle.ID: 1286})
		maintain("2031-03-06 12:00:00", map[int64]int{idle.ID: 1200, weak.ID: unchanged(weak)})
		halltest.WantRatings(t, s, idle, map[string]int{"overall": 1200, "tournament": 1200, "gomoku": 1230})
	})
}
