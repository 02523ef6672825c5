package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"time"

	"github.com/herna-hall/herna/store/internal/archive"
)

// Progress is told, now and then and at the end, how many rows are done.
type Progress func(done, total int64)

// tally counts rows for a Progress, which may be nil.
func (p Progress) tally(total int64) (oneMore func()) {
	var done int64
	return func() {
		if done++; p != nil && (done%1000 == 0 || done == total) {
			p(done, total)
		}
	}
}

// Backup writes the whole database as it was at one moment, while the hall goes on playing.
// It does not migrate, so a new herna can back an old database up before it upgrades it.
func Backup(ctx context.Context, config Config, w io.Writer, progress Progress) error {
	if err := checkReadable(ctx, config); err != nil {
		return err
	}
	_, err := copyOut(ctx, config, w, progress)
	return err
}

// BackupTo writes a backup and reads it back. The file appears only then, so a failure spoils no earlier one.
func BackupTo(ctx context.Context, config Config, path string, progress Progress) error {
	if err := checkReadable(ctx, config); err != nil {
		return err
	}
	return writeBackup(ctx, config, path, progress)
}

func checkReadable(ctx context.Context, config Config) error {
	schema, err := InspectSchema(ctx, config)
	if err != nil {
		return err
	}
	return schema.unreadable(config)
}

func writeBackup(ctx context.Context, config Config, path string, progress Progress) error {
	part, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.part")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(part.Name())
	defer part.Close()
	rows, err := copyOut(ctx, config, part, progress)
	if err != nil {
		return err
	}
	if err := part.Sync(); err != nil {
		return err
	}
	if written, err := archive.Check(fromStart(part)); err != nil || written.Rows != rows {
		return fmt.Errorf("%s does not read back as it was written; check its disk", path)
	}
	if err := part.Close(); err != nil {
		return err
	}
	if err := os.Rename(part.Name(), path); err != nil {
		return err
	}
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_, _ = folder.Sync(), folder.Close() // makes the name last, on the systems that need and allow it
	}
	return nil
}

func fromStart(file *os.File) io.Reader { return io.NewSectionReader(file, 0, math.MaxInt64) }

// copyOut takes no lock, and returns how many rows the database counted.
func copyOut(ctx context.Context, config Config, w io.Writer, progress Progress) (total int64, err error) {
	db, d, err := openBulk(config)
	if err != nil {
		return 0, err
	}
	defer db.Close()
	snapshot, err := db.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return 0, err
	}
	defer snapshot.Rollback()
	schema, err := builtInSchema(ctx, snapshot, d)
	if err != nil {
		return 0, err
	}
	if schema.failed {
		return 0, errors.New("a migration began as the backup did; try again when it has finished")
	}
	tables := schema.names(false)
	for _, table := range tables {
		rows, err := queryValue[int64](ctx, snapshot, "SELECT COUNT(*) FROM "+table)
		if err != nil {
			return 0, err
		}
		total += rows
	}
	out, err := archive.NewWriter(w, schema.Version, time.Now())
	if err != nil {
		return 0, err
	}
	oneMore := progress.tally(total)
	for _, table := range tables {
		err := dump(ctx, snapshot, "SELECT * FROM "+table, func(columns []string) error {
			return out.Table(archive.Table{Name: table, Columns: columns})
		}, func(row []any) error {
			oneMore()
			return out.Row(row)
		})
		if err != nil {
			return 0, fmt.Errorf("copying the table %s: %w", table, err)
		}
	}
	return total, out.Close()
}
