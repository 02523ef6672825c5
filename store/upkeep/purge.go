package upkeep

import (
	"context"
	"errors"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/users"
)

const (
	keepNotices = 24 * time.Hour
	keepReports = 365 * 24 * time.Hour // after they are closed
	purgeRows   = 1000                 // in one transaction, so that no move waits long
)

func purgeExpired(ctx context.Context, s *store.Store, now time.Time) error {
	return errors.Join(
		s.Purge(ctx, "tokens", "token_hash", `expires_at < `+s.SQL.Now),
		s.Purge(ctx, "sessions", "id", `expires_at < ?`, col.Millis(now)),
		s.Purge(ctx, "reset_links", "secret_hash", `expires_at <= ?`, col.Millis(now)),
		s.Purge(ctx, "claim_links", "secret_hash", `expires_at <= ?`, col.Millis(now)),
		s.Purge(ctx, "traces", "secret_hash", `expires_at <= ?`, col.Millis(now)),
		s.Purge(ctx, "logins", "id", `created_at < ?`, col.Millis(now.Add(-s.Config.KeepLogins))),
		s.Purge(ctx, "reports", "id", `closed_at > 0 AND closed_at < ?`, col.Millis(now.Add(-keepReports))),
		s.Purge(ctx, "notices", "id", `created_at < ?`, col.Millis(now.Add(-keepNotices))),
	)
}

// purgeGuests removes guests who never played and can no longer come back. Those who did play stay
// for good, so it looks only at the few whose session has just run out, or would have.
func purgeGuests(ctx context.Context, s *store.Store, now time.Time) error {
	const traceless = ` AND kind = 'guest'
		AND NOT EXISTS (SELECT 1 FROM sessions WHERE account_id = accounts.id AND expires_at >= ?)
		AND NOT EXISTS (SELECT 1 FROM games WHERE opener_id = accounts.id)
		AND NOT EXISTS (SELECT 1 FROM games WHERE other_id = accounts.id)
		AND NOT EXISTS (SELECT 1 FROM running_games WHERE accounts.id IN (opener_id, other_id))
		AND NOT EXISTS (SELECT 1 FROM reports WHERE accused_id = accounts.id)
		AND NOT EXISTS (SELECT 1 FROM audit_log WHERE account_id = accounts.id)`
	due := now.Add(-users.SessionLife)
	return errors.Join(
		s.Purge(ctx, "accounts", "id", `id IN (SELECT account_id FROM sessions WHERE expires_at < ?)`+traceless, col.Millis(now), col.Millis(now)),
		s.Purge(ctx, "accounts", "id", `created_at BETWEEN ? AND ?`+traceless, col.Millis(due.AddDate(0, 0, -1)), col.Millis(due), col.Millis(now)),
	)
}

// pruneLogs drops the log rows from before every running game; a finished game has its own copy.
func pruneLogs(ctx context.Context, s *store.Store) error {
	type stale struct {
		room      string
		from, end int64
	}
	logs, err := query.All(ctx, s.Reader, func(l *stale) []any { return []any{&l.room, &l.from, &l.end} }, `SELECT l.room,
		COALESCE((SELECT seq FROM action_log WHERE room = l.room ORDER BY seq LIMIT 1), l.log_seq + 1),
		COALESCE((SELECT MIN(log_from) FROM running_games WHERE room = l.room), l.log_seq + 1) FROM leases l`)
	if err != nil {
		return err
	}
	for _, log := range logs {
		for from := log.from; from < log.end; from += purgeRows {
			err := s.Exec(ctx, `DELETE FROM action_log WHERE room = ? AND seq >= ? AND seq < ?`, log.room, from, min(from+purgeRows, log.end))
			if err != nil {
				return err
			}
		}
	}
	return nil
}
