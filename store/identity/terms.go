package identity

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/audit"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// LongestTerms is the most characters in the terms, and in the privacy notice.
const LongestTerms = 50_000

// Terms are one version of the terms and the privacy notice, in Markdown. A version never changes.
type Terms struct {
	Version       int
	Text, Privacy string
	Published     time.Time
}

// Empty tells whether there is nothing to accept.
func (t Terms) Empty() bool { return t.Text == "" && t.Privacy == "" }

func readTerms(ctx context.Context, q query.Querier, tail string, args ...any) (Terms, error) {
	return query.One(ctx, q, func(t *Terms) []any { return []any{&t.Version, &t.Text, &t.Privacy, col.AsTime(&t.Published)} },
		`SELECT version, terms, privacy, published_at FROM hall_terms `+tail, args...)
}

// TermsAt returns a version, or ErrNotFound.
func TermsAt(ctx context.Context, s *store.Store, version int) (Terms, error) {
	return readTerms(ctx, s.Reader, `WHERE version = ?`, version)
}

// Publish makes the texts a new version, unless they are the latest one's. With both empty, nothing is asked any more.
func Publish(ctx context.Context, s *store.Store, by int64, text, privacy string) error {
	return s.Write(ctx, func(tx *store.Tx) error {
		if err := revise(ctx, tx); err != nil {
			return err
		}
		latest, err := readTerms(ctx, tx, `ORDER BY version DESC LIMIT 1`)
		if errors.Is(err, store.ErrNotFound) {
			err = nil
		}
		if err != nil || latest.Text == text && latest.Privacy == privacy {
			return err
		}
		next := Terms{Version: latest.Version + 1, Text: text, Privacy: privacy}
		if err := tx.Exec(ctx, `INSERT INTO hall_terms (version, terms, privacy, published_at) VALUES (?, ?, ?, ?)`,
			next.Version, text, privacy, col.Millis(s.Now())); err != nil {
			return err
		}
		inForce := next.Version
		if next.Empty() {
			inForce = 0
		}
		if err := tx.Exec(ctx, `UPDATE hall_identity SET terms_version = ?`, inForce); err != nil {
			return err
		}
		return audit.Record(ctx, tx, audit.Deed{Actor: by, Action: "terms", Subject: strconv.Itoa(next.Version)})
	})
}

// Accept records that a member has accepted a version. The first time counts. Version 0 is nothing to record.
func Accept(ctx context.Context, s *store.Store, account int64, version int) error {
	if version == 0 {
		return nil
	}
	return s.Exec(ctx, `INSERT INTO terms_accepted (account_id, version, accepted_at) VALUES (?, ?, ?)`+s.SQL.Upsert("account_id, version"),
		account, version, col.Millis(s.Now()))
}

// Accepted returns when a member accepted a version, or the zero time.
func Accepted(ctx context.Context, s *store.Store, account int64, version int) (time.Time, error) {
	at, err := query.Value[int64](ctx, s.Reader, `SELECT COALESCE(MAX(accepted_at), 0) FROM terms_accepted WHERE account_id = ? AND version = ?`,
		account, version)
	return col.FromMillis(at), err
}

// CountAccepted says how many members have accepted a version.
func CountAccepted(ctx context.Context, s *store.Store, version int) (int, error) {
	return query.Value[int](ctx, s.Reader, `SELECT COUNT(*) FROM terms_accepted WHERE version = ?`, version)
}
