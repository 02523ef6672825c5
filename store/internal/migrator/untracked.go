package migrator

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/internal/script"
)

// lastUntracked is the last migration that a release has run without noting its progress.
const lastUntracked = 6

// runUntracked finishes a migration of which nobody knows how far it got. Those up to
// lastUntracked only create things, and fill tables that they have just made.
func (s *stepwise) runUntracked(ctx context.Context, statements []script.Statement) error {
	if s.version > lastUntracked {
		return errors.New("the record of its progress is lost, so restore the backup made before it into an empty database")
	}
	for _, statement := range statements {
		if table := statement.Fills(); table != "" {
			filled, err := query.Exists(ctx, s.migrator.Conn, `SELECT 1 FROM `+table)
			if err != nil {
				return err
			}
			if filled {
				continue
			}
		}
		if err := s.migrator.exec(ctx, string(statement)); err != nil && !wasDone(err) {
			return err
		}
	}
	return nil
}

// wasDone tells the error of a change to the schema that is made a second time.
func wasDone(err error) bool {
	const tableExists, noTable, columnExists, indexExists, nothingToDrop, noView = 1050, 1051, 1060, 1061, 1091, 4092
	return slices.Contains([]int{tableExists, noTable, columnExists, indexExists, nothingToDrop, noView}, dialect.MySQLNumber(err)) ||
		strings.Contains(err.Error(), "already exists") // SQLite has no number for it
}
