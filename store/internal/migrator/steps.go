package migrator

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/golang-migrate/migrate/v4/database"

	"github.com/herna-hall/herna/store/internal/catalog"
	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/internal/script"
)

// progressTable exists while MySQL is being migrated. It tells how many of a migration's
// statements are done, and whether the next may be done too.
const progressTable = "herna_migrating"

// stepwise is a golang-migrate driver under which a migration that stops, for whatever cause, can
// be run again. On SQLite it is one transaction. MySQL commits each change to the schema, so there
// the statements run one by one, and are counted.
type stepwise struct {
	database.Driver
	migrator *Migrator
	from     catalog.Schema
	sealed   bool
	version  int // the one being run
}

func (s *stepwise) onMySQL() bool { return s.migrator.sql == dialect.MySQL }

// prepare also tries the privileges that migrations need, so that the lack of one leaves the hall as it is.
func (s *stepwise) prepare(ctx context.Context) (err error) {
	if s.onMySQL() {
		const trial = progressTable + "_trial"
		dropTrials := []string{`DROP VIEW IF EXISTS ` + trial + `_view`, `DROP TABLE IF EXISTS ` + trial}
		err := s.migrator.exec(ctx, slices.Concat(dropTrials, []string{
			`CREATE VIEW ` + trial + `_view AS SELECT 1 AS one`, `CREATE TABLE ` + trial + ` (one INT PRIMARY KEY)`,
			`ALTER TABLE ` + trial + ` ADD COLUMN two INT`, `CREATE INDEX two ON ` + trial + ` (two)`,
		}, dropTrials, []string{
			`CREATE TABLE IF NOT EXISTS ` + progressTable + ` (version BIGINT NOT NULL PRIMARY KEY, done INT NOT NULL, unsure BOOLEAN NOT NULL) ENGINE InnoDB`,
		})...)
		if err != nil {
			return err
		}
	}
	s.Driver, err = s.migrator.driver()
	return err
}

func (s *stepwise) tidy(ctx context.Context) error {
	if !s.onMySQL() {
		return nil
	}
	return s.migrator.exec(ctx, `DROP TABLE `+progressTable)
}

// Version is that of the last migration that finished.
func (s *stepwise) Version() (version int, dirty bool, err error) {
	version = database.NilVersion
	for _, migration := range s.migrator.scripts {
		if migration.Version <= s.from.Completed() {
			version = migration.Version
		}
	}
	return version, false, nil
}

// SetVersion is called before a migration, as dirty, and after it.
func (s *stepwise) SetVersion(version int, dirty bool) error {
	s.version = version
	if dirty && (s.resuming() || !s.onMySQL()) {
		return nil
	}
	if dirty {
		if err := s.migrator.exec(context.Background(), s.progress(0, false)); err != nil {
			return err
		}
	}
	return s.Driver.SetVersion(s.stored(), dirty)
}

func (s *stepwise) resuming() bool { return s.from.Failed && s.version == s.from.Version }

func (s *stepwise) stored() int {
	if s.sealed {
		return s.version + catalog.SealedVersions
	}
	return s.version
}

func (s *stepwise) progress(done int, unsure bool) string {
	return fmt.Sprintf(`REPLACE INTO %s VALUES (%d, %d, %t)`, progressTable, s.version, done, unsure)
}

// Run runs what is left of a migration.
func (s *stepwise) Run(migration io.Reader) error {
	text, err := io.ReadAll(migration)
	if err != nil {
		return err
	}
	ctx, statements := context.Background(), script.Split(string(text))
	if !s.onMySQL() {
		if s.resuming() {
			return s.runUntracked(ctx, statements)
		}
		return s.Driver.Run(strings.NewReader(fmt.Sprintf("%s\n; DELETE FROM %[2]s; INSERT INTO %[2]s VALUES (%d, 0)", text, catalog.VersionTable, s.stored())))
	}
	type progress struct {
		done   int
		unsure bool
	}
	at, err := query.One(ctx, s.migrator.Conn, func(p *progress) []any { return []any{&p.done, &p.unsure} },
		`SELECT done, unsure FROM `+progressTable+` WHERE version = ?`, s.version)
	if errors.Is(err, query.ErrNoRow) {
		return s.runUntracked(ctx, statements)
	}
	for i := at.done; err == nil && i < len(statements); i++ {
		err = s.runStep(ctx, i, statements[i], at.unsure && i == at.done)
	}
	return err
}

func (s *stepwise) runStep(ctx context.Context, i int, statement script.Statement, unsure bool) error {
	m := s.migrator
	if statement.ChangesRows() {
		return m.atomically(ctx, func(tx *query.Tx) error {
			if err := tx.Exec(ctx, string(statement)); err != nil {
				return err
			}
			return tx.Exec(ctx, s.progress(i+1, false))
		})
	}
	switch err := m.exec(ctx, s.progress(i, true), string(statement)); {
	case err == nil, unsure && wasDone(err):
		return m.exec(ctx, s.progress(i+1, false))
	case wasDone(err): // by somebody else, whose table the next try must not take for the hall's
		return errors.Join(err, m.exec(ctx, s.progress(i, false)))
	default:
		return err
	}
}
