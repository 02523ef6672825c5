package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"modernc.org/sqlite"

	"github.com/herna-hall/herna/store/internal/owner"
	"github.com/herna-hall/herna/store/internal/prepared"
)

const (
	sqliteFile    = "herna.db"
	sqliteLock    = "migration.lock"
	sqliteWriting = "_txlock=immediate&_pragma=busy_timeout(10000)&_pragma=journal_mode(WAL)" +
		"&_pragma=synchronous(FULL)&_pragma=foreign_keys(1)&_pragma=journal_size_limit(67108864)&_pragma=secure_delete(1)"
	sqliteReading = "_pragma=busy_timeout(10000)&_pragma=query_only(1)"
)

func sqlitePool(dir, file, options string, size int) (*sql.DB, error) {
	path, err := filepath.Abs(filepath.Join(dir, file))
	if err != nil {
		return nil, err
	}
	// As a URI, the path may hold ? and #. A Windows path gains a leading slash.
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	return sized(sql.OpenDB(prepared.Connector(&sqlite.Driver{}, uri.String())), size), nil
}

func sized(db *sql.DB, connections int) *sql.DB {
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db
}

func (s *Store) openSQLite() error {
	var errs [3]error
	s.sql, s.turns = sqliteDialect, newTurns()
	s.db, errs[0] = sqlitePool(s.config.Dir, sqliteFile, sqliteReading, 8)
	s.hall, errs[1] = sqlitePool(s.config.Dir, sqliteFile, sqliteReading, 4)
	s.writer, errs[2] = sqlitePool(s.config.Dir, sqliteFile, sqliteWriting, 1)
	return errors.Join(errs[:]...)
}

// lockSQLite keeps other processes from migrating until unlock is called. The lock is a
// transaction on an empty database beside the real one, so it ends with its process on any system.
func lockSQLite(ctx context.Context, dir string) (unlock func(), err error) {
	if err := prepareFolder(dir); err != nil {
		return nil, fmt.Errorf("cannot keep the database in %s: %w; choose a writable folder with --data", dir, err)
	}
	options := fmt.Sprintf("_txlock=exclusive&_pragma=busy_timeout(%d)", migrationPatience/time.Millisecond)
	db, err := sqlitePool(dir, sqliteLock, options, 1)
	if err != nil {
		return nil, err
	}
	lock, err := db.BeginTx(context.WithoutCancel(ctx), nil)
	if err != nil {
		_ = db.Close()
		return nil, fmt.Errorf("cannot lock the database in %s: %w; check that the folder and its files are writable, and that no migration hangs", dir, err)
	}
	return func() { _, _ = lock.Rollback(), db.Close() }, nil
}

// isMissing tells a SQLite database that opening would create.
func (c Config) isMissing() bool {
	if c.DSN != "" {
		return false
	}
	_, err := os.Stat(filepath.Join(c.Dir, sqliteFile))
	return errors.Is(err, os.ErrNotExist)
}

// prepareFolder makes the files before SQLite does, which would leave them readable by all.
// Root hands them to the hall's user, and SQLite then does the same for its journals.
func prepareFolder(dir string) error {
	if err := owner.MakeFolder(dir); err != nil {
		return err
	}
	database := filepath.Join(dir, sqliteFile)
	lock := filepath.Join(dir, sqliteLock)
	return cmp.Or(createPrivately(database), owner.Hand(database, filepath.Clean(dir)),
		createPrivately(lock), owner.Hand(lock, database), owner.Hand(database+"-wal", database), owner.Hand(database+"-shm", database))
}

func createPrivately(path string) error {
	// Never open an existing file: closing it would drop this process's locks on it.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, os.ErrExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return file.Close()
}
