// Package migrator changes a database's schema, under a lock that keeps halls from starting on it.
package migrator

import (
	"context"
	"database/sql"
	"fmt"
	"io/fs"

	"github.com/golang-migrate/migrate/v4/database"

	"github.com/herna-hall/herna/migrations"
	"github.com/herna-hall/herna/store/internal/catalog"
	"github.com/herna-hall/herna/store/internal/dbconn"
	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/internal/script"
)

// connection is one connection to a database.
type connection interface {
	query.Querier
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	BeginTx(ctx context.Context, options *sql.TxOptions) (*sql.Tx, error)
}

// Migrator holds the lock under which one process at a time looks at the schema. While it
// is open, no hall can start on the database.
type Migrator struct {
	Place   dbconn.Place
	sql     *dialect.Dialect
	files   fs.FS
	scripts []script.Migration
	Conn    connection
	driver  func() (database.Driver, error) // golang-migrate's, which makes its table of versions
	Close   func()
}

// Open makes a missing SQLite file, but no table.
func Open(ctx context.Context, place dbconn.Place, files fs.FS) (*Migrator, error) {
	m := &Migrator{Place: place, sql: dialect.SQLite, files: files}
	lock := m.lockSQLite
	if place.DSN != "" {
		m.sql, lock = dialect.MySQL, m.lockMySQL
	}
	var err error
	if m.scripts, err = script.Read(files, m.sql.Name); err != nil {
		return nil, err
	}
	if err := lock(ctx); err != nil {
		return nil, err
	}
	return m, nil
}

// LetGoOfFile closes the connection to SQLite's file until the next statement, and keeps the lock.
func (m *Migrator) LetGoOfFile() {
	if db, ok := m.Conn.(*sql.DB); ok {
		db.SetMaxIdleConns(0)
		db.SetMaxIdleConns(1)
	}
}

// Latest is the version that the migrations end at.
func (m *Migrator) Latest() int { return catalog.LatestOf(m.scripts) }

// Schema reads the schema's state.
func (m *Migrator) Schema(ctx context.Context) (catalog.Schema, error) {
	schema, err := catalog.Read(ctx, m.Conn, m.sql, m.scripts)
	if err != nil {
		return catalog.Schema{}, fmt.Errorf("cannot read the schema's version: %w; %s", err, m.accessAdvice())
	}
	return schema, nil
}

func (m *Migrator) accessAdvice() string {
	if m.sql == dialect.MySQL {
		return "GRANT ALL on the database to the user in --db"
	}
	return "check --data and the file's owner, or restore a backup"
}

// exec runs statements one by one.
func (m *Migrator) exec(ctx context.Context, statements ...string) error {
	for _, statement := range statements {
		if _, err := m.Conn.ExecContext(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}

// atomically runs do in a transaction.
func (m *Migrator) atomically(ctx context.Context, do func(*query.Tx) error) error {
	begun, err := m.Conn.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer begun.Rollback()
	if err := do(&query.Tx{Tx: begun, SQL: m.sql}); err != nil {
		return err
	}
	return begun.Commit()
}

// OpenHall is Open for a database that must hold a hall.
func OpenHall(ctx context.Context, place dbconn.Place) (*Migrator, catalog.Schema, error) {
	if place.IsMissing() {
		return nil, catalog.Schema{}, catalog.NoHall(place)
	}
	m, err := Open(ctx, place, migrations.Files)
	if err != nil {
		return nil, catalog.Schema{}, err
	}
	schema, err := m.Schema(ctx)
	if err == nil && schema.Version == 0 {
		err = catalog.NoHall(place)
	}
	if err != nil {
		m.Close()
		return nil, catalog.Schema{}, err
	}
	return m, schema, nil
}
