// Package backups backs a hall up, restores it, and moves it to another database.
package backups

import (
	"context"
	"io"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/catalog"
	"github.com/herna-hall/herna/store/internal/dbconn"
	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/dump"
)

// Write writes the whole database as it was at one moment, while the hall goes on playing.
// It does not migrate, so a new herna can back an old database up before it upgrades it.
// Progress, which may be nil, hears how many rows are done.
func Write(ctx context.Context, config store.Config, w io.Writer, progress func(done, total int64)) error {
	if err := checkReadable(ctx, config); err != nil {
		return err
	}
	_, err := dump.Write(ctx, config.Place(), w, progress)
	return err
}

// Save writes a backup and reads it back. The file appears only then, so a failure spoils no earlier one.
func Save(ctx context.Context, config store.Config, path string, progress func(done, total int64)) error {
	if err := checkReadable(ctx, config); err != nil {
		return err
	}
	return dump.Save(ctx, config.Place(), path, progress)
}

func checkReadable(ctx context.Context, config store.Config) error {
	schema, err := store.InspectSchema(ctx, config)
	if dialect.IsFull(err) {
		schema, err = inspectOnFullDisk(ctx, config)
	}
	if err != nil {
		return err
	}
	return schema.Unreadable(config.Place())
}

// inspectOnFullDisk does not wait for a migration, since none can run there.
func inspectOnFullDisk(ctx context.Context, config store.Config) (catalog.Schema, error) {
	db, d, err := dbconn.OpenForCopy(ctx, config.Place())
	if err != nil {
		return catalog.Schema{}, err
	}
	defer db.Close()
	return catalog.ReadBuiltIn(ctx, db, d)
}
