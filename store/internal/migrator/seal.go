package migrator

import (
	"context"
	"fmt"
	"time"

	"github.com/herna-hall/herna/store/internal/catalog"
	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/query"
)

// Seal takes the database out of use, or changes the reason why it is.
func (m *Migrator) Seal(ctx context.Context, s catalog.Seal) error {
	create := `CREATE TABLE IF NOT EXISTS ` + catalog.SealTable + ` (move_id VARCHAR(32) NOT NULL PRIMARY KEY, arriving BOOLEAN NOT NULL, other TEXT NOT NULL, day TEXT NOT NULL)`
	if m.sql == dialect.MySQL {
		create += ` CHARSET utf8mb4`
	}
	if err := m.exec(ctx, create); err != nil {
		return err
	}
	return m.atomically(ctx, func(tx *query.Tx) error {
		if err := tx.Exec(ctx, `DELETE FROM `+catalog.SealTable); err != nil {
			return err
		}
		if err := tx.Exec(ctx, `INSERT INTO `+catalog.SealTable+` VALUES (?, ?, ?, ?)`, s.Move, s.Arriving, s.Other, time.Now().Format(time.DateOnly)); err != nil {
			return err
		}
		// A referee that was frozen meanwhile must store nothing more here.
		if err := tx.Exec(ctx, `UPDATE leases SET epoch = epoch + 1`); err != nil {
			return err
		}
		return tx.Exec(ctx, `UPDATE `+catalog.VersionTable+` SET version = version + ? WHERE version < ?`, catalog.SealedVersions, catalog.SealedVersions)
	})
}

// Unseal takes the database back into use.
func (m *Migrator) Unseal(ctx context.Context) error {
	return m.exec(ctx, fmt.Sprintf(`UPDATE %s SET version = version - %d WHERE version > %[2]d`, catalog.VersionTable, catalog.SealedVersions), `DROP TABLE `+catalog.SealTable)
}
