// Package dump copies a database's rows into a backup, and loads them from one.
package dump

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/herna-hall/herna/store/internal/archive"
	"github.com/herna-hall/herna/store/internal/catalog"
	"github.com/herna-hall/herna/store/internal/dbconn"
	"github.com/herna-hall/herna/store/internal/query"
)

// Progress is told, now and then and at the end, how many rows are done.
type Progress func(done, total int64)

// Tally counts rows for a Progress, which may be nil.
func (p Progress) Tally(total int64) (oneMore func()) {
	var done int64
	return func() {
		if done++; p != nil && (done%1000 == 0 || done == total) {
			p(done, total)
		}
	}
}

// Write takes no lock, and returns how many rows the database counted.
func Write(ctx context.Context, place dbconn.Place, w io.Writer, progress Progress) (total int64, err error) {
	return write(ctx, place, w, progress, ctx.Err)
}

// write calls between after each row.
func write(ctx context.Context, place dbconn.Place, w io.Writer, progress Progress, between func() error) (total int64, err error) {
	db, d, err := dbconn.OpenForCopy(ctx, place)
	if err != nil {
		return 0, err
	}
	defer db.Close()
	snapshot, err := db.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return 0, err
	}
	defer snapshot.Rollback()
	schema, err := catalog.ReadBuiltIn(ctx, snapshot, d)
	if err != nil {
		return 0, err
	}
	if schema.Failed {
		return 0, errors.New("a migration began as the backup did; try again when it has finished")
	}
	tables := schema.Names(false)
	for _, table := range tables {
		rows, err := query.Value[int64](ctx, snapshot, "SELECT COUNT(*) FROM "+copied(table))
		if err != nil {
			return 0, err
		}
		total += rows
	}
	out, err := archive.NewWriter(w, schema.Version, time.Now())
	if err != nil {
		return 0, err
	}
	oneMore := progress.Tally(total)
	for _, table := range tables {
		err := query.Dump(ctx, snapshot, "SELECT * FROM "+copied(table), func(columns []string) error {
			return out.Table(archive.Table{Name: table, Columns: columns})
		}, func(row []any) error {
			oneMore()
			if err := out.Row(row); err != nil {
				return err
			}
			return between()
		})
		if err != nil {
			return 0, fmt.Errorf("copying the table %s: %w", table, err)
		}
	}
	return total, out.Close()
}
