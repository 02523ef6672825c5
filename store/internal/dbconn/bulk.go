package dbconn

import (
	"context"
	"database/sql"

	"github.com/herna-hall/herna/store/internal/dialect"
)

// OpenBulk opens one connection for copying whole tables: patient, and blind to the order of tables.
func OpenBulk(place Place) (*sql.DB, *dialect.Dialect, error) {
	if place.DSN == "" {
		db, err := SQLitePool(place.Dir, SQLiteFile, "_pragma=busy_timeout(10000)&_pragma=cache_size(-65536)&_pragma=secure_delete(1)", 1)
		return db, dialect.SQLite, err
	}
	settings, err := ParseDSN(place.DSN)
	if err != nil {
		return nil, nil, err
	}
	db, err := MySQLPool(settings, ", foreign_key_checks = 0, net_write_timeout = 3600", 1)
	return db, dialect.MySQL, err
}

// OpenForCopy is OpenBulk for reading, also from a full disk. There SQLite cannot make the file through which processes
// share a database. So no hall is running, and this connection can have the database to itself, which needs no such file.
func OpenForCopy(ctx context.Context, place Place) (*sql.DB, *dialect.Dialect, error) {
	db, d, err := OpenBulk(place)
	if err != nil || d != dialect.SQLite {
		return db, d, err
	}
	// A copy reads each page once, so a large cache would only add to a running hall's memory.
	if _, err := db.ExecContext(ctx, `PRAGMA cache_size = -2000; SELECT 1 FROM sqlite_master`); !dialect.IsFull(err) {
		return db, d, nil // any other trouble shows again
	}
	_ = db.Close()
	db, err = SQLitePool(place.Dir, SQLiteFile, "_pragma=busy_timeout(10000)&_pragma=locking_mode(EXCLUSIVE)", 1)
	return db, d, err
}

func sized(db *sql.DB, connections int) *sql.DB {
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db
}
