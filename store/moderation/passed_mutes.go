package moderation

import (
	"context"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/users"
)

// PassMute gives a new account the mute, if any, of the one that used its browser before.
// Changing the first mute changes this one too.
func PassMute(ctx context.Context, s *store.Store, from users.Account, to int64) error {
	if !from.Muted(s.Now()) {
		return nil
	}
	return s.Write(ctx, func(tx *store.Tx) error {
		source, err := query.Value[int64](ctx, tx, `SELECT COALESCE(NULLIF(mute_source, 0), id) FROM accounts WHERE id = ?`, from.ID)
		if err != nil {
			return err
		}
		if err := impose(ctx, tx, Sanction{Account: to, Until: from.MutedUntil, Reason: from.MuteReason}, "muted_until", "mute"); err != nil {
			return err
		}
		return tx.Exec(ctx, `UPDATE accounts SET mute_source = ? WHERE id = ?`, source, to)
	})
}

// changePassedMutes makes a moderator's word on an account its own, and that of all who took its mute over.
func changePassedMutes(ctx context.Context, tx *store.Tx, mute Sanction) error {
	heirs, err := query.Values[int64](ctx, tx, `SELECT id FROM accounts WHERE mute_source = ? AND muted_until > ?`, mute.Account, col.Millis(tx.Store.Now()))
	if err != nil {
		return err
	}
	for _, heir := range heirs {
		tx.Notify(store.NoticeAccount, heir)
		if err := tx.Exec(ctx, `UPDATE accounts SET muted_until = ?, mute_reason = ? WHERE id = ?`,
			col.Millis(mute.Until), mute.shownReason(), heir); err != nil {
			return err
		}
	}
	return tx.Exec(ctx, `UPDATE accounts SET mute_source = 0 WHERE id = ?`, mute.Account)
}
