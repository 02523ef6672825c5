package played_test

import (
	"errors"
	"reflect"
	"testing"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/audit"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/played"
)

func TestTheFirstReviewStandsUntilTheResultIsCorrected(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, won := t.Context(), storetest.Won("won", storetest.Member(t, s, "ann"), storetest.Member(t, s, "bob"))
		storetest.Finish(t, s, won)
		first := &game.Review{Chances: []int{50, 60}, Losing: &game.Mistake{Move: 1, Played: "a1", Better: []string{"h8"}}}
		second := &game.Review{Chances: []int{50, 61}}
		keep := func(result string, review, want *game.Review) {
			t.Helper()
			if kept, err := played.KeepReview(ctx, s, "won", result, "e1", review); err != nil || !reflect.DeepEqual(kept, want) {
				t.Fatalf("kept %+v, %v; want %+v", kept, err, want)
			}
		}
		keep(won.Result, first, first)
		keep(won.Result, second, first)
		testenv.Check(t, played.SetAnnulled(ctx, s, 0, "won", true, "a review does not rest on this"))
		if found, err := played.FindReview(ctx, s, "won", "e1"); err != nil || !reflect.DeepEqual(found, first) {
			t.Fatalf("found %+v, %v", found, err)
		}

		testenv.Check(t, s.Write(ctx, func(tx *store.Tx) error {
			return played.Revise(ctx, tx, "won", audit.Deed{Action: "correct"}, func(g *played.Game) { g.Result = "draw" })
		}))
		keep(won.Result, second, second)
		if _, err := played.FindReview(ctx, s, "won", "e1"); !errors.Is(err, store.ErrNotFound) || dbtest.CountRows(t, s, "game_reviews") != 0 {
			t.Fatalf("a review of the old result is left: %v", err)
		}
	})
}

func TestTwoEditionsDoNotUndoEachOthersReviews(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, won := t.Context(), storetest.Won("won", storetest.Member(t, s, "ann"), storetest.Member(t, s, "bob"))
		storetest.Finish(t, s, won)
		ask := func(editions ...string) (made string) {
			for _, edition := range editions {
				review, err := played.FindReview(ctx, s, "won", edition)
				if errors.Is(err, store.ErrNotFound) {
					made += edition
					review, err = played.KeepReview(ctx, s, "won", won.Result, edition, &game.Review{Unit: edition})
				}
				if err != nil || review.Unit != edition {
					t.Fatalf("edition %s got %+v, %v", edition, review, err)
				}
			}
			return made
		}
		ask("a")
		testenv.Check(t, s.Exec(ctx, `UPDATE game_reviews SET made_at = 1`))
		if made, rows := ask("a", "b"), dbtest.CountRows(t, s, "game_reviews"); made != "b" || rows != 1 {
			t.Errorf("after an upgrade %q made a review, and %d are stored", made, rows)
		}
		if made := ask("a", "b", "c", "a", "b", "c"); made != "ac" {
			t.Errorf("side by side, %q made a review", made)
		}
	})
}
