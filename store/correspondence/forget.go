package correspondence

import (
	"context"
	"errors"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
)

const (
	keepFinished = 30 * day // its chat and notes; the game itself is kept like any other
	keepOrders   = 7 * day
)

// Purge deletes old orders, and what is left here of games that ended a while ago.
func Purge(ctx context.Context, s *store.Store, now time.Time) error {
	const old = `ended_at BETWEEN 1 AND ?`
	before := col.Millis(now.Add(-keepFinished))
	err := s.Purge(ctx, "correspondence_chat", "id", `game_id IN (SELECT id FROM correspondence_games WHERE `+old+`)`, before)
	if err == nil {
		err = s.Purge(ctx, "correspondence_games", "id", old, before)
	}
	return errors.Join(err, s.Purge(ctx, "correspondence_orders", "id", `created_at < ? AND (done = 1 OR account_id <> 0)`, col.Millis(now.Add(-keepOrders))))
}

// Forget erases a deleted account's words, orders and leave, and has the home rooms end its games.
func Forget(ctx context.Context, tx *store.Tx, account int64) error {
	for _, statement := range []string{
		`DELETE FROM correspondence_chat WHERE account_id = ?`,
		`DELETE FROM correspondence_orders WHERE account_id = ?`,
		`DELETE FROM correspondence_leave WHERE account_id = ?`,
		`UPDATE correspondence_games SET opener_notes = '' WHERE opener_id = ?`,
		`UPDATE correspondence_games SET other_notes = '' WHERE other_id = ?`,
	} {
		if err := tx.Exec(ctx, statement, account); err != nil {
			return err
		}
	}
	return wakeGamesOf(ctx, tx, account)
}
