package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/go-sql-driver/mysql"

	"github.com/herna-hall/herna/store/internal/catalog"
	"github.com/herna-hall/herna/store/internal/dbconn"
	"github.com/herna-hall/herna/store/internal/dialect"
)

func (s *Store) openMySQL() error {
	config, err := dbconn.ParseDSN(s.Config.DSN)
	if err == nil {
		err = config.Apply(mysql.BeforeConnect(s.Config.renewLogin))
	}
	if err != nil {
		return err
	}
	ctx := context.Background()
	if err := dbconn.WithMySQL(ctx, s.Config.Place(), func(db *sql.DB) error { return catalog.RepairMySQL(ctx, db) }); err != nil {
		return err
	}
	var errs [3]error
	s.SQL = dialect.MySQL
	s.Reader, errs[0] = dbconn.MySQLPool(config, "", 12)
	s.HallReader, errs[1] = dbconn.MySQLPool(config, "", 4)
	// The server hangs up on a writer that falls silent, which frees the locks of a frozen process.
	// The writer does the same to the server, since no context can end a COMMIT.
	config.ReadTimeout, config.WriteTimeout = cmp.Or(config.ReadTimeout, 20*time.Second), cmp.Or(config.WriteTimeout, 20*time.Second)
	s.Writer, errs[2] = dbconn.MySQLPool(config, ", wait_timeout = 5, innodb_lock_wait_timeout = 10", 16)
	if err := errors.Join(errs[:]...); err != nil {
		return err
	}
	s.Writer.SetConnMaxIdleTime(2 * time.Second)
	return nil
}

func (s *Store) openSQLite() error {
	var errs [3]error
	s.SQL, s.turns = dialect.SQLite, newTurns()
	s.Reader, errs[0] = dbconn.SQLitePool(s.Config.Dir, dbconn.SQLiteFile, dbconn.SQLiteReading, 8)
	s.HallReader, errs[1] = dbconn.SQLitePool(s.Config.Dir, dbconn.SQLiteFile, dbconn.SQLiteReading, 4)
	s.Writer, errs[2] = dbconn.SQLitePool(s.Config.Dir, dbconn.SQLiteFile, dbconn.SQLiteWriting, 1)
	return errors.Join(errs[:]...)
}
