package users

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// ResetLinkLife is how long a link for setting a new password works.
const ResetLinkLife = 3 * time.Hour

// SetPassword replaces a password's hash, and ends every session but except, which may be 0.
func SetPassword(ctx context.Context, s *store.Store, account int64, hash string, except int64) error {
	return s.Write(ctx, func(tx *store.Tx) error { return replacePassword(ctx, tx, account, hash, except) })
}

func replacePassword(ctx context.Context, tx *store.Tx, account int64, hash string, except int64) error {
	if err := tx.AffectOne(ctx, `UPDATE accounts SET password_hash = ? WHERE id = ? AND deleted_at = 0`, hash, account); err != nil {
		return err
	}
	if err := voidResetLinks(ctx, tx, account); err != nil {
		return err
	}
	return EndSessionsIn(ctx, tx, account, except)
}

func voidResetLinks(ctx context.Context, tx *store.Tx, account int64) error {
	return tx.Exec(ctx, `DELETE FROM reset_links WHERE account_id = ?`, account)
}

// SetEmail replaces an account's address. Links sent to the old one stop working.
func SetEmail(ctx context.Context, s *store.Store, account int64, email string) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Exec(ctx, `UPDATE accounts SET email = ? WHERE id = ?`, col.Clip(email, 254), account); err != nil {
			return err
		}
		if err := bell.CloseOldMail(ctx, tx, account, email); err != nil {
			return err
		}
		return voidResetLinks(ctx, tx, account)
	})
}

// SetLanguage keeps an account's choice of language.
func SetLanguage(ctx context.Context, s *store.Store, account int64, language string) error {
	return s.Exec(ctx, `UPDATE accounts SET language = ? WHERE id = ?`, col.Clip(language, 16), account)
}

// ByEmail returns the first few members with exactly this address; a family may share one.
func ByEmail(ctx context.Context, s *store.Store, email string) ([]Account, error) {
	if email == "" {
		return nil, nil
	}
	return query.All(ctx, s.Reader, Fields,
		`SELECT `+Columns+` FROM accounts a WHERE a.email = ? ORDER BY a.id LIMIT 5`, col.Clip(email, 254))
}

// NewResetLink returns the secret of a one-time link, /reset/{secret}, that sets an account's password.
func NewResetLink(ctx context.Context, s *store.Store, account int64) (secret string, err error) {
	err = s.Write(ctx, func(tx *store.Tx) (err error) {
		secret, err = NewResetLinkIn(ctx, tx, account)
		return err
	})
	return secret, err
}

// NewResetLinkIn is NewResetLink as part of a transaction.
func NewResetLinkIn(ctx context.Context, tx *store.Tx, account int64) (string, error) {
	secret := rand.Text()
	return secret, tx.Exec(ctx, `INSERT INTO reset_links (secret_hash, account_id, expires_at) VALUES (?, ?, ?)`,
		col.HashSecret(secret), account, col.Millis(tx.Store.Now().Add(ResetLinkLife)))
}

// ByResetLink returns whose password a link would set, or ErrNotFound if it is used, expired or invented.
func ByResetLink(ctx context.Context, s *store.Store, secret string) (Account, error) {
	return query.One(ctx, s.Reader, Fields, `SELECT `+Columns+` FROM reset_links r JOIN accounts a ON a.id = r.account_id
		WHERE r.secret_hash = ? AND r.expires_at > ? AND a.kind = 'member' AND a.deleted_at = 0`, col.HashSecret(secret), col.Millis(s.Now()))
}

// UseResetLink sets a password and ends all of the account's sessions, or returns ErrNotFound as ByResetLink does.
func UseResetLink(ctx context.Context, s *store.Store, secret, hash string) error {
	account, err := ByResetLink(ctx, s, secret)
	if err != nil {
		return err
	}
	return s.Write(ctx, func(tx *store.Tx) error {
		if err := tx.AffectOne(ctx, `DELETE FROM reset_links WHERE secret_hash = ?`, col.HashSecret(secret)); err != nil {
			return err
		}
		return replacePassword(ctx, tx, account.ID, hash, 0)
	})
}
