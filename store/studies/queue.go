package studies

import (
	"context"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/query"
)

// Claim leases the unfinished study that has waited longest, or returns ErrNotFound. If its worker
// dies, another takes it up after that time, where it was last saved. An idle queue costs no write.
func Claim(ctx context.Context, s *store.Store, length time.Duration) (Study, error) {
	study, err := query.One(ctx, s.Reader, func(s *Study) []any {
		return []any{&s.ID, &s.Account, &s.Code, &s.Next, &s.Unforced, &s.Agreed, &s.lease}
	}, `SELECT s.id, s.account_id, g.code, s.next_step, s.unforced, s.agreed, s.lease_no FROM studies s JOIN games g ON g.id = s.game_id
		WHERE s.done = 0 AND s.leased_until <= `+s.SQL.Now+` ORDER BY s.id LIMIT 1`)
	if err != nil {
		return study, err
	}
	study.lease++
	return study, s.Write(ctx, func(tx *store.Tx) error {
		return tx.AffectOne(ctx, `UPDATE studies SET lease_no = ?, leased_until = `+tx.SQL.Now+` + ? WHERE id = ? AND lease_no = ?`,
			study.lease, length.Milliseconds(), study.ID, study.lease-1)
	})
}

// Save stores a claimed study's progress and gives it up. It does nothing if another worker has taken it since.
func Save(ctx context.Context, s *store.Store, study Study) error {
	return s.Exec(ctx, `UPDATE studies SET next_step = ?, unforced = ?, agreed = ?, moves = ?, variation = ?, hidden = ?, done = ?, leased_until = 0
		WHERE id = ? AND lease_no = ?`,
		study.Next, study.Unforced, study.Agreed, study.Moves, study.Variation, study.Hidden, study.Done, study.ID, study.lease)
}
