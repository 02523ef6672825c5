package social

import (
	"context"
	"fmt"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/users"
)

// The limits of a letter or a post.
const (
	LongestSubject = 120 // also of a topic's title
	LongestBody    = 5000
	MaxRecipients  = 10
)

// letterPace is the time within which a sender's letters are counted.
const letterPace = time.Hour

// NotAcceptedError names a recipient who does not take the sender's letters, without saying why.
type NotAcceptedError struct{ Nick string }

func (e *NotAcceptedError) Error() string { return e.Nick + " does not accept this sender's mail" }

// SendLetter delivers a letter to every recipient or to none. It refuses with
// ErrMuted, ErrTooSoon or a *NotAcceptedError.
func SendLetter(ctx context.Context, s *store.Store, sender int64, recipients []users.Account, subject, body string) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		err := checkPace(ctx, tx, sender, pace{10, letterPace}, pace{60, letterPace},
			`SELECT COUNT(*) FROM sendings WHERE sender_id = ? AND sent_at > ?`)
		if err != nil {
			return err
		}
		if err := tx.Exec(ctx, `INSERT INTO sendings (sender_id, sent_at) VALUES (?, ?)`, sender, col.Millis(s.Now())); err != nil {
			return err
		}
		id, err := tx.Insert(ctx, `INSERT INTO letters (sender_id, subject, body, sent_at) VALUES (?, ?, ?, ?)`,
			sender, col.Clip(subject, LongestSubject), col.Clip(body, LongestBody), col.Millis(s.Now()))
		if err != nil {
			return err
		}
		var rows [][]any
		for _, recipient := range recipients {
			if err := checkAccepts(ctx, tx, recipient, sender); err != nil {
				return err
			}
			n := bell.Notice{Account: recipient.ID, Kind: "letter.new", Key: letterKey(id), From: sender, Link: fmt.Sprint("/mail/", id)}
			if err := bell.Post(ctx, tx, n); err != nil {
				return err
			}
			rows = append(rows, []any{recipient.ID, id})
		}
		return tx.InsertRows(ctx, "deliveries (recipient_id, letter_id)", rows, tx.SQL.Upsert("recipient_id, letter_id"))
	})
}

func letterKey(letter int64) string { return fmt.Sprint("letter:", letter) }

func checkAccepts(ctx context.Context, tx *store.Tx, recipient users.Account, sender int64) error {
	refusal := &NotAcceptedError{Nick: recipient.Nick}
	blocked, err := eitherBlocks(ctx, tx, recipient.ID, sender)
	if err := query.RefuseIf(blocked || recipient.Kind != users.Member || !recipient.Deleted.IsZero(), refusal, err); err != nil {
		return err
	}
	closed, err := query.Exists(ctx, tx, `SELECT 1 FROM profiles p JOIN accounts a ON a.id = p.account_id
		WHERE p.account_id = ? AND (p.mail_from = 'nobody' OR (p.mail_from = 'contacts' OR a.child = 1 AND a.school_group = 0)
		AND NOT EXISTS (SELECT 1 FROM contacts c WHERE c.account_id = p.account_id AND c.contact_id = ?))`, recipient.ID, sender)
	return query.RefuseIf(closed, refusal, err)
}

// PurgeLetters removes letters older than a year, with their deliveries.
func PurgeLetters(ctx context.Context, s *store.Store, now time.Time) error {
	if err := s.Purge(ctx, "sendings", "id", `sent_at <= ?`, col.Millis(now.Add(-letterPace))); err != nil {
		return err
	}
	for {
		old, err := query.Values[int64](ctx, s.Reader, `SELECT id FROM letters WHERE sent_at < ? LIMIT ?`, col.Millis(now.AddDate(-1, 0, 0)), query.ListLimit)
		if err != nil || len(old) == 0 {
			return err
		}
		if err := s.Write(ctx, func(tx *store.Tx) error { return deleteLetters(ctx, tx, old) }); err != nil {
			return err
		}
	}
}

func deleteLetters(ctx context.Context, tx *store.Tx, letters []int64) error {
	return query.InChunks(letters, func(list string, ids []any) error {
		if err := tx.Exec(ctx, `DELETE FROM deliveries WHERE letter_id IN `+list, ids...); err != nil {
			return err
		}
		return tx.Exec(ctx, `DELETE FROM letters WHERE id IN `+list, ids...)
	})
}
