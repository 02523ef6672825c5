package store

import (
	"context"
	"errors"
	"fmt"
	"time"
)

const (
	keepNotices = 24 * time.Hour
	keepReports = 365 * 24 * time.Hour // after they are closed
	purgeRows   = 1000                 // in one transaction, so that no move waits long
)

// chore is a job for Maintain. It must be safe to run again, and in several processes at once.
type chore func(s *Store, ctx context.Context, now time.Time) error

// chores are what Maintain does. A feature's file adds its own in init.
var chores = []chore{(*Store).liftBans, (*Store).purgeGuests, (*Store).purgeExpired, (*Store).pruneLogs, (*Store).decay}

// Maintain does whatever has fallen due: decay, the end of bans, and deleting what is no longer
// kept. Call it about once a minute, from any number of processes.
func (s *Store) Maintain(ctx context.Context, now time.Time) error {
	var errs []error
	for _, do := range chores {
		errs = append(errs, do(s, ctx, now))
	}
	return errors.Join(append(errs, s.scrub(ctx))...)
}

// purge deletes the rows of a table that match, a few at a time. Key is its one-column primary key.
func (s *Store) purge(ctx context.Context, table, key, where string, args ...any) error {
	for {
		keys, err := queryValues[any](ctx, s.db, fmt.Sprintf(`SELECT %s FROM %s WHERE %s LIMIT %d`, key, table, where, listLimit), args...)
		if err != nil || len(keys) == 0 {
			return err
		}
		for i, key := range keys {
			if text, ok := key.([]byte); ok {
				keys[i] = string(text) // MySQL's driver gives text as bytes
			}
		}
		list, doomed := in(keys)
		if err := s.exec(ctx, `DELETE FROM `+table+` WHERE `+key+` IN `+list+` AND `+where, append(doomed, args...)...); err != nil {
			return err
		}
		if len(keys) < listLimit {
			return nil
		}
	}
}

func (s *Store) purgeExpired(ctx context.Context, now time.Time) error {
	return errors.Join(
		s.purge(ctx, "tokens", "token_hash", `expires_at < `+s.sql.now),
		s.purge(ctx, "sessions", "id", `expires_at < ?`, millis(now)),
		s.purge(ctx, "logins", "id", `created_at < ?`, millis(now.Add(-s.config.KeepLogins))),
		s.purge(ctx, "reports", "id", `closed_at > 0 AND closed_at < ?`, millis(now.Add(-keepReports))),
		s.purge(ctx, "notices", "id", `created_at < ?`, millis(now.Add(-keepNotices))),
	)
}

// purgeGuests removes guests who never played and can no longer come back. Those who did play stay
// for good, so it looks only at the few whose session has just run out, or would have.
func (s *Store) purgeGuests(ctx context.Context, now time.Time) error {
	const traceless = ` AND kind = 'guest'
		AND NOT EXISTS (SELECT 1 FROM sessions WHERE account_id = accounts.id AND expires_at >= ?)
		AND NOT EXISTS (SELECT 1 FROM games WHERE opener_id = accounts.id)
		AND NOT EXISTS (SELECT 1 FROM games WHERE other_id = accounts.id)
		AND NOT EXISTS (SELECT 1 FROM running_games WHERE accounts.id IN (opener_id, other_id))
		AND NOT EXISTS (SELECT 1 FROM reports WHERE accused_id = accounts.id)
		AND NOT EXISTS (SELECT 1 FROM audit_log WHERE account_id = accounts.id)`
	due := now.Add(-sessionLife)
	return errors.Join(
		s.purge(ctx, "accounts", "id", `id IN (SELECT account_id FROM sessions WHERE expires_at < ?)`+traceless, millis(now), millis(now)),
		s.purge(ctx, "accounts", "id", `created_at BETWEEN ? AND ?`+traceless, millis(due.AddDate(0, 0, -1)), millis(due), millis(now)),
	)
}

// liftBans puts accounts back on the ladders when their bans have run out.
func (s *Store) liftBans(ctx context.Context, now time.Time) error {
	const over = `banned_until BETWEEN 1 AND ?`
	accounts, err := queryValues[int64](ctx, s.db, `SELECT id FROM accounts WHERE `+over, millis(now))
	for _, id := range accounts {
		err = errors.Join(err, s.write(ctx, func(tx *tx) error {
			if err := tx.lockRatings(ctx); err != nil {
				return err
			}
			if err := tx.exec(ctx, `UPDATE accounts SET banned_until = 0 WHERE id = ? AND `+over, id, millis(now)); err != nil {
				return err
			}
			return tx.relist(ctx, id)
		}))
	}
	return err
}

// pruneLogs drops the log rows from before every running game; a finished game has its own copy.
func (s *Store) pruneLogs(ctx context.Context, _ time.Time) error {
	type stale struct {
		room      string
		from, end int64
	}
	logs, err := queryAll(ctx, s.db, func(l *stale) []any { return []any{&l.room, &l.from, &l.end} }, `SELECT l.room,
		COALESCE((SELECT seq FROM action_log WHERE room = l.room ORDER BY seq LIMIT 1), l.log_seq + 1),
		COALESCE((SELECT MIN(log_from) FROM running_games WHERE room = l.room), l.log_seq + 1) FROM leases l`)
	if err != nil {
		return err
	}
	for _, log := range logs {
		for from := log.from; from < log.end; from += purgeRows {
			err := s.exec(ctx, `DELETE FROM action_log WHERE room = ? AND seq >= ? AND seq < ?`, log.room, from, min(from+purgeRows, log.end))
			if err != nil {
				return err
			}
		}
	}
	return nil
}
