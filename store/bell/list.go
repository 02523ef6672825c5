package bell

import (
	"context"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// List returns a page of a member's notices, newest first, and their number.
func List(ctx context.Context, s *store.Store, account int64, span store.Span) (notices []Notice, total int, err error) {
	var where query.Conditions
	where.Add(`n.account_id = ? AND n.expires_at + 0 > ?`, account, col.Millis(s.Now()))
	return query.Page(ctx, s.Reader, noticeFields, noticeColumns, noticeTables, where, `n.id DESC`+span.SQL())
}

// Unread counts the notices that a member has yet to read.
func Unread(ctx context.Context, s *store.Store, account int64) (int, error) {
	return query.Value[int](ctx, s.Reader, `SELECT COUNT(*) FROM bell_notices WHERE account_id = ? AND read_at = 0 AND expires_at + 0 > ?`,
		account, col.Millis(s.Now()))
}

// Read marks some of a member's notices as read, so that they are not sent.
func Read(ctx context.Context, s *store.Store, account int64, notices ...int64) error {
	return query.InChunks(notices, func(list string, ids []any) error {
		return s.Exec(ctx, `UPDATE bell_notices SET read_at = ? WHERE account_id = ? AND read_at = 0 AND id IN `+list,
			append([]any{col.Millis(s.Now()), account}, ids...)...)
	})
}
