package presses

import (
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbtest"
)

func TestAPressIsClaimedOnceUntilItIsForgotten(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, now := t.Context(), time.Now()
		s.Config.Now = func() time.Time { return now }
		want := func(state State, answer string) {
			t.Helper()
			if got, err := Claim(ctx, s, "x"); err != nil || got.State != state || string(got.Answer) != answer {
				t.Fatalf("%+v, %v; want %s with %q", got, err, state, answer)
			}
		}
		var claims atomic.Int32
		var crowd sync.WaitGroup
		for range 8 {
			crowd.Go(func() {
				if press, err := Claim(ctx, s, "x"); err != nil || press.State != Pending {
					claims.Add(1)
				}
			})
		}
		if crowd.Wait(); claims.Load() != 1 {
			t.Fatalf("%d of 8 were not told to wait", claims.Load())
		}
		testenv.Check(t, Release(ctx, s, "x"))
		want(Claimed, "")
		now = now.Add(ClaimLife)
		want(Claimed, "")
		testenv.Check(t, Answer(ctx, s, "x", []byte("\xff\x00done")))
		testenv.Check(t, Purge(ctx, s, now))
		want(Answered, "\xff\x00done")
		testenv.Check(t, Purge(ctx, s, now.Add(answerLife)))
		want(Spent, "")
		testenv.Check(t, Purge(ctx, s, now.Add(answerLife+spentLife)))
		want(Claimed, "")
	})
}
