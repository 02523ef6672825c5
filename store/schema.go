package store

import (
	"context"

	"github.com/herna-hall/herna/migrations"
	"github.com/herna-hall/herna/store/internal/catalog"
	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/migrator"
	"github.com/herna-hall/herna/store/internal/script"
)

// InspectSchema reads the schema's state. It neither migrates nor makes a database.
func InspectSchema(ctx context.Context, config Config) (catalog.Schema, error) {
	if config.Place().IsMissing() {
		scripts, err := script.Read(migrations.Files, dialect.SQLite.Name)
		return catalog.Schema{Latest: catalog.LatestOf(scripts)}, err
	}
	m, err := migrator.Open(ctx, config.Place(), migrations.Files)
	if err != nil {
		return catalog.Schema{}, err
	}
	defer m.Close()
	return m.Schema(ctx)
}

// CheckExists returns an error unless the config names a database that holds a hall. It is
// for commands that must not start an empty one because of a mistyped or forgotten setting.
func CheckExists(ctx context.Context, config Config) error {
	schema, err := InspectSchema(ctx, config)
	if err == nil && schema.Version == 0 {
		return catalog.NoHall(config.Place())
	}
	return err
}
