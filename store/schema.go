package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/herna-hall/herna/migrations"
	"github.com/herna-hall/herna/store/internal/script"
)

const versionTable = "schema_migrations"

// Schema is the state of a database's schema.
type Schema struct {
	Version int  // 0 for a database without a hall
	failed  bool // the migration to Version did not finish
	Latest  int  // what this build migrates to

	seal    *seal    // nil unless a move keeps the database out of use
	own     []object // the hall's tables and views
	foreign []string // somebody else's, under names that the hall needs
}

// Err says why this build cannot use the schema and what to do, or is nil.
func (s Schema) Err() error {
	if err := s.refusal(); err != nil || !s.failed {
		return err
	}
	return fmt.Errorf("the migration to schema %d did not finish; %s", s.Version, recoveryAdvice)
}

const recoveryAdvice = "remove the cause, then start again or run `herna migrate`, which goes on where it stopped"

// refusal says why the database cannot be brought up to date.
func (s Schema) refusal() error {
	switch {
	case s.seal != nil:
		return s.seal
	case s.Version > s.Latest:
		return fmt.Errorf("the database has schema %d, and this herna knows only up to %d; run a newer herna, or restore a backup made by this one", s.Version, s.Latest)
	case len(s.foreign) > 0:
		return fmt.Errorf("the database has tables that are not a hall's, under names that a hall needs (%s); "+
			"they were not touched: rename them, or give the hall a database of its own", strings.Join(s.foreign, ", "))
	}
	return nil
}

// unreadable says why the database holds no hall that can be copied. What stands in the way of
// a later migration does not prevent that.
func (s Schema) unreadable(config Config) error {
	if s.Version == 0 {
		return errNoHall(config)
	}
	if !s.failed {
		s.foreign = nil
	}
	return s.Err()
}

func errNoHall(config Config) error {
	return fmt.Errorf("there is no hall in %s; give --config, --data or --db-file as for herna serve", config)
}

// InspectSchema reads the schema's state. It neither migrates nor makes a database.
func InspectSchema(ctx context.Context, config Config) (Schema, error) {
	if config.isMissing() {
		scripts, err := script.Read(migrations.Files, sqliteDialect.name)
		return Schema{Latest: latestOf(scripts)}, err
	}
	m, err := openMigrator(ctx, config, migrations.Files)
	if err != nil {
		return Schema{}, err
	}
	defer m.close()
	return m.schema(ctx)
}

// CheckExists returns an error unless the config names a database that holds a hall. It is
// for commands that must not start an empty one because of a mistyped or forgotten setting.
func CheckExists(ctx context.Context, config Config) error {
	schema, err := InspectSchema(ctx, config)
	if err == nil && schema.Version == 0 {
		return errNoHall(config)
	}
	return err
}

func latestOf(scripts []script.Migration) int {
	if len(scripts) == 0 {
		return 0
	}
	return scripts[len(scripts)-1].Version
}

// readSchema only reads.
func readSchema(ctx context.Context, q querier, d *dialect, scripts []script.Migration) (Schema, error) {
	present, err := presentObjects(ctx, q, d)
	if err != nil {
		return Schema{}, err
	}
	s := Schema{Latest: latestOf(scripts)}
	if _, ok := present[versionTable]; ok {
		ours, err := s.readVersion(ctx, q)
		if err != nil {
			return Schema{}, err
		}
		// Other programs keep their versions in a table of the same name.
		if !ours || s.completed() > 0 && !hasMostOf(scripts[0], present) {
			s = Schema{Latest: s.Latest, foreign: []string{versionTable}}
		}
	}
	if s.Version > sealedVersions {
		s.Version -= sealedVersions
		if s.seal, err = readSeal(ctx, q); err != nil {
			return Schema{}, err
		}
	}
	err = s.sortOut(ctx, q, scripts, present)
	return s, err
}

func (s *Schema) readVersion(ctx context.Context, q querier) (ours bool, err error) {
	columns, err := columnNames(ctx, q, versionTable)
	if err != nil || !slices.Equal(columns, []string{"version", "dirty"}) {
		return false, err
	}
	stored, err := queryOne(ctx, q, func(s *Schema) []any { return []any{&s.Version, &s.failed} }, `SELECT version, dirty FROM `+versionTable)
	if errors.Is(err, ErrNotFound) {
		return true, nil
	}
	s.Version, s.failed = stored.Version, stored.failed
	return true, err
}

// completed is a version up to which every migration has finished.
func (s Schema) completed() int {
	if s.failed {
		return s.Version - 1
	}
	return s.Version
}
