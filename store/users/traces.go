package users

import (
	"context"
	"crypto/rand"
	"errors"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/query"
)

// A trace is a cookie's secret that logs nobody in, but tells whose browser it is, so that a ban
// or a mute is not shed by coming back as somebody new. Addresses would not do: a school shares one.

// TraceLife is how long a browser is remembered once its session has ended.
const TraceLife = SessionLife

// NewTrace returns the secret of a trace of an account.
func NewTrace(ctx context.Context, s *store.Store, account int64) (string, error) {
	secret := rand.Text()
	return secret, s.Exec(ctx, `INSERT INTO traces (secret_hash, account_id, expires_at) VALUES (?, ?, ?)`,
		col.HashSecret(secret), account, col.Millis(s.Now().Add(TraceLife)))
}

// DropSessions deletes the sessions that match. Those of banned or muted accounts become traces.
func DropSessions(ctx context.Context, tx *store.Tx, where string, args ...any) error {
	now := tx.Store.Now()
	err := tx.Exec(ctx, `INSERT INTO traces (secret_hash, account_id, expires_at) SELECT secret_hash, account_id, ? FROM sessions
		WHERE EXISTS (SELECT 1 FROM accounts a WHERE a.id = sessions.account_id AND (a.banned_until > ? OR a.muted_until > ?)) AND `+where,
		append([]any{col.Millis(now.Add(TraceLife)), col.Millis(now), col.Millis(now)}, args...)...)
	if err != nil && !dialect.IsDuplicate(err) { // another request is ending the same session
		return err
	}
	return tx.Exec(ctx, `DELETE FROM sessions WHERE `+where, args...)
}

// Traced returns the account that left a trace, or the zero Account.
func Traced(ctx context.Context, s *store.Store, secret string) (Account, error) {
	account, err := query.One(ctx, s.Reader, Fields, `SELECT `+Columns+` FROM traces t JOIN accounts a ON a.id = t.account_id
		WHERE t.secret_hash = ? AND t.expires_at > ?`, col.HashSecret(secret), col.Millis(s.Now()))
	if errors.Is(err, store.ErrNotFound) {
		err = nil
	}
	return account, err
}
