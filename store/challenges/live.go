package challenges

import (
	"context"
	"errors"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/bell"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/query"
)

// A live game begins in a referee's memory, so these changes join its batch.

// SaveLiveSeek stores a new live seek, for the front page and for the room's next referee.
func SaveLiveSeek(c Challenge) store.Write {
	return func(ctx context.Context, tx *store.Tx) error { return insert(ctx, tx, c) }
}

// DropLiveSeek removes a live seek.
func DropLiveSeek(code string) store.Write {
	return func(ctx context.Context, tx *store.Tx) error {
		return tx.Exec(ctx, `DELETE FROM challenges WHERE code = ?`, code)
	}
}

// LiveSeeksIn returns all of a room's live seeks, oldest first, for its referee to keep or to end.
func LiveSeeksIn(ctx context.Context, s *store.Store, room string) ([]Challenge, error) {
	return query.All(ctx, s.HallReader, fields, selectChallenges+` WHERE c.to_id = 0 AND c.days = 0 AND c.room = ? ORDER BY c.id`, room)
}

// Begun closes a live challenge whose game has begun.
func Begun(c Challenge) store.Write {
	return func(ctx context.Context, tx *store.Tx) error { return settle(ctx, tx, c, Taken) }
}

// SendBack accepts a live challenge whose sender is not ready to play, so that no clock runs for somebody
// who is away. It becomes the accepter's, made now in their room, and the first sender's to take.
func SendBack(c Challenge, room string) store.Write {
	return func(ctx context.Context, tx *store.Tx) error {
		now := tx.Store.Now()
		err := tx.AffectOne(ctx, `UPDATE challenges SET from_id = ?, to_id = ?, room = ?, accepted = 1, changed_at = ?, expires_at = ?
			WHERE code = ? AND to_id = ? AND state = 'open'`, c.To, c.From, room, col.Millis(now), col.Millis(now.Add(LiveLife)), c.Code, c.To)
		if errors.Is(err, store.ErrNotFound) {
			return nil // withdrawn meanwhile, or accepted twice
		}
		if err != nil {
			return err
		}
		announce(tx, c)
		c.Room = room
		if err := bell.Withdraw(ctx, tx, c.bellKey()); err != nil {
			return err
		}
		return tellWaiting(ctx, tx, c)
	}
}
