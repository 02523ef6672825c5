package main

import (
	"context"
	"fmt"

	"github.com/herna-hall/herna/store"
)

type migrateCommand struct {
	databaseFlags
	Status   bool `xor:"retry,backup" help:"Only tell the schema's version."`
	Retry    bool `xor:"retry" help:"Finish a migration that stopped, as every start does, but make no new hall."`
	NoBackup bool `xor:"backup" help:"Make no backup first, since you have your own."`
}

func (c *migrateCommand) Run(ctx context.Context) error {
	config, err := c.storeConfig()
	if err != nil {
		return err
	}
	config.NoBackup = c.NoBackup
	if c.Status || c.Retry || c.NoBackup {
		if err := store.CheckExists(ctx, config); err != nil {
			return err
		}
	}
	schema, err := store.InspectSchema(ctx, config)
	switch {
	case err != nil:
		return err
	case schema.Err() == nil && schema.Version == schema.Latest:
		fmt.Printf("The schema is up to date, at version %d.\n", schema.Version)
		return nil
	case c.Status && schema.Err() != nil:
		return schema.Err()
	case c.Status:
		fmt.Printf("The schema is at version %d; herna migrate brings it to %d.\n", schema.Version, schema.Latest)
		return nil
	}
	db, err := store.Open(ctx, config)
	if err != nil {
		return err
	}
	switch {
	case schema.Version == 0:
		fmt.Printf("Made a new, empty hall, at version %d.\n", schema.Latest)
	case schema.Err() != nil:
		fmt.Printf("Finished the migration that had stopped. The schema is at version %d.\n", schema.Latest)
	default:
		fmt.Printf("Migrated the schema from version %d to %d.\n", schema.Version, schema.Latest)
	}
	return db.Close()
}
