package leases_test

import (
	"errors"
	"fmt"
	"strconv"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/upkeep"
)

func movesBatch(g played.Game, steps ...int64) leases.Batch {
	var batch leases.Batch
	for _, step := range steps {
		batch.Actions = append(batch.Actions, leases.LoggedAction{Game: g.Code, Line: game.Line{Step: step, Text: "a" + strconv.FormatInt(step, 10)}})
	}
	return batch
}

func recoveredSteps(t *testing.T, lease *leases.Lease) (steps []int64) {
	t.Helper()
	recovery, err := lease.Recover(t.Context())
	testenv.Check(t, err)
	for _, action := range recovery.Running[0].Actions {
		steps = append(steps, action.Step)
	}
	return steps
}

func TestMovesAloneAreStoredOnceAndASuccessorGoesOnAfterThem(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		first, game := halltest.TakeRoom(t, s, "hall"), halltest.WonGame(halltest.NewMember(t, s, "Ann"), halltest.NewMember(t, s, "Bob"), time.Now())
		halltest.Commit(t, first, leases.Batch{Started: []played.Game{game}})
		forget := first.Mark()
		halltest.Commit(t, first, movesBatch(game, 1, 2))
		forget() // as if the answer had been lost
		halltest.Commit(t, first, movesBatch(game, 1, 2))
		halltest.Commit(t, first, movesBatch(game, 3))
		testenv.Check(t, first.Release(t.Context()))
		testenv.Check(t, upkeep.Run(t.Context(), s, time.Now()))

		second := halltest.TakeRoom(t, s, "hall")
		halltest.Commit(t, second, movesBatch(game, 4))
		if _, err := first.Commit(t.Context(), new(movesBatch(game, 5))); !errors.Is(err, leases.ErrFenced) {
			t.Errorf("the deposed referee's move, numbered as its successor's: %v", err)
		}
		if got := fmt.Sprint(recoveredSteps(t, second)); got != "[1 2 3 4]" {
			t.Errorf("the log holds %s", got)
		}
	})
}

func TestASuccessorFindsEveryMoveThatWasAcknowledgedAsItTookOver(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		acquire := func() *leases.Lease {
			lease, err := leases.Acquire(t.Context(), s, leases.Request{Room: "hall", Holder: "here", TTL: time.Hour})
			testenv.Check(t, err)
			return lease
		}
		lease, game := acquire(), halltest.WonGame(halltest.NewMember(t, s, "Ann"), halltest.NewMember(t, s, "Bob"), time.Now())
		halltest.Commit(t, lease, leases.Batch{Started: []played.Game{game}})
		var acknowledged int64
		for range 20 {
			playing, deposed := make(chan struct{}), make(chan error)
			go func(old *leases.Lease) {
				close(playing)
				for {
					if _, err := old.Commit(t.Context(), new(movesBatch(game, acknowledged+1))); err != nil {
						deposed <- err
						return
					}
					acknowledged++
				}
			}(lease)
			<-playing
			lease = acquire()
			found := len(recoveredSteps(t, lease))
			if err := <-deposed; !errors.Is(err, leases.ErrFenced) || int64(found) != acknowledged || lease.LogSeq() != acknowledged {
				t.Fatalf("%d moves were acknowledged, %d found, and the log goes on after %d: %v", acknowledged, found, lease.LogSeq(), err)
			}
		}
	})
}
