package bell

import (
	"context"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
)

// Finish says that a parcel has been sent, or never will be.
func Finish(ctx context.Context, s *store.Store, p Parcel) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Exec(ctx, `UPDATE bell_routes SET busy_until = 0, sent_at = ? WHERE id = ? AND busy_until = ?`,
			col.Millis(s.Now()), p.ID, p.claim); err != nil {
			return err
		}
		return p.onQueued(ctx, tx, `DELETE FROM bell_queue`, p.ids())
	})
}

// Fail has a parcel tried again later, up to MaxAttempts times.
func Fail(ctx context.Context, s *store.Store, p Parcel) error {
	if p.attempts >= MaxAttempts {
		return Finish(ctx, s, p)
	}
	now := s.Now()
	return s.Write(ctx, func(tx *store.Tx) error {
		// The route itself rests only a minute, so that a new notice does not wait for an old one.
		mine, err := tx.Affect(ctx, `UPDATE bell_routes SET busy_until = ? WHERE id = ? AND busy_until = ?`, col.Millis(now.Add(time.Minute)), p.ID, p.claim)
		if err != nil || mine == 0 {
			return err
		}
		again := now.Add(time.Minute << (2 * (p.attempts - 1)))
		return p.onQueued(ctx, tx, `UPDATE bell_queue SET due_at = ?`, p.ids(), col.Millis(again))
	})
}

// Drop closes a route that leads nowhere any more.
func Drop(ctx context.Context, s *store.Store, route Route) error {
	return s.Write(ctx, func(tx *store.Tx) error { return closeRoutes(ctx, tx, `id = ?`, route.ID) })
}
