// Package presses remembers which forms have been sent, for all web processes. A press is known by a secret, which is kept as a hash.
package presses

import (
	"context"
	"errors"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/query"
)

// State is how far a press has come.
type State string

// The states.
const (
	Claimed  State = "claimed" // never stored: it is pending, and the caller's to carry out
	Pending  State = "pending"
	Answered State = "answered"
	Spent    State = "spent" // done, with its answer forgotten
)

const (
	// ClaimLife is when a pending press is taken for that of a process that has died.
	ClaimLife  = time.Minute
	answerLife = 10 * time.Minute
	spentLife  = 30 * 24 * time.Hour
)

// Press is one sending of a form.
type Press struct {
	State  State
	Answer []byte
}

// Claim returns what is known of a press. Of all who ask for a new one, one gets Claimed, and must Answer or Release it.
func Claim(ctx context.Context, s *store.Store, secret string) (Press, error) {
	hash, now := col.HashSecret(secret), s.Now()
	known, err := query.One(ctx, s.Reader, func(p *Press) []any { return []any{&p.State, &p.Answer} },
		`SELECT state, answer FROM presses WHERE secret_hash = ? AND (state <> ? OR expires_at > ?)`, hash, Pending, col.Millis(now))
	if !errors.Is(err, store.ErrNotFound) {
		return known, err
	}
	err = s.WriteGrouped(ctx, func(ctx context.Context, tx *store.Tx) error {
		err := tx.Exec(ctx, `DELETE FROM presses WHERE secret_hash = ? AND state = ? AND expires_at <= ?`, hash, Pending, col.Millis(now))
		if err != nil {
			return err
		}
		return tx.Exec(ctx, `INSERT INTO presses (secret_hash, state, expires_at) VALUES (?, ?, ?)`, hash, Pending, col.Millis(now.Add(ClaimLife)))
	})
	if dialect.IsDuplicate(err) {
		return Press{State: Pending}, nil
	}
	return Press{State: Claimed}, err
}

// Answer records that a press has been carried out.
func Answer(ctx context.Context, s *store.Store, secret string, answer []byte) error {
	return s.WriteGrouped(ctx, func(ctx context.Context, tx *store.Tx) error {
		return tx.Exec(ctx, `UPDATE presses SET state = ?, answer = ?, expires_at = ? WHERE secret_hash = ?`,
			Answered, answer, col.Millis(s.Now().Add(answerLife)), col.HashSecret(secret))
	})
}

// Release forgets a press that was refused, so that it can be tried again.
func Release(ctx context.Context, s *store.Store, secret string) error {
	return s.WriteGrouped(ctx, func(ctx context.Context, tx *store.Tx) error {
		return tx.Exec(ctx, `DELETE FROM presses WHERE secret_hash = ?`, col.HashSecret(secret))
	})
}

// Purge forgets the answers that are due, and much later the presses themselves.
func Purge(ctx context.Context, s *store.Store, now time.Time) error {
	return errors.Join(
		s.Exec(ctx, `UPDATE presses SET state = ?, answer = NULL, expires_at = ? WHERE state = ? AND expires_at <= ?`,
			Spent, col.Millis(now.Add(spentLife)), Answered, col.Millis(now)),
		s.Purge(ctx, "presses", "secret_hash", `state <> ? AND expires_at <= ?`, Answered, col.Millis(now)),
	)
}
