package users

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// SessionLife is how long a web session lasts after its last use.
const SessionLife = 90 * 24 * time.Hour

const (
	tokenLife    = 60 * time.Second
	seenInterval = 10 * time.Minute // use of a session is recorded no more often
)

// Session is a browser's or a program's login.
type Session struct {
	ID      int64
	Secret  string // for the cookie; only its hash is stored
	Account Account
}

// StartSession logs an account in, and records the address for moderators.
func StartSession(ctx context.Context, s *store.Store, account Account, address string) (session Session, err error) {
	err = s.WriteGrouped(ctx, func(ctx context.Context, tx *store.Tx) (err error) {
		session, err = StartSessionIn(ctx, tx, account, address)
		return err
	})
	return session, err
}

// StartGuest makes a guest with a nickname that no member can take, and logs it in.
func StartGuest(ctx context.Context, s *store.Store, language, address string) (session Session, err error) {
	err = s.WriteGrouped(ctx, func(ctx context.Context, tx *store.Tx) error {
		// Numbers stay short while the hall is small.
		for least := int64(1000); ; least *= 10 {
			nick := fmt.Sprintf("Guest%d", least+mathrand.Int64N(9*least))
			guest, err := insertAccount(ctx, tx, NewAccount{Kind: Guest, Nick: nick, Language: language})
			if errors.Is(err, ErrNickTaken) {
				continue
			}
			if err == nil {
				session, err = StartSessionIn(ctx, tx, guest, address)
			}
			return err
		}
	})
	return session, err
}

// StartSessionIn is StartSession as part of a transaction.
func StartSessionIn(ctx context.Context, tx *store.Tx, account Account, address string) (_ Session, err error) {
	now, session := tx.Store.Now(), Session{Secret: rand.Text(), Account: account}
	session.ID, err = tx.Insert(ctx, `INSERT INTO sessions (secret_hash, account_id, created_at, expires_at) VALUES (?, ?, ?, ?)`,
		col.HashSecret(session.Secret), account.ID, col.Millis(now), col.Millis(now.Add(SessionLife)))
	if err != nil || address == "" {
		return session, err
	}
	return session, tx.Exec(ctx, `INSERT INTO logins (account_id, address, created_at) VALUES (?, ?, ?)`,
		account.ID, col.Clip(address, 64), col.Millis(now))
}

// ResumeSession returns the live session with this secret, or ErrNotFound, and prolongs it.
// A banned or deleted account has none.
func ResumeSession(ctx context.Context, s *store.Store, secret string) (Session, error) {
	var expires time.Time
	now := s.Now()
	session, err := query.One(ctx, s.Reader, func(found *Session) []any {
		return append(Fields(&found.Account), &found.ID, col.AsTime(&expires))
	}, `SELECT `+Columns+`, s.id, s.expires_at FROM sessions s JOIN accounts a ON a.id = s.account_id
		WHERE s.secret_hash = ? AND s.expires_at > ? AND a.banned_until <= ? AND a.deleted_at = 0`,
		col.HashSecret(secret), col.Millis(now), col.Millis(now))
	if err != nil {
		return Session{}, err
	}
	session.Secret = secret
	if expires.Sub(now) < SessionLife-seenInterval {
		// Pages stay readable while the database cannot write; the next use tries again.
		_ = s.WriteGrouped(ctx, func(ctx context.Context, tx *store.Tx) error {
			if err := MarkSeen(ctx, tx, []int64{session.Account.ID}); err != nil {
				return err
			}
			return tx.Exec(ctx, `UPDATE sessions SET expires_at = ? WHERE id = ?`, col.Millis(now.Add(SessionLife)), session.ID)
		})
	}
	return session, nil
}

// MarkSeen notes that accounts are here now, unless they are children's.
func MarkSeen(ctx context.Context, tx *store.Tx, accounts []int64) error {
	now := tx.Store.Now()
	return query.InChunks(accounts, func(list string, ids []any) error {
		return tx.Exec(ctx, `UPDATE accounts SET seen_at = ?, seen_day = ? WHERE child + deleted_at = 0 AND id IN `+list,
			append([]any{col.Millis(now), tx.Store.Day(now)}, ids...)...)
	})
}

// EndSession logs one session out, of the rooms too.
func EndSession(ctx context.Context, s *store.Store, id int64) error {
	return s.Write(ctx, func(tx *store.Tx) error { return deleteSessions(ctx, tx, []int64{id}) })
}

// EndSessions logs an account out everywhere but in the session except, which may be 0.
func EndSessions(ctx context.Context, s *store.Store, account, except int64) error {
	return s.Write(ctx, func(tx *store.Tx) error { return EndSessionsIn(ctx, tx, account, except) })
}

// EndSessionsIn is EndSessions as part of a transaction.
func EndSessionsIn(ctx context.Context, tx *store.Tx, account, except int64) error {
	ids, err := query.Values[int64](ctx, tx, `SELECT id FROM sessions WHERE account_id = ? AND id <> ?`, account, except)
	if err != nil {
		return err
	}
	return deleteSessions(ctx, tx, ids)
}

func deleteSessions(ctx context.Context, tx *store.Tx, ids []int64) error {
	for _, id := range ids {
		tx.Notify(store.NoticeSessionEnded, id)
	}
	return query.InChunks(ids, func(list string, args []any) error {
		return DropSessions(ctx, tx, `id IN `+list, args...)
	})
}

// IssueToken returns a token that admits a session to one room, once, within a minute.
func IssueToken(ctx context.Context, s *store.Store, session int64, room string) (string, error) {
	token := rand.Text()
	return token, s.WriteGrouped(ctx, func(ctx context.Context, tx *store.Tx) error {
		return tx.Exec(ctx, `INSERT INTO tokens (token_hash, room, session_id, expires_at) VALUES (?, ?, ?, `+s.SQL.Now+` + ?)`,
			col.HashSecret(token), room, session, tokenLife.Milliseconds())
	})
}
