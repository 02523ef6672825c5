package gateway

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/users"
)

const (
	// CodeLife is how long a code for linking works.
	CodeLife = 30 * time.Minute
	// MaxJID is the most bytes in an address that can be linked.
	MaxJID = 255
)

// ErrLinkedElsewhere refuses an address that stands for another account.
var ErrLinkedElsewhere = errors.New("the address is linked to another account")

// Member is an account with its linked address.
type Member struct {
	users.Account
	JID string
	// Focus is the game that a move without a number is for, if it comes after FocusAt; 0 for none.
	Focus   int64
	FocusAt time.Time
}

// ByJID returns the member behind a bare JID in lower case, or ErrNotFound.
func ByJID(ctx context.Context, s *store.Store, jid string) (Member, error) {
	return member(ctx, s, `l.jid = ?`, col.Clip(jid, MaxJID+1))
}

// ByAccount returns a member who has linked an address, or ErrNotFound.
func ByAccount(ctx context.Context, s *store.Store, account int64) (Member, error) {
	return member(ctx, s, `l.account_id = ?`, account)
}

func member(ctx context.Context, s *store.Store, where string, arg any) (Member, error) {
	return query.One(ctx, s.Reader, func(m *Member) []any {
		return append(users.Fields(&m.Account), &m.JID, &m.Focus, col.AsTime(&m.FocusAt))
	}, `SELECT `+users.Columns+`, l.jid, l.focus, l.focus_at FROM jabber_links l JOIN accounts a ON a.id = l.account_id
		WHERE a.deleted_at = 0 AND `+where, arg)
}

// NewCode returns a one-time code that links an address to the account, in place of any earlier code.
func NewCode(ctx context.Context, s *store.Store, account int64) (string, error) {
	code := rand.Text()[:12] // 60 bits, and short enough to type
	return code, s.Exec(ctx, `INSERT INTO jabber_codes (account_id, code_hash, expires_at) VALUES (?, ?, ?)`+
		s.SQL.Upsert("account_id", "code_hash", "expires_at"), account, hashCode(code), col.Millis(s.Now().Add(CodeLife)))
}

func hashCode(code string) string { return col.HashSecret(strings.ToUpper(code)) }

// VoidCode makes a code useless, as when others have read it.
func VoidCode(ctx context.Context, s *store.Store, code string) error {
	return s.Purge(ctx, "jabber_codes", "account_id", `code_hash = ?`, hashCode(code))
}

// Link spends a code, and makes the address its account's, in place of any other.
// A code that is used, expired or invented is ErrNotFound.
func Link(ctx context.Context, s *store.Store, code, jid string) (Member, error) {
	account, err := query.Value[int64](ctx, s.Reader, `SELECT account_id FROM jabber_codes WHERE code_hash = ? AND expires_at > ?`,
		hashCode(code), col.Millis(s.Now()))
	if err != nil || len(jid) > MaxJID {
		return Member{}, query.RefuseIf(true, store.ErrNotFound, err)
	}
	err = s.Write(ctx, func(tx *store.Tx) error {
		if _, err := users.Lock(ctx, tx, account); err != nil {
			return err
		}
		if err := tx.AffectOne(ctx, `DELETE FROM jabber_codes WHERE account_id = ? AND code_hash = ?`, account, hashCode(code)); err != nil {
			return err
		}
		if err := unlink(ctx, tx, account); err != nil {
			return err
		}
		err := tx.Exec(ctx, `INSERT INTO jabber_links (account_id, jid, linked_at) VALUES (?, ?, ?)`, account, jid, col.Millis(s.Now()))
		if dialect.IsDuplicate(err) {
			return ErrLinkedElsewhere
		} else if err != nil {
			return err
		}
		return bell.OpenJabber(ctx, tx, account)
	})
	if err != nil {
		return Member{}, err
	}
	return ByAccount(ctx, s, account)
}

// Unlink forgets an account's address, and any code that it has yet to use.
func Unlink(ctx context.Context, s *store.Store, account int64) error {
	return s.Write(ctx, func(tx *store.Tx) error { return unlink(ctx, tx, account) })
}

func unlink(ctx context.Context, tx *store.Tx, account int64) error {
	for _, table := range []string{"jabber_codes", "jabber_links", "jabber_boards"} {
		if err := tx.Exec(ctx, `DELETE FROM `+table+` WHERE account_id = ?`, account); err != nil {
			return err
		}
	}
	return bell.CloseJabber(ctx, tx, account)
}
