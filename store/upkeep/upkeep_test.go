package upkeep

import (
	"errors"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/users"
)

func TestWhatIsNoLongerKeptIsPurged(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, now := t.Context(), time.Now()
		passerBy, err := users.StartGuest(ctx, s, "", "192.0.2.1")
		testenv.Check(t, err)
		player, err := users.StartGuest(ctx, s, "", "192.0.2.2")
		testenv.Check(t, err)
		game := halltest.WonGame(halltest.NewMember(t, s, "Ann"), player.Account, now)
		game.Rated = false
		halltest.Commit(t, halltest.TakeRoom(t, s, "hall"), leases.Batch{Finished: []played.Game{game}})
		_, err = users.IssueToken(ctx, s, player.ID, "hall")
		testenv.Check(t, err)
		testenv.Check(t, s.Exec(ctx, `UPDATE tokens SET expires_at = 1`))

		for _, step := range []struct{ day, logins, guests int }{{89, 2, 2}, {92, 0, 1}} {
			testenv.Check(t, Run(ctx, s, now.AddDate(0, 0, step.day)))
			logins, sessions, guests := dbtest.CountRows(t, s, "logins"), dbtest.CountRows(t, s, "sessions"), dbtest.CountRows(t, s, "accounts WHERE kind = 'guest'")
			if logins != step.logins || sessions != step.logins || guests != step.guests || dbtest.CountRows(t, s, "tokens") != 0 {
				t.Errorf("day %d: %d logins, %d sessions, %d guests", step.day, logins, sessions, guests)
			}
		}
		if _, err := users.ByNick(ctx, s, passerBy.Account.Nick); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("the guest who never played: %v", err)
		}
	})
}
