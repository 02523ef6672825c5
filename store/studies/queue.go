package studies

import (
	"context"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/lease"
	"github.com/herna-hall/herna/store/internal/query"
)

const studying lease.Job = "study"

// Claim leases the editions' unfinished study that has waited longest, or returns ErrNotFound. If its
// worker dies, another takes it up after that time, where it was last saved. An idle queue costs no write.
func Claim(ctx context.Context, s *store.Store, editions Editions, length time.Duration) (study Study, err error) {
	ours, args := editions.list()
	id, err := query.Value[int64](ctx, s.Reader, `SELECT s.id FROM studies s JOIN games g ON g.id = s.game_id
		WHERE s.done = 0 AND s.edition IN `+ours+` AND `+studying.Expiry("s.id")+` <= `+s.SQL.Now+` ORDER BY s.id LIMIT 1`, args...)
	if err != nil {
		return study, err
	}
	claim := studying.On(id)
	err = s.Write(ctx, func(tx *store.Tx) (err error) {
		if err := claim.Take(ctx, tx, length); err != nil {
			return err
		}
		study, err = query.One(ctx, tx, func(s *Study) []any {
			return []any{&s.ID, &s.Account, &s.Code, &s.Edition, &s.Next, &s.Unforced, &s.Agreed}
		},
			`SELECT s.id, s.account_id, g.code, s.edition, s.next_step, s.unforced, s.agreed FROM studies s JOIN games g ON g.id = s.game_id
			WHERE s.edition IN `+ours+` AND s.id = ? AND s.done = 0`, append(args, id)...)
		return err
	})
	study.lease = claim
	return study, lease.IfHeld(err, store.ErrNotFound)
}

// Save stores a claimed study's progress and gives it up. It does nothing if another worker has taken it since,
// or another edition has been asked for it.
func Save(ctx context.Context, s *store.Store, study Study) error {
	return lease.IfHeld(s.Write(ctx, func(tx *store.Tx) error {
		if err := study.lease.Release(ctx, tx); err != nil {
			return err
		}
		return tx.Exec(ctx, `UPDATE studies SET next_step = ?, unforced = ?, agreed = ?, moves = ?, variation = ?, hidden = ?, done = ? WHERE id = ? AND edition = ?`,
			study.Next, study.Unforced, study.Agreed, study.Moves, study.Variation, study.Hidden, study.Done, study.ID, study.Edition)
	}), nil)
}
