// Package users keeps accounts, with their credentials, profiles and sessions.
package users

import (
	"context"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/query"
)

// Kind tells what stands behind an account.
type Kind string

// The kinds of account.
const (
	Member   Kind = "member"
	Guest    Kind = "guest"
	Bot      Kind = "bot"      // an outside program with an API key
	Computer Kind = "computer" // the built-in engine
)

// Forever is the end of a ban or mute that has none.
var Forever = time.Date(9999, time.January, 1, 0, 0, 0, 0, time.UTC)

// Account is a member, a guest or a program.
type Account struct {
	ID           int64
	Kind         Kind
	Role         Role
	Nick         string
	PasswordHash string `json:"-"`
	Email        string
	Language     string
	Country      string
	Created      time.Time
	Seen         time.Time
	MutedUntil   time.Time
	MuteReason   string
	BannedUntil  time.Time
	BanReason    string
	Deleted      time.Time
	Child        bool // under 18 by their profile, or a pupil; then Country and Seen are empty
	School
}

// Banned reports whether a ban is in force.
func (a Account) Banned(now time.Time) bool { return a.BannedUntil.After(now) }

// Muted reports whether a mute is in force.
func (a Account) Muted(now time.Time) bool { return a.MutedUntil.After(now) }

// Columns go with Fields, for the table under the name a.
const Columns = `a.id, a.kind, a.role, a.nick, a.password_hash, a.email, a.language, a.country,
	a.created_at, a.seen_at, a.muted_until, a.banned_until, a.deleted_at, a.child, a.mute_reason, a.ban_reason, ` + schoolColumns

// Fields gives the places that Columns are read into.
func Fields(a *Account) []any {
	return []any{
		&a.ID, &a.Kind, &a.Role, &a.Nick, &a.PasswordHash, &a.Email, &a.Language, &a.Country,
		col.AsTime(&a.Created), col.AsTime(&a.Seen), col.AsTime(&a.MutedUntil), col.AsTime(&a.BannedUntil), col.AsTime(&a.Deleted), &a.Child,
		&a.MuteReason, &a.BanReason, &a.Group, &a.Teacher, &a.Teaches,
	}
}

// NewAccount is what an account starts with.
type NewAccount struct {
	Kind         Kind // Member if empty; only Computer may take a name that the hall reserves
	Nick         string
	PasswordHash string
	Email        string
	Language     string
}

// Create adds an account, or returns ErrBadNick or ErrNickTaken.
func Create(ctx context.Context, s *store.Store, account NewAccount) (created Account, err error) {
	err = s.WriteGrouped(ctx, func(ctx context.Context, tx *store.Tx) (err error) {
		created, err = CreateIn(ctx, tx, account)
		return err
	})
	return created, err
}

// CreateIn is Create as part of a transaction.
func CreateIn(ctx context.Context, tx *store.Tx, account NewAccount) (_ Account, err error) {
	if account.Kind == "" {
		account.Kind = Member
	}
	if account.Nick, err = allowedNick(account.Nick, account.Kind); err != nil {
		return Account{}, err
	}
	created, err := insertAccount(ctx, tx, account)
	if err != nil {
		return Account{}, err
	}
	// Only now, since the insert has waited for any deletion that was giving the nickname up.
	held, err := isHeld(ctx, tx, account.Nick, tx.Store.Now())
	return created, query.RefuseIf(held, ErrNickTaken, err)
}

func insertAccount(ctx context.Context, tx *store.Tx, n NewAccount) (_ Account, err error) {
	now := col.FromMillis(col.Millis(tx.Store.Now()))
	a := Account{
		Kind: n.Kind, Nick: n.Nick, PasswordHash: n.PasswordHash, Email: n.Email, Language: col.Clip(n.Language, 16),
		Created: now, Seen: now,
	}
	a.ID, err = tx.Insert(ctx, `INSERT INTO accounts
		(kind, nick, nick_key, password_hash, email, language, created_at, created_day, seen_at, seen_day)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		a.Kind, a.Nick, col.NickKey(a.Nick), a.PasswordHash, a.Email, a.Language, col.Millis(now), tx.Store.Day(now), col.Millis(now), tx.Store.Day(now))
	if dialect.IsDuplicate(err) {
		err = ErrNickTaken
	}
	return a, err
}

// ByNick returns the account with this nickname or one that looks like it, or ErrNotFound.
func ByNick(ctx context.Context, s *store.Store, nick string) (Account, error) {
	return query.One(ctx, s.Reader, Fields, `SELECT `+Columns+` FROM accounts a WHERE a.nick_key = ?`, col.NickKey(nick))
}

// NewestMembers returns the latest members in good standing, newest first, but for children.
func NewestMembers(ctx context.Context, s *store.Store, limit int) ([]Account, error) {
	return query.All(ctx, s.Reader, Fields, `SELECT `+Columns+` FROM accounts a
		WHERE a.kind = 'member' AND a.deleted_at = 0 AND a.child + 0 = 0 AND a.banned_until + 0 <= ?
		ORDER BY a.created_at DESC, a.id DESC LIMIT ?`, col.Millis(s.Now()), limit)
}

// Lock returns an account and locks its row. A deleted one is ErrNotFound.
func Lock(ctx context.Context, tx *store.Tx, id int64) (Account, error) {
	return query.One(ctx, tx, Fields, `SELECT `+Columns+` FROM accounts a WHERE a.id = ? AND a.deleted_at = 0`+tx.SQL.ForUpdate, id)
}

// Search returns the accounts of any kind whose nickname begins with the text, and their number.
func Search(ctx context.Context, s *store.Store, text string, span store.Span) (accounts []Account, total int, err error) {
	var where query.Conditions
	first, beyond := col.NickKeysFrom(text)
	where.Add(`a.nick_key >= ? AND a.nick_key < ?`, first, beyond)
	return query.Page(ctx, s.Reader, Fields, Columns, `accounts a`, where, `a.nick_key`+span.SQL())
}
