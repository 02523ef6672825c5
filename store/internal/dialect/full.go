package dialect

import (
	"errors"

	"modernc.org/sqlite"
	sqlitelib "modernc.org/sqlite/lib"
)

const (
	mysqlDiskFull  = 1021
	mysqlTableFull = 1114
)

// IsFull reports whether the database found no room on its disk.
func IsFull(err error) bool {
	if refusal, ok := errors.AsType[*sqlite.Error](err); ok {
		return refusal.Code() == sqlitelib.SQLITE_FULL || refusal.Code() == sqlitelib.SQLITE_IOERR_SHMSIZE
	}
	number := MySQLNumber(err)
	return number == mysqlDiskFull || number == mysqlTableFull
}
