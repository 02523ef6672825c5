// Package store is the hall's database, MySQL or SQLite: it opens and migrates it, and runs transactions.
// All of the hall's SQL is in the packages below it, one for each subject, whose functions take a *Store.
package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/herna-hall/herna/rating"
	"github.com/herna-hall/herna/store/internal/dbconn"
	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/migrator"
	"github.com/herna-hall/herna/store/internal/query"
)

// ErrNotFound says that the thing asked for does not exist.
var ErrNotFound = query.ErrNoRow

// Config says which database to open, and how the hall keeps it.
type Config struct {
	DSN  string         // MySQL, in go-sql-driver form or as a mysql:// URL
	Dir  string         // the folder for SQLite, used when DSN is empty, and for backups
	Zone *time.Location // for days and ladder months; UTC if nil

	DecayPercent float64       // what an idle player loses each month; 0 for nothing
	KeepLogins   time.Duration // how long addresses are kept; 90 days if 0

	Now func() time.Time // time.Now if nil; leases and tokens go by the database's clock

	Reread func() string // gives the DSN as it stands now, for the sake of a changed password; may be nil

	NoBackup bool         // migrate without a backup, as happens on MySQL if Dir is empty
	Tell     func(string) // hears what an operator should know; may be nil
}

// String names the database, never with a password.
func (c Config) String() string { return c.Place().String() }

// Place returns where the database is.
func (c Config) Place() dbconn.Place {
	return dbconn.Place{DSN: c.currentDSN(), Dir: c.Dir, Listener: c.Tell}
}

// Store is an open database. It is safe for concurrent use, also by several processes.
// Its fields and transactions are for the subjects' packages; others only hand it on.
type Store struct {
	Config     Config
	SQL        *dialect.Dialect
	Reader     *sql.DB // for reads outside a transaction
	Writer     *sql.DB // for transactions
	HallReader *sql.DB // for referees' reads, which must not queue behind pages
	turns      *turns  // nil where the database takes several writers at once
	group      *group
	full       fullDisk
}

// Open connects to the database and brings its schema up to date, after a backup. In an empty one it makes a hall.
// Its errors are one line that names the cause and the remedy.
func Open(ctx context.Context, config Config) (*Store, error) {
	if err := migrator.Upgrade(ctx, config.Place(), !config.NoBackup); err != nil {
		return nil, err
	}
	return Connect(config)
}

// Connect is Open for a database whose schema is to be left as it is.
func Connect(config Config) (*Store, error) {
	config.Zone = cmp.Or(config.Zone, time.UTC)
	config.KeepLogins = cmp.Or(config.KeepLogins, 90*24*time.Hour)
	if config.Now == nil {
		config.Now = time.Now
	}
	s := &Store{Config: config}
	open := s.openSQLite
	if config.DSN != "" {
		open = s.openMySQL
	}
	if err := open(); err != nil {
		return nil, err
	}
	s.group = startGroup(s)
	return s, nil
}

// Close releases the database.
func (s *Store) Close() error {
	s.group.stop()
	return errors.Join(s.Reader.Close(), s.HallReader.Close(), s.Writer.Close())
}

// Zone returns the hall's time zone.
func (s *Store) Zone() *time.Location { return s.Config.Zone }

// Month returns the current ladder month.
func (s *Store) Month() rating.Month { return rating.MonthOf(s.Now(), s.Config.Zone) }

// Now reads the hall's clock.
func (s *Store) Now() time.Time { return s.Config.Now() }

// Day returns the date of a time in the hall's zone.
func (s *Store) Day(t time.Time) string { return t.In(s.Config.Zone).Format(time.DateOnly) }

// UTCOffset returns how many seconds the hall's zone is ahead at a time.
func (s *Store) UTCOffset(t time.Time) int {
	_, seconds := t.In(s.Config.Zone).Zone()
	return seconds
}

// Span picks a page of a list.
type Span struct{ Offset, Limit int }

// SQL ends a query so that it gives the page.
func (s Span) SQL() string {
	return fmt.Sprintf(" LIMIT %d OFFSET %d", max(s.Limit, 0), max(s.Offset, 0))
}

// KeepsLogins returns for how long the addresses of logins are kept.
func (s *Store) KeepsLogins() time.Duration { return s.Config.KeepLogins }
