// Package dialect holds what MySQL and SQLite say differently.
package dialect

import (
	"errors"
	"strings"

	"github.com/go-sql-driver/mysql"
	"modernc.org/sqlite"
	sqlitelib "modernc.org/sqlite/lib"
)

// Dialect holds the pieces of SQL on which the databases disagree. They have no index hints
// in common either, so queries write "column + 0" to keep a planner off that column's index.
type Dialect struct {
	Name      string
	Now       string // the database's clock, in milliseconds
	ForUpdate string // ends a SELECT that locks its rows; SQLite's one writer needs none
	ThenJoin  string // a JOIN whose left side is read first
}

var (
	MySQL = &Dialect{
		Name: "mysql", Now: "CAST(UNIX_TIMESTAMP(NOW(3)) * 1000 AS SIGNED)", ForUpdate: " FOR UPDATE", ThenJoin: " STRAIGHT_JOIN ",
	}
	SQLite = &Dialect{Name: "sqlite", Now: "CAST(unixepoch('subsec') * 1000 AS INTEGER)", ThenJoin: " CROSS JOIN "}
)

// Upsert ends an INSERT so that a row whose key exists has these columns replaced.
// Without columns the existing row stays as it is. Key is the key's columns, with commas.
func (d *Dialect) Upsert(key string, columns ...string) string {
	assignments := make([]string, len(columns))
	for i, column := range columns {
		assignments[i] = column + " = " + d.Proposed(column)
	}
	if len(columns) == 0 {
		first, _, _ := strings.Cut(key, ",")
		assignments = []string{first + " = " + first}
	}
	return d.OnConflict(key) + strings.Join(assignments, ", ")
}

// OnConflict is followed by the assignments for an existing row.
func (d *Dialect) OnConflict(key string) string {
	if d == MySQL {
		return " ON DUPLICATE KEY UPDATE "
	}
	return " ON CONFLICT (" + key + ") DO UPDATE SET "
}

// Proposed names, after OnConflict, the value that was to be inserted.
func (d *Dialect) Proposed(column string) string {
	if d == MySQL {
		return "VALUES(" + column + ")"
	}
	return "excluded." + column
}

// MySQL's error numbers.
const (
	NoAccessToDatabase = 1044
	AccessDenied       = 1045
	NullRefused        = 1048
	UnknownDatabase    = 1049
	Duplicate          = 1062
	Deadlock           = 1213
	LoginRefused       = 1698
)

// MySQLNumber returns the number of a server's refusal, or 0 for any other error.
func MySQLNumber(err error) int {
	if refusal, ok := errors.AsType[*mysql.MySQLError](err); ok {
		return int(refusal.Number)
	}
	return 0
}

// IsDuplicate reports whether a unique key refused a row. The transaction can go on.
func IsDuplicate(err error) bool {
	if refusal, ok := errors.AsType[*sqlite.Error](err); ok {
		return refusal.Code() == sqlitelib.SQLITE_CONSTRAINT_UNIQUE || refusal.Code() == sqlitelib.SQLITE_CONSTRAINT_PRIMARYKEY
	}
	return MySQLNumber(err) == Duplicate
}
