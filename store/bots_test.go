package store

import (
	"errors"
	"fmt"
	"testing"
	"time"
)

func TestBotLivesAndDiesWithItsOwner(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store) {
		ctx, ann := t.Context(), newMember(t, s, "ann")
		bot, err := s.CreateBot(ctx, ann.ID, "Golem")
		check(t, err)
		key, err := s.IssueBotKey(ctx, ann.ID, bot.ID)
		check(t, err)
		wantKey := func(when string, wanted error) {
			t.Helper()
			if _, err := s.BotSession(ctx, key); !errors.Is(err, wanted) {
				t.Fatalf("%s the key gives %v, want %v", when, err, wanted)
			}
		}
		later := time.Now().Add(2 * sessionLife)
		setClock(s, later)
		check(t, s.Maintain(ctx, later))
		wantKey("after long disuse", nil)
		if bots, err := s.Bots(ctx, ann.ID); err != nil || len(bots) != 1 || bots[0].KeyMade.IsZero() {
			t.Fatalf("ann's bots are %+v, %v", bots, err)
		}

		check(t, s.exec(ctx, `UPDATE accounts SET banned_until = ? WHERE id = ?`, millis(later.Add(time.Hour)), ann.ID))
		wantKey("during the owner's ban", ErrNotFound)
		setClock(s, later.Add(2*time.Hour))
		wantKey("after it", nil)

		check(t, s.DeleteAccount(ctx, ann.ID))
		wantKey("without an owner", ErrNotFound)
		check(t, s.Maintain(ctx, later))
		if bot, err = s.AccountByNick(ctx, fmt.Sprint("Deleted-", bot.ID)); err != nil || bot.Deleted.IsZero() {
			t.Fatalf("the orphan is %+v, %v", bot, err)
		}
	})
}

func TestABotSharesItsOwnersMuteAndBan(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store) {
		ctx, owner := t.Context(), newMember(t, s, "ann")
		bot, err := s.CreateBot(ctx, owner.ID, "Golem")
		check(t, err)
		check(t, s.Mute(ctx, Sanction{Account: owner.ID, Until: Forever}))
		check(t, s.Ban(ctx, Sanction{Account: owner.ID, Until: Forever}))
		people, err := s.People(ctx, []int64{bot.ID})
		if seen := people[bot.ID]; err != nil || !seen.Banned || !seen.MutedUntil.Equal(Forever) {
			t.Errorf("a referee sees %+v, %v", seen, err)
		}
	})
}
