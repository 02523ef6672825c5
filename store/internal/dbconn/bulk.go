package dbconn

import (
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

func sized(db *sql.DB, connections int) *sql.DB {
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db
}
