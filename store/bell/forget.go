package bell

import (
	"context"
	"errors"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// Forget removes a deleted account's notices, routes and choices, and what others were told of it.
func Forget(ctx context.Context, tx *store.Tx, account int64) error {
	for _, rows := range []string{
		`bell_notices WHERE account_id`, `bell_notices WHERE from_id`, `bell_mutes WHERE account_id`, `bell_confirmations WHERE account_id`,
	} {
		if err := tx.Exec(ctx, `DELETE FROM `+rows+` = ?`, account); err != nil {
			return err
		}
	}
	return closeRoutes(ctx, tx, `account_id = ?`, account)
}

// Purge removes what has expired, and the browsers that have logged out.
func Purge(ctx context.Context, s *store.Store, now time.Time) error {
	return errors.Join(
		s.Purge(ctx, "bell_notices", "id", `expires_at <= ?`, col.Millis(now)),
		s.Purge(ctx, "bell_confirmations", "secret_hash", `expires_at <= ?`, col.Millis(now)),
		s.Purge(ctx, "bell_reminders", "topic", `starts_at <= ?`, col.Millis(now.Add(-reminderRest))),
		s.Purge(ctx, "bell_routes", "id", `channel = ? AND NOT EXISTS (SELECT 1 FROM sessions e WHERE e.id = session_id)`, Push),
		purgeUnclaimed(ctx, s, now),
	)
}

// unclaimedLife is when the queue gives up on a channel that nobody delivers.
const unclaimedLife = 3 * 24 * time.Hour

func purgeUnclaimed(ctx context.Context, s *store.Store, now time.Time) error {
	const old = `channel IN ('mail', 'push', 'jabber') AND due_at < ?`
	before := col.Millis(now.Add(-unclaimedLife))
	routes, err := query.Values[int64](ctx, s.Reader, `SELECT DISTINCT route_id FROM bell_queue WHERE `+old, before)
	if err != nil {
		return err
	}
	return query.InChunks(routes, func(list string, ids []any) error {
		return s.Exec(ctx, `DELETE FROM bell_queue WHERE route_id IN `+list+` AND `+old, append(ids, before)...)
	})
}
