package store

import (
	"context"
	"fmt"

	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/query"
)

// Write is a change that a referee adds to a batch, to be committed with it.
// It may run more than once. Its error fails the whole batch, which the referee
// then retries, so it must return only the database's own errors.
type Write func(ctx context.Context, tx *Tx) error

// Tx is a writing transaction. On MySQL it reads committed rows, so whatever is read
// in order to be changed needs SQL.ForUpdate or a lock.
type Tx struct {
	query.Tx
	Store   *Store
	notices []Notice
}

// Write runs do in a transaction, and again after a deadlock. Do must not wait for
// anything but its own statements, nor start another write.
func (s *Store) Write(ctx context.Context, do func(*Tx) error) error {
	return s.Transact(ctx, false, do)
}

// Exec runs one statement as a transaction.
func (s *Store) Exec(ctx context.Context, query string, args ...any) error {
	return s.Write(ctx, func(tx *Tx) error { return tx.Exec(ctx, query, args...) })
}

// Transact lets an urgent transaction, which is a referee's, pass those that wait.
func (s *Store) Transact(ctx context.Context, urgent bool, do func(*Tx) error) error {
	if err := s.turns.take(ctx, urgent); err != nil {
		return err
	}
	defer s.turns.pass()
	const attempts = 5
	for attempt := 1; ; attempt++ {
		err := s.attempt(ctx, do)
		s.full.note(err)
		if dialect.MySQLNumber(err) != dialect.Deadlock || attempt == attempts {
			return err
		}
	}
}

func (s *Store) attempt(ctx context.Context, do func(*Tx) error) error {
	begun, err := s.Writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = begun.Rollback() }()
	t := &Tx{Tx: query.Tx{Tx: begun, SQL: s.SQL}, Store: s}
	if err := do(t); err != nil {
		return err
	}
	if err := t.sendNotices(ctx); err != nil {
		return err
	}
	return begun.Commit()
}

// Purge deletes the rows of a table that match, a few at a time. Key is its one-column primary key.
func (s *Store) Purge(ctx context.Context, table, key, where string, args ...any) error {
	for {
		keys, err := query.Values[any](ctx, s.Reader, fmt.Sprintf(`SELECT %s FROM %s WHERE %s LIMIT %d`, key, table, where, query.ListLimit), args...)
		if err != nil || len(keys) == 0 {
			return err
		}
		for i, key := range keys {
			if text, ok := key.([]byte); ok {
				keys[i] = string(text) // MySQL's driver gives text as bytes
			}
		}
		list, doomed := query.In(keys)
		if err := s.Exec(ctx, `DELETE FROM `+table+` WHERE `+key+` IN `+list+` AND `+where, append(doomed, args...)...); err != nil {
			return err
		}
		if len(keys) < query.ListLimit {
			return nil
		}
	}
}

// ExecAlone runs what SQLite allows in no transaction, when it is this writer's turn.
func (s *Store) ExecAlone(ctx context.Context, script string) error {
	if err := s.turns.take(ctx, false); err != nil {
		return err
	}
	defer s.turns.pass()
	_, err := s.Writer.ExecContext(ctx, script)
	return err
}
