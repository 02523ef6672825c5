// Package query runs statements and reads their rows.
package query

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"
)

// ErrNoRow is what callers of the store know as store.ErrNotFound.
var ErrNoRow = errors.New("not found")

// Querier is a pool or a transaction.
type Querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// Row is the current row of a query.
type Row interface {
	Scan(dest ...any) error
}

// Each calls visit for each row. Visit must not use the database.
func Each(ctx context.Context, q Querier, visit func(Row) error, query string, args ...any) error {
	rows, err := q.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		if err := visit(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// All returns every row. Fields gives the places in a T that the columns go to.
func All[T any](ctx context.Context, q Querier, fields func(*T) []any, query string, args ...any) ([]T, error) {
	var all []T
	err := Each(ctx, q, func(row Row) error {
		all = append(all, *new(T))
		return row.Scan(fields(&all[len(all)-1])...)
	}, query, args...)
	if err != nil {
		return nil, err
	}
	return all, nil
}

// One returns the first row, or ErrNoRow.
func One[T any](ctx context.Context, q Querier, fields func(*T) []any, query string, args ...any) (T, error) {
	all, err := All(ctx, q, fields, query, args...)
	if err == nil && len(all) == 0 {
		err = ErrNoRow
	}
	if err != nil {
		return *new(T), err
	}
	return all[0], nil
}

// Value returns the only column of the first row, or ErrNoRow.
func Value[T any](ctx context.Context, q Querier, query string, args ...any) (T, error) {
	return One(ctx, q, itself[T], query, args...)
}

// Values returns the only column of every row.
func Values[T any](ctx context.Context, q Querier, query string, args ...any) ([]T, error) {
	return All(ctx, q, itself[T], query, args...)
}

// Into adds each row's two columns to a map, as key and value.
func Into[K comparable, V any](ctx context.Context, q Querier, into map[K]V, query string, args ...any) error {
	return Each(ctx, q, func(row Row) error {
		var key K
		var value V
		err := row.Scan(&key, &value)
		into[key] = value
		return err
	}, query, args...)
}

// Exists reports whether a query has a row. It must select the one column 1.
func Exists(ctx context.Context, q Querier, query string, args ...any) (bool, error) {
	_, err := Value[int](ctx, q, query+" LIMIT 1", args...)
	if errors.Is(err, ErrNoRow) {
		return false, nil
	}
	return err == nil, err
}

func itself[T any](value *T) []any { return []any{value} }

// ListLimit is the most values that one IN list should get.
const ListLimit = 500

// In returns "(?, ?, …)" and its arguments. An empty list matches nothing.
func In[T any](values []T) (list string, args []any) {
	if len(values) == 0 {
		return "(NULL)", nil
	}
	args = make([]any, len(values))
	for i, value := range values {
		args[i] = value
	}
	return Placeholders(len(values)), args
}

// InChunks calls do with lists, as from in, that together hold the values.
func InChunks[T any](values []T, do func(list string, args []any) error) error {
	for chunk := range slices.Chunk(values, ListLimit) {
		if err := do(In(chunk)); err != nil {
			return err
		}
	}
	return nil
}

// Placeholders returns "(?, ?, …)" for n values.
func Placeholders(n int) string { return "(?" + strings.Repeat(", ?", n-1) + ")" }

// Conditions gathers a WHERE clause.
type Conditions struct {
	clauses []string
	Args    []any
}

// Add joins a clause to the others by AND.
func (c *Conditions) Add(clause string, args ...any) {
	c.clauses, c.Args = append(c.clauses, clause), append(c.Args, args...)
}

// SQL is the whole clause, or empty.
func (c *Conditions) SQL() string {
	if len(c.clauses) == 0 {
		return ""
	}
	return " WHERE " + strings.Join(c.clauses, " AND ")
}

// Page returns a page of the rows that match, and how many match in all. Order ends with the page's LIMIT.
func Page[T any](ctx context.Context, q Querier, fields func(*T) []any, columns, from string, where Conditions, order string,
) (rows []T, total int, err error) {
	if total, err = Value[int](ctx, q, `SELECT COUNT(*) FROM `+from+where.SQL(), where.Args...); err != nil {
		return nil, 0, err
	}
	rows, err = All(ctx, q, fields, `SELECT `+columns+` FROM `+from+where.SQL()+` ORDER BY `+order, where.Args...)
	return rows, total, err
}

// RefuseIf returns the error of the query that found the condition, or else the refusal if it holds.
func RefuseIf(condition bool, refusal, err error) error {
	if err == nil && condition {
		return refusal
	}
	return err
}
