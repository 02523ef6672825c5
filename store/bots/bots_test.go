package bots_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/bots"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/moderation"
	"github.com/herna-hall/herna/store/privacy"
	"github.com/herna-hall/herna/store/upkeep"
	"github.com/herna-hall/herna/store/users"
)

func TestBotLivesAndDiesWithItsOwner(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, ann := t.Context(), halltest.NewMember(t, s, "ann")
		bot, err := bots.Create(ctx, s, ann.ID, "Golem")
		testenv.Check(t, err)
		key, err := bots.IssueKey(ctx, s, ann.ID, bot.ID)
		testenv.Check(t, err)
		wantKey := func(when string, wanted error) {
			t.Helper()
			if _, err := bots.Session(ctx, s, key); !errors.Is(err, wanted) {
				t.Fatalf("%s the key gives %v, want %v", when, err, wanted)
			}
		}
		later := time.Now().Add(2 * users.SessionLife)
		dbtest.SetClock(s, later)
		testenv.Check(t, upkeep.Run(ctx, s, later))
		wantKey("after long disuse", nil)
		if bots, err := bots.OwnedBy(ctx, s, ann.ID); err != nil || len(bots) != 1 || bots[0].KeyMade.IsZero() {
			t.Fatalf("ann's bots are %+v, %v", bots, err)
		}

		testenv.Check(t, s.Exec(ctx, `UPDATE accounts SET banned_until = ? WHERE id = ?`, col.Millis(later.Add(time.Hour)), ann.ID))
		wantKey("during the owner's ban", store.ErrNotFound)
		dbtest.SetClock(s, later.Add(2*time.Hour))
		wantKey("after it", nil)

		testenv.Check(t, privacy.DeleteAccount(ctx, s, ann.ID))
		wantKey("without an owner", store.ErrNotFound)
		testenv.Check(t, upkeep.Run(ctx, s, later))
		if bot, err = users.ByNick(ctx, s, fmt.Sprint("Deleted-", bot.ID)); err != nil || bot.Deleted.IsZero() {
			t.Fatalf("the orphan is %+v, %v", bot, err)
		}
	})
}

func TestABotSharesItsOwnersMuteAndBan(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, owner := t.Context(), halltest.NewMember(t, s, "ann")
		bot, err := bots.Create(ctx, s, owner.ID, "Golem")
		testenv.Check(t, err)
		testenv.Check(t, moderation.Mute(ctx, s, moderation.Sanction{Account: owner.ID, Until: users.Forever}))
		testenv.Check(t, moderation.Ban(ctx, s, moderation.Sanction{Account: owner.ID, Until: users.Forever}))
		people, err := users.People(ctx, s, []int64{bot.ID})
		if seen := people[bot.ID]; err != nil || !seen.Banned || !seen.MutedUntil.Equal(users.Forever) {
			t.Errorf("a referee sees %+v, %v", seen, err)
		}
	})
}
