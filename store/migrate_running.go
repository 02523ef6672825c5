package store

import (
	"context"
	"errors"
	"time"
)

var errHallRunning = errors.New("a hall is running on the database; stop it, wait a few seconds and try again")

// pulse is 0 unless a site or a referee has lately given a sign of life, and changes with each.
func (m *migrator) pulse(ctx context.Context) (int64, error) {
	return queryValue[int64](ctx, m.conn, `SELECT
		COALESCE((SELECT counted FROM counters WHERE name = 'web_beat' AND counted + ? > `+m.sql.now+`), 0) +
		COALESCE((SELECT MAX(expires_at) FROM leases WHERE expires_at > `+m.sql.now+`), 0)`, webSilence.Milliseconds())
}

// checkStopped listens for a while, since the last signs of a hall that has just stopped are still fresh.
func (m *migrator) checkStopped(ctx context.Context) error {
	last, err := m.pulse(ctx)
	for deadline := time.Now().Add(webSilence); err == nil && last > 0 && time.Now().Before(deadline); {
		time.Sleep(100 * time.Millisecond)
		before := last
		if last, err = m.pulse(ctx); last > before {
			return errHallRunning
		}
	}
	return err
}

// inhabited tells a hall that has been used from one that was only made.
func (m *migrator) inhabited(ctx context.Context) (bool, error) {
	return exists(ctx, m.conn, `SELECT 1 FROM accounts WHERE kind <> 'computer'`)
}
