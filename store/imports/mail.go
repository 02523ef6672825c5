package imports

import (
	"context"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// retryAfter is when a mail that was taken and not settled is due again. It outlasts greylisting.
const retryAfter = 10 * time.Minute

// QueueMail has a link sent to each unclaimed account that has an address and has not been sent one.
func QueueMail(ctx context.Context, s *store.Store, language string) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Exec(ctx, `UPDATE accounts SET language = ? WHERE password_hash = '' AND deleted_at = 0
			AND id IN (SELECT account_id FROM imported_members)`, col.Clip(language, 16)); err != nil {
			return err
		}
		return tx.Exec(ctx, `UPDATE imported_members SET mail_due_at = ? WHERE mail_due_at + mailed_at = 0
			AND EXISTS (SELECT 1 FROM accounts a WHERE a.id = account_id AND a.email <> '' AND a.password_hash = '')`, col.Millis(s.Now()))
	})
}

// TakeMail hands one due mail, with a link of its own, to one process. With none due it returns ErrNotFound.
func TakeMail(ctx context.Context, s *store.Store) (Invitation, error) {
	now := s.Now()
	invited, err := query.One(ctx, s.Reader, invitationFields, `SELECT `+invitationColumns+` FROM`+unclaimed+`
		WHERE m.mail_due_at BETWEEN 1 AND ? ORDER BY m.mail_due_at, m.account_id LIMIT 1`, col.Millis(now))
	if err != nil {
		return invited, err
	}
	err = s.Write(ctx, func(tx *store.Tx) error {
		if err := tx.AffectOne(ctx, `UPDATE imported_members SET mail_due_at = ? WHERE account_id = ? AND mail_due_at BETWEEN 1 AND ?`,
			col.Millis(now.Add(retryAfter)), invited.Account, col.Millis(now)); err != nil {
			return err
		}
		return tx.InsertRows(ctx, linkColumns, [][]any{newLink(tx, invited.Account, &invited.Secret)}, "")
	})
	return invited, err
}

// SettleMail takes a mail off the queue: sent, or refused for good.
func SettleMail(ctx context.Context, s *store.Store, account int64, sent bool) error {
	var at time.Time
	if sent {
		at = s.Now()
	}
	return s.Exec(ctx, `UPDATE imported_members SET mail_due_at = 0, mailed_at = ? WHERE account_id = ? AND mail_due_at > 0`, col.Millis(at), account)
}
