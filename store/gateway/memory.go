package gateway

import (
	"context"
	"errors"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/query"
)

// Memory is how long the gateway knows what it has shown and done. It outlasts a turn with all of a year's leave.
const Memory = 60 * 24 * time.Hour

// Board is a position that a member was sent.
type Board struct {
	Game, Step int64
	At         time.Time // when it was first sent
}

// LastBoard returns the latest position of a game that a member was sent, or ErrNotFound.
func LastBoard(ctx context.Context, s *store.Store, account, game int64) (Board, error) {
	return query.One(ctx, s.Reader, func(b *Board) []any { return []any{&b.Game, &b.Step, col.AsTime(&b.At)} },
		`SELECT game_id, step, shown_at FROM jabber_boards WHERE account_id = ? AND game_id = ?`, account, game)
}

// Show notes that a member is being sent a board, and stores their Focus. A position that they have seen keeps its time.
func Show(ctx context.Context, s *store.Store, m Member, b Board) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		err := tx.AffectOne(ctx, `UPDATE jabber_links SET focus = ?, focus_at = ? WHERE account_id = ? AND jid = ?`, m.Focus, col.Millis(m.FocusAt), m.ID, m.JID)
		if err != nil {
			return err
		}
		return tx.Exec(ctx, `INSERT INTO jabber_boards (account_id, game_id, step, shown_at) VALUES (?, ?, ?, ?)`+s.SQL.OnConflict("account_id, game_id")+
			`shown_at = CASE WHEN step = `+s.SQL.Proposed("step")+` THEN shown_at ELSE `+s.SQL.Proposed("shown_at")+` END, step = `+s.SQL.Proposed("step"),
			m.ID, b.Game, b.Step, col.Millis(b.At))
	})
}

// Once reports whether this is the first time that a key is claimed, or returns ErrHeld if the lease is lost.
func (l *Lease) Once(ctx context.Context, key string) (first bool, err error) {
	err = l.store.Write(ctx, func(tx *store.Tx) error {
		if err := l.lease.Renew(ctx, tx, l.ttl); err != nil {
			return err
		}
		err := tx.Exec(ctx, `INSERT INTO jabber_done (key_hash, expires_at) VALUES (?, ?)`, col.HashSecret(key), col.Millis(l.store.Now().Add(Memory)))
		if first = err == nil; dialect.IsDuplicate(err) {
			return nil
		}
		return err
	})
	return first && err == nil, err
}

// Done reports whether a key has been claimed.
func Done(ctx context.Context, s *store.Store, key string) (bool, error) {
	return query.Exists(ctx, s.Reader, `SELECT 1 FROM jabber_done WHERE key_hash = ?`, col.HashSecret(key))
}

// Purge deletes expired codes, and what is older than Memory.
func Purge(ctx context.Context, s *store.Store, now time.Time) error {
	return errors.Join(
		s.Purge(ctx, "jabber_codes", "account_id", `expires_at <= ?`, col.Millis(now)),
		s.Purge(ctx, "jabber_done", "key_hash", `expires_at <= ?`, col.Millis(now)),
		s.Purge(ctx, "jabber_boards", "account_id", `shown_at <= ?`, col.Millis(now.Add(-Memory))),
	)
}
