package bell

import (
	"context"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/col"
	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/query"
)

// reminderRest keeps a start that is put off again and again from ringing each time.
const reminderRest = time.Hour

// RemindOnce runs post in one process of all that ask. For the same key it does so again
// only once the time reminded of lies reminderRest in the past.
func RemindOnce(ctx context.Context, s *store.Store, key string, of time.Time, post func(*store.Tx) error) error {
	if done, err := query.Exists(ctx, s.Reader, `SELECT 1 FROM bell_reminders WHERE topic = ?`, key); done || err != nil {
		return err
	}
	return s.Write(ctx, func(tx *store.Tx) error {
		err := tx.Exec(ctx, `INSERT INTO bell_reminders (topic, starts_at) VALUES (?, ?)`, key, col.Millis(of))
		if dialect.IsDuplicate(err) {
			return nil
		} else if err != nil {
			return err
		}
		return post(tx)
	})
}
