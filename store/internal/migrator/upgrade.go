package migrator

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/golang-migrate/migrate/v4"
	"github.com/golang-migrate/migrate/v4/database"
	"github.com/golang-migrate/migrate/v4/source/iofs"

	"github.com/herna-hall/herna/migrations"
	"github.com/herna-hall/herna/store/internal/catalog"
	"github.com/herna-hall/herna/store/internal/dbconn"
	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/dump"
	"github.com/herna-hall/herna/store/internal/owner"
)

// Upgrade makes a hall, or brings one up to date, after backing it up if asked to.
func Upgrade(ctx context.Context, place dbconn.Place, backUp bool) error {
	m, err := Open(ctx, place, migrations.Files)
	if err != nil {
		return err
	}
	defer m.Close()
	schema, err := m.Schema(ctx)
	if err != nil {
		return err
	}
	if err := schema.Refusal(); err != nil || schema.Completed() == schema.Latest {
		return err
	}
	// An unfinished migration had its backup when it began.
	if schema.Version > 0 && !schema.Failed {
		if err := m.CheckStopped(ctx); err != nil {
			return fmt.Errorf("cannot migrate the schema from version %d: %w", schema.Version, err)
		}
		if !backUp {
			return m.UpTo(m.Latest())
		}
		if err := m.backUp(ctx, schema.Version); err != nil {
			return fmt.Errorf("cannot back the hall up before migrating it: %w; nothing was changed: "+
				"give --data a writable folder with room, or make a backup elsewhere and run `herna migrate --no-backup`", err)
		}
	}
	return m.UpTo(m.Latest())
}

// backUp keeps one file for each schema, so that a start that fails again and again fills no disk.
func (m *Migrator) backUp(ctx context.Context, version int) error {
	if m.Place.DSN != "" && m.Place.Dir == "" {
		return nil
	}
	name := "sqlite"
	if settings, err := dbconn.ParseDSN(m.Place.DSN); m.Place.DSN != "" && err == nil {
		name = "mysql-" + url.QueryEscape(settings.DBName)
	}
	folder := filepath.Join(m.Place.Dir, "backups")
	path := filepath.Join(folder, fmt.Sprintf("%s-schema-%d.backup", name, version))
	if err := owner.MakeFolder(folder); err != nil {
		return err
	}
	// Under the lock, a partial file can only be that of a start that was killed.
	dump.RemoveParts(folder, filepath.Base(path))
	m.Place.Tell("Backing the hall up to %s, before migrating it.", dbconn.Absolute(path))
	if err := dump.Save(ctx, m.Place, path, nil); err != nil {
		return err
	}
	return owner.Hand(path, folder)
}

// UpTo migrates, and first finishes a migration that was begun. A signal does not stop it.
func (m *Migrator) UpTo(version int) error {
	ctx := context.Background()
	schema, err := m.Schema(ctx)
	if err != nil {
		return err
	}
	sealed := schema.Seal != nil // a move prepares its destination while that is out of use
	schema.Seal = nil
	if err := schema.Refusal(); err != nil {
		return err
	}
	// A migration needs working views, and it and a restore need tables with transactions.
	if m.sql == dialect.MySQL && schema.Version > 0 {
		if err := dbconn.WithMySQL(ctx, m.Place, func(db *sql.DB) error { return catalog.RepairMySQL(ctx, db) }); err != nil {
			return err
		}
	}
	if schema.Completed() >= version {
		return nil
	}
	steps := &stepwise{migrator: m, from: schema, sealed: sealed}
	if err := steps.prepare(ctx); err != nil {
		return fmt.Errorf("cannot migrate the schema: %s; nothing was changed: %s", briefly(err), m.accessAdvice())
	}
	scripts, err := iofs.New(m.files, m.sql.Name)
	if err != nil {
		return err
	}
	run, err := migrate.NewWithInstance("iofs", scripts, m.sql.Name, steps)
	if err != nil {
		return err
	}
	if err := run.Migrate(uint(version)); err != nil {
		return fmt.Errorf("the migration to schema %d failed: %s; %s", steps.version, briefly(err), catalog.RecoveryAdvice)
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
