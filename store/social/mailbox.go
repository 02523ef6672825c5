package social

import (
	"context"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// Letter is a message in a mailbox.
type Letter struct {
	ID      int64
	From    string
	To      []string
	Subject string
	Body    string
	Sent    time.Time
	Unread  bool // by the member who asked
}

// UnreadLetters counts the letters that an account has not opened.
func UnreadLetters(ctx context.Context, s *store.Store, account int64) (int, error) {
	return query.Value[int](ctx, s.Reader, `SELECT COUNT(*) FROM deliveries WHERE recipient_id = ? AND unread = 1`, account)
}

// Inbox returns the letters that an account has received and kept, newest first.
func Inbox(ctx context.Context, s *store.Store, account int64, span store.Span) ([]Letter, error) {
	return readLetters(ctx, s, `d.recipient_id IS NOT NULL AND d.discarded = 0 ORDER BY d.letter_id DESC`+span.SQL(), account)
}

// SentLetters returns the letters that an account has sent and kept, newest first.
func SentLetters(ctx context.Context, s *store.Store, account int64, span store.Span) ([]Letter, error) {
	return readLetters(ctx, s, `l.sender_id = ? AND l.discarded = 0 ORDER BY l.sent_at DESC, l.id DESC`+span.SQL(), account, account)
}

// OpenLetter returns a letter and marks it read. A letter that is not in the
// account's own mailbox is ErrNotFound.
func OpenLetter(ctx context.Context, s *store.Store, account, id int64) (Letter, error) {
	found, err := readLetters(ctx, s, `l.id = ? AND (d.discarded = 0 OR l.sender_id = ? AND l.discarded = 0)`, account, id, account)
	if err := query.RefuseIf(len(found) == 0, store.ErrNotFound, err); err != nil {
		return Letter{}, err
	}
	if found[0].Unread {
		err = s.Write(ctx, func(tx *store.Tx) error {
			if err := tx.Exec(ctx, `UPDATE deliveries SET unread = 0 WHERE recipient_id = ? AND letter_id = ?`, account, id); err != nil {
				return err
			}
			return bell.ReadIn(ctx, tx, account, letterKey(id))
		})
	}
	return found[0], err
}

// DiscardLetter takes a letter out of one account's mailbox, or returns ErrNotFound.
func DiscardLetter(ctx context.Context, s *store.Store, account, id int64) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		found, err := discard(ctx, tx, account, `(?)`, []any{id})
		if err := query.RefuseIf(found == 0, store.ErrNotFound, err); err != nil {
			return err
		}
		return bell.Withdraw(ctx, tx, letterKey(id), account)
	})
}

// EmptyMailbox discards every letter that an account holds.
func EmptyMailbox(ctx context.Context, tx *store.Tx, account int64) error {
	letters, err := query.Values[int64](ctx, tx, `SELECT id FROM letters WHERE sender_id = ? AND discarded = 0
		UNION SELECT letter_id FROM deliveries WHERE recipient_id = ? AND discarded = 0`, account, account)
	if err != nil {
		return err
	}
	return query.InChunks(letters, func(list string, ids []any) error {
		_, err := discard(ctx, tx, account, list, ids)
		return err
	})
}

// discard takes letters out of a mailbox, deletes those that nobody else holds, and returns how many copies it found.
func discard(ctx context.Context, tx *store.Tx, account int64, list string, ids []any) (int64, error) {
	// Locked, or two who discard at once would each leave the letter to the other.
	if _, err := query.Values[int64](ctx, tx, `SELECT id FROM letters WHERE id IN `+list+tx.SQL.ForUpdate, ids...); err != nil {
		return 0, err
	}
	args := append([]any{account}, ids...)
	received, err := tx.Affect(ctx, `UPDATE deliveries SET discarded = 1, unread = 0 WHERE recipient_id = ? AND letter_id IN `+list, args...)
	if err != nil {
		return 0, err
	}
	sent, err := tx.Affect(ctx, `UPDATE letters SET discarded = 1 WHERE sender_id = ? AND id IN `+list, args...)
	if err != nil {
		return 0, err
	}
	unheld, err := query.Values[int64](ctx, tx, `SELECT id FROM letters l WHERE id IN `+list+` AND discarded = 1
		AND NOT EXISTS (SELECT 1 FROM deliveries d WHERE d.letter_id = l.id AND d.discarded = 0)`, ids...)
	if err != nil {
		return 0, err
	}
	return received + sent, deleteLetters(ctx, tx, unheld)
}

// readLetters joins each letter, as l, to its delivery to the first argument, as d.
func readLetters(ctx context.Context, s *store.Store, where string, args ...any) ([]Letter, error) {
	letters, err := query.All(ctx, s.Reader, func(l *Letter) []any {
		return []any{&l.ID, &l.From, &l.Subject, &l.Body, col.AsTime(&l.Sent), &l.Unread}
	}, `SELECT l.id, a.nick, l.subject, l.body, l.sent_at, COALESCE(d.unread, 0) FROM letters l JOIN accounts a ON a.id = l.sender_id
		LEFT JOIN deliveries d ON d.letter_id = l.id AND d.recipient_id = ? WHERE `+where, args...)
	if err != nil {
		return nil, err
	}
	byID := map[int64]*Letter{}
	ids := make([]int64, len(letters))
	for i := range letters {
		byID[letters[i].ID], ids[i] = &letters[i], letters[i].ID
	}
	return letters, query.InChunks(ids, func(list string, args []any) error {
		return query.Each(ctx, s.Reader, func(row query.Row) error {
			var id int64
			var nick string
			if err := row.Scan(&id, &nick); err != nil {
				return err
			}
			byID[id].To = append(byID[id].To, nick)
			return nil
		}, `SELECT d.letter_id, a.nick FROM deliveries d JOIN accounts a ON a.id = d.recipient_id
			WHERE d.letter_id IN `+list+` ORDER BY a.nick_key`, args...)
	})
}
