package privacy

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbconn"
	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/pulse"
	"github.com/herna-hall/herna/store/internal/query"
)

// SQLite's writer overwrites what it deletes. Older copies still lie in the write-ahead log, and now
// and then in the unused part of a page whose rows were moved; this file deals with both.

const (
	// quickRebuild is the size of a file that is rebuilt even while people play, in bytes.
	quickRebuild = 8 << 20
	// overdueErasures are so many that a rebuild may delay the games which wait for their players after a restart.
	overdueErasures = 1000
	// readerPatience is how long moves may wait for readers to leave the log.
	readerPatience = 100 * time.Millisecond
)

// Scrub leaves nothing of what was deleted in SQLite's files.
func Scrub(ctx context.Context, s *store.Store) error {
	if s.SQL != dialect.SQLite {
		return nil
	}
	// Nothing is written during a rebuild, so a large file waits for an empty hall.
	erasures, err := query.Value[int64](ctx, s.Reader, `SELECT counted FROM counters WHERE name = 'erasures' AND counted > 0
		AND ((SELECT page_count * page_size FROM pragma_page_count, pragma_page_size) <= ?
			OR NOT EXISTS (SELECT 1 FROM `+pulse.Present(s.SQL)+`) AND (counted >= ? OR NOT EXISTS (SELECT 1 FROM running_games)))`,
		quickRebuild, overdueErasures)
	switch {
	case errors.Is(err, store.ErrNotFound):
		err = nil
	case err == nil:
		err = rebuild(ctx, s, erasures)
	}
	return errors.Join(err, emptyLog(ctx, s))
}

func rebuild(ctx context.Context, s *store.Store, erasures int64) error {
	if err := s.ExecAlone(ctx, `VACUUM`); err != nil {
		return fmt.Errorf("rebuilding %s, which takes twice its size in free space: %w", dbconn.SQLiteFile, err)
	}
	return s.Exec(ctx, `UPDATE counters SET counted = counted - ? WHERE name = 'erasures' AND counted >= ?`, erasures, erasures)
}

// emptyLog moves SQLite's log into the file and cuts it to nothing, unless a long reader still needs it.
func emptyLog(ctx context.Context, s *store.Store) error {
	if s.SQL != dialect.SQLite {
		return nil
	}
	if held, err := isLogHeld(ctx, s); err != nil || held {
		return err
	}
	patience, err := query.Value[int](ctx, s.Reader, `PRAGMA busy_timeout`)
	if err != nil {
		return err
	}
	return s.ExecAlone(context.WithoutCancel(ctx), fmt.Sprintf(
		`PRAGMA busy_timeout = %d; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA busy_timeout = %d`, readerPatience.Milliseconds(), patience))
}

// isLogHeld tells a long reader, such as a backup, from passing ones. No move waits meanwhile.
func isLogHeld(ctx context.Context, s *store.Store) (bool, error) {
	type progress struct{ busy, written, copied int }
	checkpoint := func() (progress, error) {
		return query.One(ctx, s.Reader, func(p *progress) []any { return []any{&p.busy, &p.written, &p.copied} }, `PRAGMA wal_checkpoint(PASSIVE)`)
	}
	before, err := checkpoint()
	if err != nil || before.copied == before.written && before.busy == 0 {
		return false, err
	}
	time.Sleep(readerPatience)
	after, err := checkpoint()
	return after.busy != 0 || after.copied < after.written && after.copied == before.copied, err
}
