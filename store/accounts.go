package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/herna-hall/herna/store/internal/nickname"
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

// Why a nickname is refused.
var (
	ErrBadNick = fmt.Errorf("a nickname has %d to %d letters or digits, perhaps joined by - _ or a dot",
		nickname.Shortest, nickname.Longest)
	ErrNickTaken = errors.New("the nickname, or one that looks like it, is taken")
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
	BannedUntil  time.Time
	Deleted      time.Time
	Child        bool // under 18 by their profile; then Country and Seen are empty
}

// Banned reports whether a ban is in force.
func (a Account) Banned(now time.Time) bool { return a.BannedUntil.After(now) }

// Muted reports whether a mute is in force.
func (a Account) Muted(now time.Time) bool { return a.MutedUntil.After(now) }

// accountColumns go with accountFields, for the table under the name a.
const accountColumns = `a.id, a.kind, a.role, a.nick, a.password_hash, a.email, a.language, a.country,
	a.created_at, a.seen_at, a.muted_until, a.banned_until, a.deleted_at, a.child`

func accountFields(a *Account) []any {
	return []any{
		&a.ID, &a.Kind, &a.Role, &a.Nick, &a.PasswordHash, &a.Email, &a.Language, &a.Country,
		asTime(&a.Created), asTime(&a.Seen), asTime(&a.MutedUntil), asTime(&a.BannedUntil), asTime(&a.Deleted), &a.Child,
	}
}

// NewAccount is what an account starts with.
type NewAccount struct {
	kind         Kind // Member if empty; only Computer may take a name that the hall reserves
	Nick         string
	PasswordHash string
	Email        string
	Language     string
}

// CheckNick returns the error that CreateAccount would give for a member's nickname.
// It lets a caller refuse before it hashes a password.
func (s *Store) CheckNick(ctx context.Context, nick string) error {
	nick, err := allowedNick(nick, Member)
	if err != nil {
		return err
	}
	taken, err := exists(ctx, s.db, `SELECT 1 FROM accounts WHERE nick_key = ?`, nickKey(nick))
	if err == nil && !taken {
		taken, err = isHeld(ctx, s.db, nick, s.now())
	}
	return refuseIf(taken, ErrNickTaken, err)
}

func allowedNick(typed string, kind Kind) (string, error) {
	nick, ok := nickname.Clean(typed)
	switch {
	case !ok:
		return "", ErrBadNick
	case kind != Computer && nickname.Reserved(nick):
		return "", ErrNickTaken
	}
	return nick, nil
}

// nickKey returns what accounts.nick_key holds for a nickname.
func nickKey(nick string) string { return nickname.Key(clip(nick, 100)) }

// CreateAccount adds an account, or returns ErrBadNick or ErrNickTaken.
func (s *Store) CreateAccount(ctx context.Context, account NewAccount) (created Account, err error) {
	err = s.writeGrouped(ctx, func(ctx context.Context, tx *tx) (err error) {
		created, err = tx.createAccount(ctx, account)
		return err
	})
	return created, err
}

func (t *tx) createAccount(ctx context.Context, account NewAccount) (_ Account, err error) {
	if account.kind == "" {
		account.kind = Member
	}
	if account.Nick, err = allowedNick(account.Nick, account.kind); err != nil {
		return Account{}, err
	}
	created, err := t.insertAccount(ctx, account)
	if err != nil {
		return Account{}, err
	}
	// Only now, since the insert has waited for any deletion that was giving the nickname up.
	held, err := isHeld(ctx, t, account.Nick, t.store.now())
	return created, refuseIf(held, ErrNickTaken, err)
}

func (t *tx) insertAccount(ctx context.Context, n NewAccount) (_ Account, err error) {
	now := fromMillis(millis(t.store.now()))
	a := Account{
		Kind: n.kind, Nick: n.Nick, PasswordHash: n.PasswordHash, Email: n.Email, Language: clip(n.Language, 16),
		Created: now, Seen: now,
	}
	a.ID, err = t.insert(ctx, `INSERT INTO accounts
		(kind, nick, nick_key, password_hash, email, language, created_at, created_day, seen_at, seen_day)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		a.Kind, a.Nick, nickKey(a.Nick), a.PasswordHash, a.Email, a.Language, millis(now), t.store.day(now), millis(now), t.store.day(now))
	if isDuplicate(err) {
		err = ErrNickTaken
	}
	return a, err
}

// AccountByNick returns the account with this nickname or one that looks like it, or ErrNotFound.
func (s *Store) AccountByNick(ctx context.Context, nick string) (Account, error) {
	return queryOne(ctx, s.db, accountFields, `SELECT `+accountColumns+` FROM accounts a WHERE a.nick_key = ?`, nickKey(nick))
}

// NewestMembers returns the latest members in good standing, newest first, but for children.
func (s *Store) NewestMembers(ctx context.Context, limit int) ([]Account, error) {
	return queryAll(ctx, s.db, accountFields, `SELECT `+accountColumns+` FROM accounts a
		WHERE a.kind = 'member' AND a.deleted_at = 0 AND a.child + 0 = 0 AND a.banned_until + 0 <= ?
		ORDER BY a.created_at DESC, a.id DESC LIMIT ?`, millis(s.now()), limit)
}
