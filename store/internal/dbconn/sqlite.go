package dbconn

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
	SQLiteFile    = "herna.db"
	sqliteLock    = "migration.lock"
	SQLiteWriting = "_txlock=immediate&_pragma=busy_timeout(10000)&_pragma=journal_mode(WAL)" +
		"&_pragma=synchronous(FULL)&_pragma=foreign_keys(1)&_pragma=journal_size_limit(67108864)&_pragma=secure_delete(1)"
	SQLiteReading = "_pragma=busy_timeout(10000)&_pragma=query_only(1)"
	// sqliteLocking writes nothing, so a lock can be taken on a full disk.
	sqliteLocking = "_txlock=exclusive&_pragma=journal_mode(MEMORY)"
)

// SQLitePool opens a file in a folder, with up to size connections.
func SQLitePool(dir, file, options string, size int) (*sql.DB, error) {
	path, err := filepath.Abs(filepath.Join(dir, file))
	if err != nil {
		return nil, err
	}
	// As a URI, the path may hold ? and #. A Windows path gains a leading slash.
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: options}
	return sized(sql.OpenDB(prepared.Connector(&sqlite.Driver{}, uri.String())), size), nil
}

// LockSQLite keeps other processes from migrating until unlock is called. The lock is a
// transaction on an empty database beside the real one, so it ends with its process on any system.
func LockSQLite(ctx context.Context, dir string) (unlock func(), err error) {
	if err := prepareFolder(dir); err != nil {
		return nil, fmt.Errorf("cannot keep the database in %s: %w; choose a writable folder with --data", dir, err)
	}
	options := fmt.Sprintf(sqliteLocking+"&_pragma=busy_timeout(%d)", migrationPatience/time.Millisecond)
	db, err := SQLitePool(dir, sqliteLock, options, 1)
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

// prepareFolder makes the files before SQLite does, which would leave them readable by all.
// Root hands them to the hall's user, and SQLite then does the same for its journals.
func prepareFolder(dir string) error {
	if err := owner.MakeFolder(dir); err != nil {
		return err
	}
	database := filepath.Join(dir, SQLiteFile)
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

// migrationPatience is how long a process waits for another's migration.
const migrationPatience = 10 * time.Minute
