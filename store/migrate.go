package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/golang-migrate/migrate/v4"
	"github.com/golang-migrate/migrate/v4/database"
	"github.com/golang-migrate/migrate/v4/source/iofs"

	"github.com/herna-hall/herna/migrations"
	"github.com/herna-hall/herna/store/internal/owner"
)

func migrateUp(ctx context.Context, config Config) error {
	m, err := openMigrator(ctx, config, migrations.Files)
	if err != nil {
		return err
	}
	defer m.close()
	return m.upgrade(ctx)
}

// upgrade makes a hall, or brings one up to date after backing it up.
func (m *migrator) upgrade(ctx context.Context) error {
	schema, err := m.schema(ctx)
	if err != nil {
		return err
	}
	if err := schema.refusal(); err != nil || schema.completed() == schema.Latest {
		return err
	}
	// An unfinished migration had its backup when it began.
	if schema.Version > 0 && !schema.failed {
		if err := m.checkStopped(ctx); err != nil {
			return fmt.Errorf("cannot migrate the schema from version %d: %w", schema.Version, err)
		}
		if err := m.backUp(ctx, schema.Version); err != nil {
			return fmt.Errorf("cannot back the hall up before migrating it: %w; nothing was changed: "+
				"give --data a writable folder with room, or make a backup elsewhere and run `herna migrate --no-backup`", err)
		}
	}
	return m.upTo(m.latest())
}

// backUp keeps one file for each schema, so that a start that fails again and again fills no disk.
func (m *migrator) backUp(ctx context.Context, version int) error {
	if m.config.NoBackup || m.config.DSN != "" && m.config.Dir == "" {
		return nil
	}
	name := "sqlite"
	if settings, err := parseDSN(m.config.DSN); m.config.DSN != "" && err == nil {
		name = "mysql-" + url.QueryEscape(settings.DBName)
	}
	folder := filepath.Join(m.config.Dir, "backups")
	path := filepath.Join(folder, fmt.Sprintf("%s-schema-%d.backup", name, version))
	if err := owner.MakeFolder(folder); err != nil {
		return err
	}
	// Under the lock, a partial file can only be that of a start that was killed.
	parts, _ := fs.Glob(os.DirFS(folder), filepath.Base(path)+".*.part")
	for _, part := range parts {
		_ = os.Remove(filepath.Join(folder, part))
	}
	m.config.tell("Backing the hall up to %s, before migrating it.", absolute(path))
	if err := writeBackup(ctx, m.config, path, nil); err != nil {
		return err
	}
	return owner.Hand(path, folder)
}

// upTo migrates, and first finishes a migration that was begun. A signal does not stop it.
func (m *migrator) upTo(version int) error {
	ctx := context.Background()
	schema, err := m.schema(ctx)
	if err != nil {
		return err
	}
	sealed := schema.seal != nil // a move prepares its destination while that is out of use
	schema.seal = nil
	if err := schema.refusal(); err != nil {
		return err
	}
	// A migration needs working views, and it and a restore need tables with transactions.
	if m.sql == mysqlDialect && schema.Version > 0 {
		if err := withMySQL(ctx, m.config, func(db *sql.DB) error { return repairMySQL(ctx, db) }); err != nil {
			return err
		}
	}
	if schema.completed() >= version {
		return nil
	}
	steps := &stepwise{migrator: m, from: schema, sealed: sealed}
	if err := steps.prepare(ctx); err != nil {
		return fmt.Errorf("cannot migrate the schema: %s; nothing was changed: %s", briefly(err), m.accessAdvice())
	}
	scripts, err := iofs.New(m.files, m.sql.name)
	if err != nil {
		return err
	}
	run, err := migrate.NewWithInstance("iofs", scripts, m.sql.name, steps)
	if err != nil {
		return err
	}
	if err := run.Migrate(uint(version)); err != nil {
		return fmt.Errorf("the migration to schema %d failed: %s; %s", steps.version, briefly(err), recoveryAdvice)
	}
	return steps.tidy(ctx)
}

// briefly leaves out the whole script that golang-migrate puts into its errors.
func briefly(err error) string {
	if failure, ok := errors.AsType[*database.Error](err); ok && failure.OrigErr != nil {
		err = failure.OrigErr
	} else if failure, ok := errors.AsType[database.Error](err); ok && failure.OrigErr != nil {
		err = failure.OrigErr
	}
	line, _, _ := strings.Cut(err.Error(), "\n")
	return line
}
