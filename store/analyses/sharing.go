package analyses

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/audit"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// linkLength gives 80 random bits.
const linkLength = 16

// ErrBarred refuses to share an analysis whose link a moderator has withdrawn.
var ErrBarred = errors.New("a moderator has withdrawn the analysis")

// Share gives an analysis a link, or returns the one that it has.
func Share(ctx context.Context, s *store.Store, account int64, key string) (link string, err error) {
	err = s.Write(ctx, func(tx *store.Tx) error {
		a, err := query.One(ctx, tx, listed, `SELECT `+columns+` FROM analyses n WHERE n.account_id = ? AND n.own_key = ?`+tx.SQL.ForUpdate, account, key)
		if link = a.Link; err != nil || a.Barred || link != "" {
			return query.RefuseIf(a.Barred, ErrBarred, err)
		}
		link = strings.ToLower(rand.Text()[:linkLength])
		return tx.Exec(ctx, `UPDATE analyses SET link = ? WHERE account_id = ? AND own_key = ?`, link, account, key)
	})
	return link, err
}

// Withdraw ends a link for good: sharing again makes another.
func Withdraw(ctx context.Context, s *store.Store, account int64, key string) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		return tx.AffectOne(ctx, `UPDATE analyses SET link = '' WHERE account_id = ? AND own_key = ?`, account, key)
	})
}

// Shared is an analysis as its link shows it.
type Shared struct {
	Analysis
	Author string
	// Silenced says that the author is muted or banned just now.
	Silenced bool
}

// ByLink returns a shared analysis, or ErrNotFound.
func ByLink(ctx context.Context, s *store.Store, link string) (Shared, error) {
	now := col.Millis(s.Now())
	return query.One(ctx, s.Reader, func(a *Shared) []any { return append(whole(&a.Analysis), &a.Author, &a.Silenced) },
		`SELECT `+columns+`, n.stamps, n.tree, a.nick, a.muted_until > ? OR a.banned_until > ?
		FROM analyses n JOIN accounts a ON a.id = n.account_id WHERE n.link = ? AND n.link <> ''`, now, now, col.Clip(link, 2*linkLength))
}

// Bar is a moderator's withdrawal, after which the analysis stays its author's but cannot be shared.
// The audit log keeps the beginning of its text.
func Bar(ctx context.Context, s *store.Store, by int64, a Analysis, text string) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		err := tx.AffectOne(ctx, `UPDATE analyses SET link = '', barred = 1 WHERE account_id = ? AND own_key = ? AND barred = 0`, a.Account, a.Key)
		if err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Deed{Actor: by, Action: "withdraw-analysis", Account: a.Account, Subject: a.Path(), Detail: text})
	})
}

// Path is the address of its link.
func (a Analysis) Path() string { return "/a/" + a.Link }
