package store

import (
	"context"
	"time"
)

// The limits of a letter or a post.
const (
	LongestSubject = 120 // also of a topic's title
	LongestBody    = 5000
	MaxRecipients  = 10
)

// letterPace is the time within which a sender's letters are counted.
const letterPace = time.Hour

// MailFrom says whose letters a member accepts.
type MailFrom string

// The choices of MailFrom.
const (
	MailFromAll      MailFrom = "all"
	MailFromContacts MailFrom = "contacts"
	MailFromNobody   MailFrom = "nobody"
)

// NotAcceptedError names a recipient who does not take the sender's letters, without saying why.
type NotAcceptedError struct{ Nick string }

func (e *NotAcceptedError) Error() string { return e.Nick + " does not accept this sender's mail" }

// SetMailFrom keeps whose letters an account accepts.
func (s *Store) SetMailFrom(ctx context.Context, account int64, from MailFrom) error {
	return s.exec(ctx, `INSERT INTO profiles (account_id, mail_from) VALUES (?, ?)`+s.sql.upsert("account_id", "mail_from"), account, from)
}

// SendLetter delivers a letter to every recipient or to none. It refuses with
// ErrMuted, ErrTooSoon or a *NotAcceptedError.
func (s *Store) SendLetter(ctx context.Context, sender int64, recipients []Account, subject, body string) error {
	return s.write(ctx, func(tx *tx) error {
		err := tx.checkPace(ctx, sender, pace{10, letterPace}, pace{60, letterPace},
			`SELECT COUNT(*) FROM sendings WHERE sender_id = ? AND sent_at > ?`)
		if err != nil {
			return err
		}
		if err := tx.exec(ctx, `INSERT INTO sendings (sender_id, sent_at) VALUES (?, ?)`, sender, millis(s.now())); err != nil {
			return err
		}
		id, err := tx.insert(ctx, `INSERT INTO letters (sender_id, subject, body, sent_at) VALUES (?, ?, ?, ?)`,
			sender, clip(subject, LongestSubject), clip(body, LongestBody), millis(s.now()))
		if err != nil {
			return err
		}
		var rows [][]any
		for _, recipient := range recipients {
			if err := tx.checkAccepts(ctx, recipient, sender); err != nil {
				return err
			}
			rows = append(rows, []any{recipient.ID, id})
		}
		return tx.insertRows(ctx, "deliveries (recipient_id, letter_id)", rows, tx.sql.upsert("recipient_id, letter_id"))
	})
}

func (t *tx) checkAccepts(ctx context.Context, recipient Account, sender int64) error {
	refusal := &NotAcceptedError{Nick: recipient.Nick}
	blocked, err := eitherBlocks(ctx, t, recipient.ID, sender)
	if err := refuseIf(blocked || recipient.Kind != Member || !recipient.Deleted.IsZero(), refusal, err); err != nil {
		return err
	}
	closed, err := exists(ctx, t, `SELECT 1 FROM profiles p JOIN accounts a ON a.id = p.account_id
		WHERE p.account_id = ? AND (p.mail_from = 'nobody' OR (p.mail_from = 'contacts' OR a.child = 1)
		AND NOT EXISTS (SELECT 1 FROM contacts c WHERE c.account_id = p.account_id AND c.contact_id = ?))`, recipient.ID, sender)
	return refuseIf(closed, refusal, err)
}

func init() { chores = append(chores, (*Store).purgeLetters) }

// purgeLetters removes letters older than a year, with their deliveries.
func (s *Store) purgeLetters(ctx context.Context, now time.Time) error {
	if err := s.purge(ctx, "sendings", "id", `sent_at <= ?`, millis(now.Add(-letterPace))); err != nil {
		return err
	}
	for {
		old, err := queryValues[int64](ctx, s.db, `SELECT id FROM letters WHERE sent_at < ? LIMIT ?`, millis(now.AddDate(-1, 0, 0)), listLimit)
		if err != nil || len(old) == 0 {
			return err
		}
		if err := s.write(ctx, func(tx *tx) error { return tx.deleteLetters(ctx, old) }); err != nil {
			return err
		}
	}
}

func (t *tx) deleteLetters(ctx context.Context, letters []int64) error {
	return inChunks(letters, func(list string, ids []any) error {
		if err := t.exec(ctx, `DELETE FROM deliveries WHERE letter_id IN `+list, ids...); err != nil {
			return err
		}
		return t.exec(ctx, `DELETE FROM letters WHERE id IN `+list, ids...)
	})
}
