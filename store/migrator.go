package store

import (
	"context"
	"database/sql"
	"fmt"
	"io/fs"
	"time"

	"github.com/golang-migrate/migrate/v4/database"
	migratemysql "github.com/golang-migrate/migrate/v4/database/mysql"
	migratesqlite "github.com/golang-migrate/migrate/v4/database/sqlite"

	"github.com/herna-hall/herna/store/internal/script"
)

// migrationPatience is how long a process waits for another's migration.
const migrationPatience = 10 * time.Minute

// connection is one connection to a database.
type connection interface {
	querier
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	BeginTx(ctx context.Context, options *sql.TxOptions) (*sql.Tx, error)
}

// migrator holds the lock under which one process at a time looks at the schema. While it
// is open, no hall can start on the database.
type migrator struct {
	config  Config
	sql     *dialect
	files   fs.FS
	scripts []script.Migration
	conn    connection
	driver  func() (database.Driver, error) // golang-migrate's, which makes its table of versions
	close   func()
}

// openMigrator makes a missing SQLite file, but no table.
func openMigrator(ctx context.Context, config Config, files fs.FS) (*migrator, error) {
	m := &migrator{config: config, sql: sqliteDialect, files: files}
	lock := m.lockSQLite
	if config.DSN != "" {
		m.sql, lock = mysqlDialect, m.lockMySQL
	}
	var err error
	if m.scripts, err = script.Read(files, m.sql.name); err != nil {
		return nil, err
	}
	if err := lock(ctx); err != nil {
		return nil, err
	}
	return m, nil
}

func (m *migrator) lockSQLite(ctx context.Context) error {
	unlock, err := lockSQLite(ctx, m.config.Dir)
	if err != nil {
		return err
	}
	db, err := sqlitePool(m.config.Dir, sqliteFile, sqliteWriting, 1)
	if err != nil {
		unlock()
		return err
	}
	m.conn = db
	m.driver = func() (database.Driver, error) { return migratesqlite.WithInstance(db, &migratesqlite.Config{}) }
	m.close = func() {
		_ = db.Close()
		unlock()
	}
	if err := db.PingContext(ctx); err != nil {
		m.close()
		return fmt.Errorf("cannot open %s in %s: %w; check --data and the file's owner, or restore a backup", sqliteFile, m.config.Dir, err)
	}
	return nil
}

func (m *migrator) lockMySQL(ctx context.Context) error {
	settings, err := parseDSN(m.config.DSN)
	if err != nil {
		return err
	}
	db, err := mysqlPool(settings, "", 1) // one connection, which holds the lock
	if err != nil {
		return err
	}
	if err := db.PingContext(ctx); err != nil {
		_ = db.Close()
		return explainMySQL(settings, err)
	}
	var conn *sql.Conn
	if err = lockMySQL(ctx, db); err == nil {
		conn, err = db.Conn(ctx)
	}
	if err != nil {
		_ = db.Close()
		return err
	}
	m.conn = conn
	m.driver = func() (database.Driver, error) {
		return migratemysql.WithConnection(ctx, conn, &migratemysql.Config{NoLock: true})
	}
	m.close = func() { _, _ = conn.Close(), db.Close() }
	return nil
}

func (m *migrator) latest() int { return latestOf(m.scripts) }

func (m *migrator) schema(ctx context.Context) (Schema, error) {
	schema, err := readSchema(ctx, m.conn, m.sql, m.scripts)
	if err != nil {
		return Schema{}, fmt.Errorf("cannot read the schema's version: %w; %s", err, m.accessAdvice())
	}
	return schema, nil
}

func (m *migrator) accessAdvice() string {
	if m.sql == mysqlDialect {
		return "GRANT ALL on the database to the user in --db"
	}
	return "check --data and the file's owner, or restore a backup"
}

// exec runs statements one by one.
func (m *migrator) exec(ctx context.Context, statements ...string) error {
	for _, statement := range statements {
		if _, err := m.conn.ExecContext(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}

// atomically runs do in a transaction.
func (m *migrator) atomically(ctx context.Context, do func(*tx) error) error {
	begun, err := m.conn.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer begun.Rollback()
	if err := do(&tx{Tx: begun, sql: m.sql}); err != nil {
		return err
	}
	return begun.Commit()
}
