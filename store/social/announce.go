package social

import (
	"context"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
)

// Announce delivers a letter of the hall's own, which no pace or mail setting holds back. The sender keeps no copy.
func Announce(ctx context.Context, tx *store.Tx, sender, recipient int64, subject, body string) error {
	id, err := tx.Insert(ctx, `INSERT INTO letters (sender_id, subject, body, sent_at, discarded) VALUES (?, ?, ?, ?, 1)`,
		sender, col.Clip(subject, LongestSubject), col.Clip(body, LongestBody), col.Millis(tx.Store.Now()))
	if err != nil {
		return err
	}
	return tx.Exec(ctx, `INSERT INTO deliveries (recipient_id, letter_id) VALUES (?, ?)`, recipient, id)
}
