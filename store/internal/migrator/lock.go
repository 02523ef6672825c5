package migrator

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/golang-migrate/migrate/v4/database"
	migratemysql "github.com/golang-migrate/migrate/v4/database/mysql"
	migratesqlite "github.com/golang-migrate/migrate/v4/database/sqlite"

	"github.com/herna-hall/herna/store/internal/dbconn"
)

func (m *Migrator) lockSQLite(ctx context.Context) error {
	unlock, err := dbconn.LockSQLite(ctx, m.Place.Dir)
	if err != nil {
		return err
	}
	db, err := dbconn.SQLitePool(m.Place.Dir, dbconn.SQLiteFile, dbconn.SQLiteWriting, 1)
	if err != nil {
		unlock()
		return err
	}
	m.Conn = db
	m.driver = func() (database.Driver, error) { return migratesqlite.WithInstance(db, &migratesqlite.Config{}) }
	m.Close = func() {
		_ = db.Close()
		unlock()
	}
	if err := db.PingContext(ctx); err != nil {
		m.Close()
		return fmt.Errorf("cannot open %s in %s: %w; check --data and the file's owner, or restore a backup", dbconn.SQLiteFile, m.Place.Dir, err)
	}
	return nil
}

func (m *Migrator) lockMySQL(ctx context.Context) error {
	settings, err := dbconn.ParseDSN(m.Place.DSN)
	if err != nil {
		return err
	}
	db, err := dbconn.MySQLPool(settings, "", 1) // one connection, which holds the lock
	if err != nil {
		return err
	}
	if err := db.PingContext(ctx); err != nil {
		_ = db.Close()
		return dbconn.ExplainMySQL(settings, err)
	}
	var conn *sql.Conn
	if err = dbconn.LockMySQL(ctx, db); err == nil {
		conn, err = db.Conn(ctx)
	}
	if err != nil {
		_ = db.Close()
		return err
	}
	m.Conn = conn
	m.driver = func() (database.Driver, error) {
		return migratemysql.WithConnection(ctx, conn, &migratemysql.Config{NoLock: true})
	}
	m.Close = func() { _, _ = conn.Close(), db.Close() }
	return nil
}
