package bell

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

const (
	// ConfirmationLife is how long a link that confirms an address works.
	ConfirmationLife = 24 * time.Hour
	// MaxConfirmations is how many such links may be out for one account, and for one address.
	MaxConfirmations = 5
)

// ErrTooManyLinks refuses a link beyond MaxConfirmations.
var ErrTooManyLinks = errors.New("too many links to confirm an address")

// MailAddress returns a member's address if they have confirmed it, or else ErrNotFound.
func MailAddress(ctx context.Context, s *store.Store, account int64) (string, error) {
	return query.Value[string](ctx, s.Reader, `SELECT r.address FROM bell_routes r JOIN accounts a ON a.id = r.account_id
		WHERE r.account_id = ? AND r.channel = ? AND `+routeStands, account, Mail)
}

// NewConfirmation returns the secret of a link that confirms an address, while that is the account's.
func NewConfirmation(ctx context.Context, s *store.Store, account int64, address string) (string, error) {
	secret, now := rand.Text(), s.Now()
	return secret, s.Write(ctx, func(tx *store.Tx) error {
		if _, err := query.Value[int64](ctx, tx, `SELECT id FROM accounts WHERE id = ?`+tx.SQL.ForUpdate, account); err != nil {
			return err
		}
		out, err := query.Value[int](ctx, tx, `SELECT COUNT(*) FROM bell_confirmations
			WHERE (account_id = ? OR LOWER(address) = LOWER(?)) AND expires_at > ?`, account, address, col.Millis(now))
		if err := query.RefuseIf(out >= MaxConfirmations, ErrTooManyLinks, err); err != nil {
			return err
		}
		return tx.Exec(ctx, `INSERT INTO bell_confirmations (secret_hash, account_id, address, expires_at) VALUES (?, ?, ?, ?)`,
			col.HashSecret(secret), account, address, col.Millis(now.Add(ConfirmationLife)))
	})
}

// CancelConfirmation forgets a link that could not be sent.
func CancelConfirmation(ctx context.Context, s *store.Store, secret string) error {
	return s.Exec(ctx, `DELETE FROM bell_confirmations WHERE secret_hash = ?`, col.HashSecret(secret))
}

// Mailbox is a member's address.
type Mailbox struct {
	Account int64
	Nick    string
	Address string
}

func mailboxFields(m *Mailbox) []any { return []any{&m.Account, &m.Nick, &m.Address} }

// ByConfirmation returns what a link would confirm, or ErrNotFound if it has expired or the account has another address by now.
func ByConfirmation(ctx context.Context, s *store.Store, secret string) (Mailbox, error) {
	return query.One(ctx, s.Reader, mailboxFields, `SELECT a.id, a.nick, a.email FROM bell_confirmations c JOIN accounts a ON a.id = c.account_id
		WHERE c.secret_hash = ? AND c.expires_at > ? AND c.address = a.email`, col.HashSecret(secret), col.Millis(s.Now()))
}

// Confirm has notices sent to an address from now on. Doing it again changes nothing.
func Confirm(ctx context.Context, s *store.Store, m Mailbox) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		if _, err := query.Value[int64](ctx, tx, `SELECT id FROM accounts WHERE id = ? AND email = ?`+tx.SQL.ForUpdate, m.Account, m.Address); err != nil {
			return err
		}
		if err := CloseOldMail(ctx, tx, m.Account, m.Address); err != nil {
			return err
		}
		if open, err := query.Exists(ctx, tx, `SELECT 1 FROM bell_routes WHERE account_id = ? AND channel = ?`, m.Account, Mail); err != nil || open {
			return err
		}
		return tx.Exec(ctx, `INSERT INTO bell_routes (account_id, channel, handle, address) VALUES (?, ?, ?, ?)`, m.Account, Mail, rand.Text(), m.Address)
	})
}

// CloseOldMail forgets a member's confirmed address, unless it is the current one.
func CloseOldMail(ctx context.Context, tx *store.Tx, account int64, current string) error {
	return closeRoutes(ctx, tx, `account_id = ? AND channel = ? AND address <> ?`, account, Mail, current)
}

// ByHandle returns the address that a link unsubscribes, or ErrNotFound.
func ByHandle(ctx context.Context, s *store.Store, handle string) (Mailbox, error) {
	return query.One(ctx, s.Reader, mailboxFields, `SELECT a.id, a.nick, r.address FROM bell_routes r JOIN accounts a ON a.id = r.account_id
		WHERE r.handle = ? AND r.channel = ?`, col.Clip(handle, 64), Mail)
}
