package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/herna-hall/herna/migrations"
)

const (
	// sealedVersions is added to the version of a database that is out of use, so that even a
	// herna that knows of no moves refuses it, as too new.
	sealedVersions = 1_000_000
	sealTable      = "herna_moved"
)

// seal keeps a database out of use: the one that a hall has left, or the one that it has not yet reached.
type seal struct {
	arriving bool
	other    string // names the database at the move's other end
	move     string // random, and the same at both ends
	day      string
}

func (s *seal) Error() string {
	if s.arriving {
		return fmt.Sprintf("a move into this database from %s did not finish; run the same `herna move` again", s.other)
	}
	return fmt.Sprintf("the hall moved to %s on %s; name that one with --config, --db-file or --data", s.other, s.day)
}

func readSeal(ctx context.Context, q querier) (*seal, error) {
	found, err := queryOne(ctx, q, func(s *seal) []any { return []any{&s.arriving, &s.other, &s.move, &s.day} },
		`SELECT arriving, other, move_id, day FROM `+sealTable)
	return &found, err
}

// seal takes the database out of use, or changes the reason why it is.
func (m *migrator) seal(ctx context.Context, s seal) error {
	create := `CREATE TABLE IF NOT EXISTS ` + sealTable + ` (move_id VARCHAR(32) NOT NULL PRIMARY KEY, arriving BOOLEAN NOT NULL, other TEXT NOT NULL, day TEXT NOT NULL)`
	if m.sql == mysqlDialect {
		create += ` CHARSET utf8mb4`
	}
	if err := m.exec(ctx, create); err != nil {
		return err
	}
	return m.atomically(ctx, func(tx *tx) error {
		if err := tx.exec(ctx, `DELETE FROM `+sealTable); err != nil {
			return err
		}
		if err := tx.exec(ctx, `INSERT INTO `+sealTable+` VALUES (?, ?, ?, ?)`, s.move, s.arriving, s.other, time.Now().Format(time.DateOnly)); err != nil {
			return err
		}
		// A referee that was frozen meanwhile must store nothing more here.
		if err := tx.exec(ctx, `UPDATE leases SET epoch = epoch + 1`); err != nil {
			return err
		}
		return tx.exec(ctx, `UPDATE `+versionTable+` SET version = version + ? WHERE version < ?`, sealedVersions, sealedVersions)
	})
}

func (m *migrator) unseal(ctx context.Context) error {
	return m.exec(ctx, fmt.Sprintf(`UPDATE %s SET version = version - %d WHERE version > %[2]d`, versionTable, sealedVersions), `DROP TABLE `+sealTable)
}

// openHall is openMigrator for a database that must hold a hall.
func openHall(ctx context.Context, config Config) (*migrator, Schema, error) {
	if config.isMissing() {
		return nil, Schema{}, errNoHall(config)
	}
	m, err := openMigrator(ctx, config, migrations.Files)
	if err != nil {
		return nil, Schema{}, err
	}
	schema, err := m.schema(ctx)
	if err == nil && schema.Version == 0 {
		err = errNoHall(config)
	}
	if err != nil {
		m.close()
		return nil, Schema{}, err
	}
	return m, schema, nil
}

// Reopen takes a database that a hall has left back into use, as it was on that day.
func Reopen(ctx context.Context, config Config) error {
	m, schema, err := openHall(ctx, config)
	if err != nil {
		return err
	}
	defer m.close()
	switch {
	case schema.seal == nil:
		return errors.New("no hall has moved out of this database, so it is open already")
	case schema.seal.arriving:
		return schema.seal
	}
	return m.unseal(ctx)
}
