package store

import (
	"context"
	"crypto/rand"
	"errors"
	"time"
)

// A trace is a cookie's secret that logs nobody in, but tells whose browser it is, so that a ban
// or a mute is not shed by coming back as somebody new. Addresses would not do: a school shares one.

// TraceLife is how long a browser is remembered once its session has ended.
const TraceLife = sessionLife

func init() {
	chores = append(chores, func(s *Store, ctx context.Context, now time.Time) error {
		return s.purge(ctx, "traces", "secret_hash", `expires_at <= ?`, millis(now))
	})
}

// NewTrace returns the secret of a trace of an account.
func (s *Store) NewTrace(ctx context.Context, account int64) (string, error) {
	secret := rand.Text()
	return secret, s.exec(ctx, `INSERT INTO traces (secret_hash, account_id, expires_at) VALUES (?, ?, ?)`,
		hashSecret(secret), account, millis(s.now().Add(TraceLife)))
}

// dropSessions deletes the sessions that match. Those of banned or muted accounts become traces.
func (t *tx) dropSessions(ctx context.Context, where string, args ...any) error {
	now := t.store.now()
	err := t.exec(ctx, `INSERT INTO traces (secret_hash, account_id, expires_at) SELECT secret_hash, account_id, ? FROM sessions
		WHERE EXISTS (SELECT 1 FROM accounts a WHERE a.id = sessions.account_id AND (a.banned_until > ? OR a.muted_until > ?)) AND `+where,
		append([]any{millis(now.Add(TraceLife)), millis(now), millis(now)}, args...)...)
	if err != nil && !isDuplicate(err) { // another request is ending the same session
		return err
	}
	return t.exec(ctx, `DELETE FROM sessions WHERE `+where, args...)
}

// Traced returns the account that left a trace, or the zero Account.
func (s *Store) Traced(ctx context.Context, secret string) (Account, error) {
	account, err := queryOne(ctx, s.db, accountFields, `SELECT `+accountColumns+` FROM traces t JOIN accounts a ON a.id = t.account_id
		WHERE t.secret_hash = ? AND t.expires_at > ?`, hashSecret(secret), millis(s.now()))
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return account, err
}

// PassMute gives a new account the mute, if any, of the one that used its browser before.
// Changing the first mute changes this one too.
func (s *Store) PassMute(ctx context.Context, from Account, to int64) error {
	if !from.Muted(s.now()) {
		return nil
	}
	return s.write(ctx, func(tx *tx) error {
		source, err := queryValue[int64](ctx, tx, `SELECT COALESCE(NULLIF(mute_source, 0), id) FROM accounts WHERE id = ?`, from.ID)
		if err != nil {
			return err
		}
		if err := tx.sanction(ctx, Sanction{Account: to, Until: from.MutedUntil}, "muted_until", "mute"); err != nil {
			return err
		}
		return tx.exec(ctx, `UPDATE accounts SET mute_source = ? WHERE id = ?`, source, to)
	})
}

// changePassedMutes makes a moderator's word on an account its own, and that of all who took its mute over.
func (t *tx) changePassedMutes(ctx context.Context, mute Sanction) error {
	heirs, err := queryValues[int64](ctx, t, `SELECT id FROM accounts WHERE mute_source = ? AND muted_until > ?`, mute.Account, millis(t.store.now()))
	if err != nil {
		return err
	}
	for _, heir := range heirs {
		t.notify(NoticeAccount, heir, "")
		if err := t.exec(ctx, `UPDATE accounts SET muted_until = ? WHERE id = ?`, millis(mute.Until), heir); err != nil {
			return err
		}
	}
	return t.exec(ctx, `UPDATE accounts SET mute_source = 0 WHERE id = ?`, mute.Account)
}
