package dbconn

import (
	"context"
	"errors"
	"path/filepath"

	"modernc.org/sqlite"
	sqlitelib "modernc.org/sqlite/lib"

	"github.com/herna-hall/herna/store/internal/owner"
	"github.com/herna-hall/herna/store/internal/query"
)

const backupLock = "backup.lock"

// ErrLocked says that another process is backing the hall up.
var ErrLocked = errors.New("another process is backing the hall up")

// LockBackups lets one of a hall's processes at a time make its daily backup. It does not wait, and the lock ends with its process.
func LockBackups(ctx context.Context, place Place) (unlock func(), err error) {
	if place.DSN == "" {
		return lockSQLiteBackups(ctx, place.Dir)
	}
	settings, err := ParseDSN(place.DSN)
	if err != nil {
		return nil, err
	}
	db, err := MySQLPool(settings, ", wait_timeout = 7200", 1) // the connection is silent while it holds the lock
	if err != nil {
		return nil, err
	}
	db.SetConnMaxIdleTime(0)
	got, err := query.Value[bool](ctx, db, `SELECT GET_LOCK(LEFT(CONCAT('herna-backup.', DATABASE()), 64), 0)`)
	if err != nil || !got {
		_ = db.Close()
		return nil, query.RefuseIf(err == nil, ErrLocked, err)
	}
	return func() { _ = db.Close() }, nil
}

func lockSQLiteBackups(ctx context.Context, dir string) (unlock func(), err error) {
	if err := createPrivately(filepath.Join(dir, backupLock)); err != nil {
		return nil, err
	}
	if err := owner.Hand(filepath.Join(dir, backupLock), filepath.Join(dir, SQLiteFile)); err != nil {
		return nil, err
	}
	db, err := SQLitePool(dir, backupLock, sqliteLocking, 1)
	if err != nil {
		return nil, err
	}
	lock, err := db.BeginTx(context.WithoutCancel(ctx), nil)
	if err != nil {
		_ = db.Close()
		if refusal, ok := errors.AsType[*sqlite.Error](err); ok && refusal.Code() == sqlitelib.SQLITE_BUSY {
			return nil, ErrLocked
		}
		return nil, err
	}
	return func() { _, _ = lock.Rollback(), db.Close() }, nil
}
