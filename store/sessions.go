package store

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"time"
)

// sessionLife is how long a web session lasts after its last use.
const sessionLife = 90 * 24 * time.Hour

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

// hashSecret is enough for random secrets, which cannot be guessed from a fast hash.
func hashSecret(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// StartSession logs an account in, and records the address for moderators.
func (s *Store) StartSession(ctx context.Context, account Account, address string) (session Session, err error) {
	err = s.writeGrouped(ctx, func(ctx context.Context, tx *tx) (err error) {
		session, err = tx.startSession(ctx, account, address)
		return err
	})
	return session, err
}

// StartGuest makes a guest with a nickname that no member can take, and logs it in.
func (s *Store) StartGuest(ctx context.Context, language, address string) (session Session, err error) {
	err = s.writeGrouped(ctx, func(ctx context.Context, tx *tx) error {
		// Numbers stay short while the hall is small.
		for least := int64(1000); ; least *= 10 {
			nick := fmt.Sprintf("Guest%d", least+mathrand.Int64N(9*least))
			guest, err := tx.insertAccount(ctx, NewAccount{kind: Guest, Nick: nick, Language: language})
			if errors.Is(err, ErrNickTaken) {
				continue
			}
			if err == nil {
				session, err = tx.startSession(ctx, guest, address)
			}
			return err
		}
	})
	return session, err
}

func (t *tx) startSession(ctx context.Context, account Account, address string) (_ Session, err error) {
	now, session := t.store.now(), Session{Secret: rand.Text(), Account: account}
	session.ID, err = t.insert(ctx, `INSERT INTO sessions (secret_hash, account_id, created_at, expires_at) VALUES (?, ?, ?, ?)`,
		hashSecret(session.Secret), account.ID, millis(now), millis(now.Add(sessionLife)))
	if err != nil || address == "" {
		return session, err
	}
	return session, t.exec(ctx, `INSERT INTO logins (account_id, address, created_at) VALUES (?, ?, ?)`,
		account.ID, clip(address, 64), millis(now))
}

// Session returns the live session with this secret, or ErrNotFound, and prolongs it.
// A banned or deleted account has none.
func (s *Store) Session(ctx context.Context, secret string) (Session, error) {
	var expires time.Time
	now := s.now()
	session, err := queryOne(ctx, s.db, func(found *Session) []any {
		return append(accountFields(&found.Account), &found.ID, asTime(&expires))
	}, `SELECT `+accountColumns+`, s.id, s.expires_at FROM sessions s JOIN accounts a ON a.id = s.account_id
		WHERE s.secret_hash = ? AND s.expires_at > ? AND a.banned_until <= ? AND a.deleted_at = 0`,
		hashSecret(secret), millis(now), millis(now))
	if err != nil {
		return Session{}, err
	}
	session.Secret = secret
	if expires.Sub(now) < sessionLife-seenInterval {
		// Pages stay readable while the database cannot write; the next use tries again.
		_ = s.writeGrouped(ctx, func(ctx context.Context, tx *tx) error {
			if err := tx.markSeen(ctx, []int64{session.Account.ID}); err != nil {
				return err
			}
			return tx.exec(ctx, `UPDATE sessions SET expires_at = ? WHERE id = ?`, millis(now.Add(sessionLife)), session.ID)
		})
	}
	return session, nil
}

func (t *tx) markSeen(ctx context.Context, accounts []int64) error {
	now := t.store.now()
	return inChunks(accounts, func(list string, ids []any) error {
		return t.exec(ctx, `UPDATE accounts SET seen_at = ?, seen_day = ? WHERE child + deleted_at = 0 AND id IN `+list,
			append([]any{millis(now), t.store.day(now)}, ids...)...)
	})
}

// EndSession logs one session out, of the rooms too.
func (s *Store) EndSession(ctx context.Context, id int64) error {
	return s.write(ctx, func(tx *tx) error { return tx.deleteSessions(ctx, []int64{id}) })
}

// EndSessions logs an account out everywhere but in the session except, which may be 0.
func (s *Store) EndSessions(ctx context.Context, account, except int64) error {
	return s.write(ctx, func(tx *tx) error { return tx.endSessions(ctx, account, except) })
}

func (t *tx) endSessions(ctx context.Context, account, except int64) error {
	ids, err := queryValues[int64](ctx, t, `SELECT id FROM sessions WHERE account_id = ? AND id <> ?`, account, except)
	if err != nil {
		return err
	}
	return t.deleteSessions(ctx, ids)
}

func (t *tx) deleteSessions(ctx context.Context, ids []int64) error {
	for _, id := range ids {
		t.notify(NoticeSessionEnded, id, "")
	}
	return inChunks(ids, func(list string, args []any) error {
		return t.dropSessions(ctx, `id IN `+list, args...)
	})
}

// IssueToken returns a token that admits a session to one room, once, within a minute.
func (s *Store) IssueToken(ctx context.Context, session int64, room string) (string, error) {
	token := rand.Text()
	return token, s.writeGrouped(ctx, func(ctx context.Context, tx *tx) error {
		return tx.exec(ctx, `INSERT INTO tokens (token_hash, room, session_id, expires_at) VALUES (?, ?, ?, `+s.sql.now+` + ?)`,
			hashSecret(token), room, session, tokenLife.Milliseconds())
	})
}
