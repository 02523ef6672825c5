package backups

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/herna-hall/herna/migrations"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/archive"
	"github.com/herna-hall/herna/store/internal/catalog"
	"github.com/herna-hall/herna/store/internal/dbconn"
	"github.com/herna-hall/herna/store/internal/dump"
	"github.com/herna-hall/herna/store/internal/migrator"
)

// RestoreOptions say how to restore.
type RestoreOptions struct {
	Replace  bool // erase the hall that the database must hold
	Progress dump.Progress
}

// Restore loads a backup, made on either kind of database, and migrates it. The whole file is
// checked before the database is touched, and its rows are loaded in one transaction. No table is dropped.
func Restore(ctx context.Context, config store.Config, backup io.ReadSeeker, options RestoreOptions) error {
	summary, err := archive.Check(backup)
	if err != nil {
		return err
	}
	if _, err := backup.Seek(0, io.SeekStart); err != nil {
		return fmt.Errorf("a backup is read twice, so it must be a file and not a pipe: %w", err)
	}
	nothingToReplace := fmt.Errorf("%w, or leave out --replace to make a new one", catalog.NoHall(config.Place()))
	if options.Replace && config.Place().IsMissing() {
		return nothingToReplace
	}
	m, err := migrator.Open(ctx, config.Place(), migrations.Files)
	if err != nil {
		return err
	}
	defer m.Close()
	schema, err := m.Schema(ctx)
	switch {
	case err != nil:
		return err
	case summary.Schema > schema.Latest || summary.Schema < 1:
		return archive.ErrNewer
	case schema.Refusal() != nil:
		return schema.Refusal()
	case schema.Version == 0 && options.Replace:
		return nothingToReplace
	}
	if err := m.CheckUnused(ctx, schema, options.Replace); err != nil {
		return err
	}
	if schema.Version <= summary.Schema {
		return fill(ctx, m, backup, summary, options.Progress)
	}
	// The backup is migrated aside, so that the database keeps its hall until the new one is in.
	current, err := updatedCopy(ctx, config.Dir, backup, summary)
	if err != nil {
		return err
	}
	defer current.close()
	return fill(ctx, m, dump.FromStart(current.File), current.Summary, options.Progress)
}

// fill takes a backup whose schema is no older than the database's.
func fill(ctx context.Context, m *migrator.Migrator, backup io.Reader, summary archive.Summary, progress dump.Progress) error {
	if err := m.UpTo(summary.Schema); err != nil {
		return err
	}
	m.LetGoOfFile() // which lets the load skip the write-ahead log
	if err := dump.Load(ctx, m.Place, backup, progress.Tally(summary.Rows)); err != nil {
		return err
	}
	return m.UpTo(m.Latest())
}

// workingCopy is a backup in a temporary file.
type workingCopy struct {
	*os.File
	archive.Summary
}

// scratchPlace prefers the data folder, since the system's temporary one may be small or read-only.
func scratchPlace(dir string) string {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return os.TempDir()
	}
	return filepath.Clean(dir)
}

func newWorkingCopy(ctx context.Context, dir string, of dbconn.Place, progress dump.Progress) (*workingCopy, error) {
	file, err := os.CreateTemp(scratchPlace(dir), "herna-copy-")
	if err != nil {
		return nil, fmt.Errorf("cannot make a working copy: %w; give --data a writable folder", err)
	}
	_ = os.Remove(file.Name()) // where the system allows it, not even a kill leaves the file behind
	c := &workingCopy{File: file}
	if _, err = dump.Write(ctx, of, file, progress); err == nil {
		c.Summary, err = archive.Check(dump.FromStart(file))
	}
	if err != nil {
		c.close()
		return nil, err
	}
	return c, nil
}

func (c *workingCopy) close() { _, _ = c.Close(), os.Remove(c.Name()) }

// updatedCopy brings a backup to the latest schema, by way of a temporary SQLite database.
func updatedCopy(ctx context.Context, dir string, backup io.Reader, summary archive.Summary) (*workingCopy, error) {
	folder, err := os.MkdirTemp(scratchPlace(dir), "herna-copy-")
	if err != nil {
		return nil, fmt.Errorf("cannot make a working copy: %w; give --data a writable folder", err)
	}
	defer os.RemoveAll(folder)
	m, err := migrator.Open(ctx, dbconn.Place{Dir: folder}, migrations.Files)
	if err != nil {
		return nil, err
	}
	defer m.Close()
	if err := fill(ctx, m, backup, summary, nil); err != nil {
		return nil, err
	}
	return newWorkingCopy(ctx, dir, m.Place, nil)
}
