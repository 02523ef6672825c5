package challenges

import (
	"context"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/query"
)

// WithdrawUnoffered ends the challenges and seeks by days for games that are no longer on offer. Live seeks are their referee's.
func WithdrawUnoffered(ctx context.Context, s *store.Store, offers func(game string) bool) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		open, err := query.All(ctx, tx, fields, selectChallenges+` WHERE c.state = 'open' AND (c.to_id <> 0 OR c.days > 0)`)
		for i := 0; err == nil && i < len(open); i++ {
			if offers(open[i].Game) {
				continue
			}
			var c Challenge
			if c, err = lock(ctx, tx, open[i].Code); err == nil && c.Stands(s.Now()) {
				err = settle(ctx, tx, c, Withdrawn)
			}
		}
		return err
	})
}
