// Package catalog reads which schema a database has and which of its tables are the hall's, and repairs them.
package catalog

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/herna-hall/herna/migrations"
	"github.com/herna-hall/herna/store/internal/dbconn"
	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/internal/script"
)

// VersionTable is golang-migrate's.
const VersionTable = "schema_migrations"

// Schema is the state of a database's schema.
type Schema struct {
	Version int  // 0 for a database without a hall
	Failed  bool // the migration to Version did not finish
	Latest  int  // what this build migrates to

	Seal    *Seal    // nil unless a move keeps the database out of use
	own     []object // the hall's tables and views
	foreign []string // somebody else's, under names that the hall needs
}

// Err says why this build cannot use the schema and what to do, or is nil.
func (s Schema) Err() error {
	if err := s.Refusal(); err != nil || !s.Failed {
		return err
	}
	return fmt.Errorf("the migration to schema %d did not finish; %s", s.Version, RecoveryAdvice)
}

// RecoveryAdvice ends the error of a migration that did not finish.
const RecoveryAdvice = "remove the cause, then start again or run `herna migrate`, which goes on where it stopped"

// Refusal says why the database cannot be brought up to date.
func (s Schema) Refusal() error {
	switch {
	case s.Seal != nil:
		return s.Seal
	case s.Version > s.Latest:
		return fmt.Errorf("the database has schema %d, and this herna knows only up to %d; run a newer herna, or restore a backup made by this one", s.Version, s.Latest)
	case len(s.foreign) > 0:
		return fmt.Errorf("the database has tables that are not a hall's, under names that a hall needs (%s); "+
			"they were not touched: rename them, or give the hall a database of its own", strings.Join(s.foreign, ", "))
	}
	return nil
}

// Unreadable says why the database holds no hall that can be copied. What stands in the way of
// a later migration does not prevent that.
func (s Schema) Unreadable(place dbconn.Place) error {
	if s.Version == 0 {
		return NoHall(place)
	}
	if !s.Failed {
		s.foreign = nil
	}
	return s.Err()
}

// NoHall is the error for a database that should hold a hall.
func NoHall(place dbconn.Place) error {
	return fmt.Errorf("there is no hall in %s; give --config, --data or --db-file as for herna serve", place)
}

// LatestOf returns the version that migrations end at.
func LatestOf(scripts []script.Migration) int {
	if len(scripts) == 0 {
		return 0
	}
	return scripts[len(scripts)-1].Version
}

// Read only reads.
func Read(ctx context.Context, q query.Querier, d *dialect.Dialect, scripts []script.Migration) (Schema, error) {
	present, err := presentObjects(ctx, q, d)
	if err != nil {
		return Schema{}, err
	}
	s := Schema{Latest: LatestOf(scripts)}
	if _, ok := present[VersionTable]; ok {
		ours, err := s.readVersion(ctx, q)
		if err != nil {
			return Schema{}, err
		}
		// Other programs keep their versions in a table of the same name.
		if !ours || s.Completed() > 0 && !hasMostOf(scripts[0], present) {
			s = Schema{Latest: s.Latest, foreign: []string{VersionTable}}
		}
	}
	if s.Version > SealedVersions {
		s.Version -= SealedVersions
		if s.Seal, err = readSeal(ctx, q); err != nil {
			return Schema{}, err
		}
	}
	err = s.sortOut(ctx, q, scripts, present)
	return s, err
}

func (s *Schema) readVersion(ctx context.Context, q query.Querier) (ours bool, err error) {
	columns, err := columnNames(ctx, q, VersionTable)
	if err != nil || !slices.Equal(columns, []string{"version", "dirty"}) {
		return false, err
	}
	stored, err := query.One(ctx, q, func(s *Schema) []any { return []any{&s.Version, &s.Failed} }, `SELECT version, dirty FROM `+VersionTable)
	if errors.Is(err, query.ErrNoRow) {
		return true, nil
	}
	s.Version, s.Failed = stored.Version, stored.Failed
	return true, err
}

// Completed is a version up to which every migration has finished.
func (s Schema) Completed() int {
	if s.Failed {
		return s.Version - 1
	}
	return s.Version
}

// ReadBuiltIn is Read against this build's migrations.
func ReadBuiltIn(ctx context.Context, q query.Querier, d *dialect.Dialect) (Schema, error) {
	scripts, err := script.Read(migrations.Files, d.Name)
	if err != nil {
		return Schema{}, err
	}
	return Read(ctx, q, d, scripts)
}
