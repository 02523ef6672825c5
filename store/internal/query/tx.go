package query

import (
	"context"
	"database/sql"
	"slices"
	"strings"

	"github.com/herna-hall/herna/store/internal/dialect"
)

// ExecContext runs a statement of the transaction.
func (t *Tx) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	return t.Tx.ExecContext(t.statementContext(ctx), query, args...)
}

// QueryContext runs a query of the transaction.
func (t *Tx) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	return t.Tx.QueryContext(t.statementContext(ctx), query, args...)
}

// statementContext spares SQLite's driver a goroutine for each statement. Its writer waits
// for nobody once begun, and the transaction still ends with the context it was begun with.
func (t *Tx) statementContext(ctx context.Context) context.Context {
	if t.SQL == dialect.SQLite {
		return context.WithoutCancel(ctx)
	}
	return ctx
}

// Exec runs a statement.
func (t *Tx) Exec(ctx context.Context, query string, args ...any) error {
	_, err := t.ExecContext(ctx, query, args...)
	return err
}

// Affect runs a statement and returns how many rows it matched.
func (t *Tx) Affect(ctx context.Context, query string, args ...any) (int64, error) {
	result, err := t.ExecContext(ctx, query, args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// AffectOne runs a statement, and returns ErrNoRow if it matched no row.
func (t *Tx) AffectOne(ctx context.Context, query string, args ...any) error {
	n, err := t.Affect(ctx, query, args...)
	if err == nil && n == 0 {
		return ErrNoRow
	}
	return err
}

// Insert runs an INSERT and returns the new row's id.
func (t *Tx) Insert(ctx context.Context, query string, args ...any) (int64, error) {
	result, err := t.ExecContext(ctx, query, args...)
	if err != nil {
		return 0, err
	}
	return result.LastInsertId()
}

// InsertRows inserts into "table (columns)" with few statements. Suffix is empty or an upsert.
func (t *Tx) InsertRows(ctx context.Context, into string, rows [][]any, suffix string) error {
	return t.insertRows(ctx, "INSERT INTO "+into, rows, suffix)
}

// LoadRows is InsertRows for a transaction that is rolled back on any error, which spares SQLite a journal for each statement.
func (t *Tx) LoadRows(ctx context.Context, into string, rows [][]any) error {
	if t.SQL == dialect.SQLite {
		return t.insertRows(ctx, "INSERT OR FAIL INTO "+into, rows, "")
	}
	return t.InsertRows(ctx, into, rows, "")
}

func (t *Tx) insertRows(ctx context.Context, insert string, rows [][]any, suffix string) error {
	if len(rows) == 0 {
		return nil
	}
	// SQLite has no round trips to save, and reuses short statements more often.
	values := 4000
	if t.SQL == dialect.SQLite {
		values = 200
	}
	one := Placeholders(len(rows[0]))
	for chunk := range slices.Chunk(rows, max(1, values/len(rows[0]))) {
		query := insert + " VALUES " + one + strings.Repeat(", "+one, len(chunk)-1) + suffix
		if err := t.Exec(ctx, query, slices.Concat(chunk...)...); err != nil {
			return err
		}
	}
	return nil
}

// Tx is a transaction that knows its database's dialect.
type Tx struct {
	*sql.Tx
	SQL *dialect.Dialect
}
