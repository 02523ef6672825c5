package store

import (
	"context"
	"errors"
	"fmt"
	"time"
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

// scrub is the last job of upkeep, so that it covers what the others have deleted.
func (s *Store) scrub(ctx context.Context) error {
	if s.sql != sqliteDialect {
		return nil
	}
	// Nothing is written during a rebuild, so a large file waits for an empty hall.
	erasures, err := queryValue[int64](ctx, s.db, `SELECT counted FROM counters WHERE name = 'erasures' AND counted > 0
		AND ((SELECT page_count * page_size FROM pragma_page_count, pragma_page_size) <= ?
			OR NOT EXISTS (SELECT 1 FROM `+s.present()+`) AND (counted >= ? OR NOT EXISTS (SELECT 1 FROM running_games)))`,
		quickRebuild, overdueErasures)
	switch {
	case errors.Is(err, ErrNotFound):
		err = nil
	case err == nil:
		err = s.rebuild(ctx, erasures)
	}
	return errors.Join(err, s.emptyLog(ctx))
}

func (s *Store) rebuild(ctx context.Context, erasures int64) error {
	if err := s.outsideTransaction(ctx, `VACUUM`); err != nil {
		return fmt.Errorf("rebuilding %s, which takes twice its size in free space: %w", sqliteFile, err)
	}
	return s.exec(ctx, `UPDATE counters SET counted = counted - ? WHERE name = 'erasures' AND counted >= ?`, erasures, erasures)
}

// emptyLog moves SQLite's log into the file and cuts it to nothing, unless a long reader still needs it.
func (s *Store) emptyLog(ctx context.Context) error {
	if s.sql != sqliteDialect {
		return nil
	}
	patience, err := queryValue[int](ctx, s.db, `PRAGMA busy_timeout`)
	if err != nil {
		return err
	}
	return s.outsideTransaction(context.WithoutCancel(ctx), fmt.Sprintf(
		`PRAGMA busy_timeout = %d; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA busy_timeout = %d`, readerPatience.Milliseconds(), patience))
}

func (s *Store) outsideTransaction(ctx context.Context, script string) error {
	if err := s.turns.take(ctx, false); err != nil {
		return err
	}
	defer s.turns.pass()
	_, err := s.writer.ExecContext(ctx, script)
	return err
}
