package dump

import (
	"context"
	"database/sql"
)

// leaveWAL has SQLite write a load's pages once, and not to the write-ahead log first. A rollback journal is as safe,
// and holds only the pages that were there before. SQLite refuses while another connection is open, and the load then uses the log.
func leaveWAL(ctx context.Context, db *sql.DB) (back func()) {
	_, _ = db.ExecContext(ctx, `PRAGMA journal_mode = DELETE`)
	return func() { _, _ = db.ExecContext(context.WithoutCancel(ctx), `PRAGMA journal_mode = WAL`) } // or the next writer does it
}
