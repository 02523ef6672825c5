package migrator

import (
	"context"
	"errors"
	"time"

	"github.com/herna-hall/herna/store/internal/catalog"
	"github.com/herna-hall/herna/store/internal/pulse"
	"github.com/herna-hall/herna/store/internal/query"
)

// ErrHallRunning refuses what must not be done under a running hall.
var ErrHallRunning = errors.New("a hall is running on the database; stop it, wait a few seconds and try again")

// pulse is 0 unless a site or a referee has lately given a sign of life, and changes with each.
func (m *Migrator) pulse(ctx context.Context) (int64, error) {
	return query.Value[int64](ctx, m.Conn, `SELECT
		COALESCE((SELECT counted FROM counters WHERE name = 'web_beat' AND counted + ? > `+m.sql.Now+`), 0) +
		COALESCE((SELECT MAX(expires_at) FROM leases WHERE expires_at > `+m.sql.Now+`), 0)`, pulse.WebSilence.Milliseconds())
}

// CheckStopped listens for a while, since the last signs of a hall that has just stopped are still fresh.
func (m *Migrator) CheckStopped(ctx context.Context) error {
	last, err := m.pulse(ctx)
	for deadline := time.Now().Add(pulse.WebSilence); err == nil && last > 0 && time.Now().Before(deadline); {
		time.Sleep(100 * time.Millisecond)
		before := last
		if last, err = m.pulse(ctx); last > before {
			return ErrHallRunning
		}
	}
	return err
}

// inhabited tells a hall that has been used from one that was only made.
func (m *Migrator) inhabited(ctx context.Context) (bool, error) {
	return query.Exists(ctx, m.Conn, `SELECT 1 FROM accounts WHERE kind <> 'computer'`)
}

// ErrNotEmpty refuses to replace a hall unasked.
var ErrNotEmpty = errors.New("the database already holds a hall; use an empty one, or add --replace to erase it")

// CheckUnused says why the database's rows must not be replaced.
func (m *Migrator) CheckUnused(ctx context.Context, schema catalog.Schema, replace bool) error {
	if schema.Completed() < 1 {
		return nil
	}
	if pulse, err := m.pulse(ctx); err != nil || pulse > 0 {
		return query.RefuseIf(pulse > 0, ErrHallRunning, err)
	}
	inhabited, err := m.inhabited(ctx)
	return query.RefuseIf(inhabited && !replace, ErrNotEmpty, err)
}
