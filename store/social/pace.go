package social

import (
	"context"
	"errors"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/users"
)

// Why a letter or a post is refused.
var (
	ErrMuted   = errors.New("the account is muted")
	ErrTooSoon = errors.New("the account has written too much too quickly")
)

// newcomerTime is how long a new account writes at a slower pace.
const newcomerTime = 3 * 24 * time.Hour

// pace allows so many writings within a time.
type pace struct {
	most   int
	within time.Duration
}

// checkPace holds an author to a pace across processes. Count counts the
// author's writings after a time.
func checkPace(ctx context.Context, tx *store.Tx, author int64, newcomer, usual pace, count string) error {
	account, err := query.One(ctx, tx, users.Fields, `SELECT `+users.Columns+` FROM accounts a WHERE a.id = ?`+tx.SQL.ForUpdate, author)
	now := tx.Store.Now()
	if err := query.RefuseIf(account.Muted(now), ErrMuted, err); err != nil {
		return err
	}
	allowed := usual
	if now.Sub(account.Created) < newcomerTime && account.Role == "" {
		allowed = newcomer
	}
	written, err := query.Value[int](ctx, tx, count, author, col.Millis(now.Add(-allowed.within)))
	return query.RefuseIf(written >= allowed.most, ErrTooSoon, err)
}
