package store

import (
	"errors"
	"fmt"
	"strconv"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
)

func movesBatch(g Game, steps ...int64) Batch {
	var batch Batch
	for _, step := range steps {
		batch.Actions = append(batch.Actions, LoggedAction{g.Code, game.Line{Step: step, Text: "a" + strconv.FormatInt(step, 10)}})
	}
	return batch
}

func recoveredSteps(t *testing.T, lease *Lease) (steps []int64) {
	t.Helper()
	recovery, err := lease.Recover(t.Context())
	check(t, err)
	for _, action := range recovery.Running[0].Actions {
		steps = append(steps, action.Step)
	}
	return steps
}

func TestMovesAloneAreStoredOnceAndASuccessorGoesOnAfterThem(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store) {
		first, game := takeRoom(t, s, "hall"), wonGame(newMember(t, s, "Ann"), newMember(t, s, "Bob"), time.Now())
		commitBatch(t, first, Batch{Started: []Game{game}})
		batch, logSeq := first.batch, first.logSeq
		commitBatch(t, first, movesBatch(game, 1, 2))
		first.batch, first.logSeq = batch, logSeq // as if the answer had been lost
		commitBatch(t, first, movesBatch(game, 1, 2))
		commitBatch(t, first, movesBatch(game, 3))
		check(t, first.Release(t.Context()))
		check(t, s.Maintain(t.Context(), time.Now()))

		second := takeRoom(t, s, "hall")
		commitBatch(t, second, movesBatch(game, 4))
		if _, err := first.Commit(t.Context(), new(movesBatch(game, 5))); !errors.Is(err, ErrFenced) {
			t.Errorf("the deposed referee's move, numbered as its successor's: %v", err)
		}
		if got := fmt.Sprint(recoveredSteps(t, second)); got != "[1 2 3 4]" {
			t.Errorf("the log holds %s", got)
		}
	})
}

func TestASuccessorFindsEveryMoveThatWasAcknowledgedAsItTookOver(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store) {
		acquire := func() *Lease {
			lease, err := s.AcquireLease(t.Context(), LeaseRequest{Room: "hall", Holder: "here", TTL: time.Hour})
			check(t, err)
			return lease
		}
		lease, game := acquire(), wonGame(newMember(t, s, "Ann"), newMember(t, s, "Bob"), time.Now())
		commitBatch(t, lease, Batch{Started: []Game{game}})
		var acknowledged int64
		for range 20 {
			playing, deposed := make(chan struct{}), make(chan error)
			go func(old *Lease) {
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
			if err := <-deposed; !errors.Is(err, ErrFenced) || int64(found) != acknowledged || lease.logSeq != acknowledged {
				t.Fatalf("%d moves were acknowledged, %d found, and the log goes on after %d: %v", acknowledged, found, lease.logSeq, err)
			}
		}
	})
}
