package lease_test

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/lease"
)

const job lease.Job = "sweeping"

func TestOneHolderAtATime(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ctx := t.Context()
		take := func(l lease.Lease, length time.Duration) error {
			return s.Write(ctx, func(tx *store.Tx) error { return l.Take(ctx, tx, length) })
		}
		renew := func(l lease.Lease) error {
			return s.Write(ctx, func(tx *store.Tx) error { return l.Renew(ctx, tx, time.Hour) })
		}
		release := func(l lease.Lease) error {
			return s.Write(ctx, func(tx *store.Tx) error { return l.Release(ctx, tx) })
		}
		hung, next := job.On(1), job.On(1).At("here")
		testenv.Check(t, errors.Join(take(hung, -time.Second), next.Check(ctx, s), take(next, time.Hour), take(next, time.Hour)))
		for _, err := range []error{hung.Check(ctx, s), take(hung, time.Hour), renew(hung), release(hung), take(job.On(1).At("there"), time.Hour)} {
			dbtest.WantRefusal(t, err, lease.ErrHeld)
		}

		restarted := job.On(1).At("here")
		testenv.Check(t, errors.Join(take(restarted, time.Hour), renew(restarted), release(restarted)))
		for _, earlier := range []lease.Lease{hung, next, restarted} {
			dbtest.WantRefusal(t, renew(earlier), lease.ErrHeld)
		}
		if rows := dbtest.CountRows(t, s, "job_leases"); rows != 0 {
			t.Errorf("%d rows are left", rows)
		}

		var holders atomic.Int32
		var rivals sync.WaitGroup
		for i := range int64(8) {
			rivals.Go(func() {
				if err := take(job.On(i%2), time.Hour); err == nil {
					holders.Add(1)
				} else if !errors.Is(err, lease.ErrHeld) {
					t.Error(err)
				}
			})
		}
		if rivals.Wait(); holders.Load() != 2 {
			t.Errorf("two items have %d holders", holders.Load())
		}
	})
}
