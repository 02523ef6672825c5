package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/herna-hall/herna/migrations"
	"github.com/herna-hall/herna/store/internal/archive"
)

var errNotEmpty = errors.New("the database already holds a hall; use an empty one, or add --replace to erase it")

// RestoreOptions say how to restore.
type RestoreOptions struct {
	Replace  bool // erase the hall that the database must hold
	Progress Progress
}

// Restore loads a backup, made on either kind of database, and migrates it. The whole file is
// checked before the database is touched, and its rows are loaded in one transaction. No table is dropped.
func Restore(ctx context.Context, config Config, backup io.ReadSeeker, options RestoreOptions) error {
	summary, err := archive.Check(backup)
	if err != nil {
		return err
	}
	if _, err := backup.Seek(0, io.SeekStart); err != nil {
		return fmt.Errorf("a backup is read twice, so it must be a file and not a pipe: %w", err)
	}
	nothingToReplace := fmt.Errorf("%w, or leave out --replace to make a new one", errNoHall(config))
	if options.Replace && config.isMissing() {
		return nothingToReplace
	}
	m, err := openMigrator(ctx, config, migrations.Files)
	if err != nil {
		return err
	}
	defer m.close()
	schema, err := m.schema(ctx)
	switch {
	case err != nil:
		return err
	case summary.Schema > schema.Latest || summary.Schema < 1:
		return archive.ErrNewer
	case schema.refusal() != nil:
		return schema.refusal()
	case schema.Version == 0 && options.Replace:
		return nothingToReplace
	}
	if err := m.checkUnused(ctx, schema, options.Replace); err != nil {
		return err
	}
	if schema.Version <= summary.Schema {
		return m.fill(ctx, backup, summary, options.Progress)
	}
	// The backup is migrated aside, so that the database keeps its hall until the new one is in.
	current, err := updatedCopy(ctx, config.Dir, backup, summary)
	if err != nil {
		return err
	}
	defer current.close()
	return m.fill(ctx, fromStart(current.File), current.Summary, options.Progress)
}

// checkUnused says why the database's rows must not be replaced.
func (m *migrator) checkUnused(ctx context.Context, schema Schema, replace bool) error {
	if schema.completed() < 1 {
		return nil
	}
	if pulse, err := m.pulse(ctx); err != nil || pulse > 0 {
		return refuseIf(pulse > 0, errHallRunning, err)
	}
	inhabited, err := m.inhabited(ctx)
	return refuseIf(inhabited && !replace, errNotEmpty, err)
}

// fill takes a backup whose schema is no older than the database's.
func (m *migrator) fill(ctx context.Context, backup io.Reader, summary archive.Summary, progress Progress) error {
	if err := m.upTo(summary.Schema); err != nil {
		return err
	}
	if err := loadInto(ctx, m.config, backup, progress.tally(summary.Rows)); err != nil {
		return err
	}
	return m.upTo(m.latest())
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

func newWorkingCopy(ctx context.Context, dir string, of Config, progress Progress) (*workingCopy, error) {
	file, err := os.CreateTemp(scratchPlace(dir), "herna-copy-")
	if err != nil {
		return nil, fmt.Errorf("cannot make a working copy: %w; give --data a writable folder", err)
	}
	_ = os.Remove(file.Name()) // where the system allows it, not even a kill leaves the file behind
	c := &workingCopy{File: file}
	if _, err = copyOut(ctx, of, file, progress); err == nil {
		c.Summary, err = archive.Check(fromStart(file))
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
	m, err := openMigrator(ctx, Config{Dir: folder}, migrations.Files)
	if err != nil {
		return nil, err
	}
	defer m.close()
	if err := m.fill(ctx, backup, summary, nil); err != nil {
		return nil, err
	}
	return newWorkingCopy(ctx, dir, m.config, nil)
}
