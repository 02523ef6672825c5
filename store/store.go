// Package store keeps everything that the hall remembers, in MySQL or SQLite.
// All of the hall's SQL is here.
package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/herna-hall/herna/rating"
)

// ErrNotFound says that the thing asked for does not exist.
var ErrNotFound = errors.New("not found")

// Config says which database to open, and how the hall keeps it.
type Config struct {
	DSN  string         // MySQL, in go-sql-driver form or as a mysql:// URL
	Dir  string         // the folder for SQLite, used when DSN is empty, and for backups
	Zone *time.Location // for days and ladder months; UTC if nil

	DecayPercent float64       // what an idle player loses each month; 0 for nothing
	KeepLogins   time.Duration // how long addresses are kept; 90 days if 0

	Now func() time.Time // time.Now if nil; leases and tokens go by the database's clock

	NoBackup bool         // migrate without a backup, as happens on MySQL if Dir is empty
	Tell     func(string) // hears what an operator should know; may be nil
}

// String names the database, never with a password.
func (c Config) String() string {
	if c.DSN == "" {
		return "the SQLite folder " + absolute(c.Dir)
	}
	settings, err := parseDSN(c.DSN)
	if err != nil {
		return "a MySQL database whose address is not understood"
	}
	return fmt.Sprintf("the MySQL database %s at %s", settings.DBName, settings.Addr)
}

func absolute(path string) string {
	whole, _ := filepath.Abs(path) // fails only without a working directory
	return cmp.Or(whole, path)
}

func (c Config) tell(format string, args ...any) {
	if c.Tell != nil {
		c.Tell(fmt.Sprintf(format, args...))
	}
}

// Store is an open database. It is safe for concurrent use, also by several processes.
type Store struct {
	config Config
	sql    *dialect
	db     *sql.DB // for reads outside a transaction
	writer *sql.DB // for transactions
	hall   *sql.DB // for referees' reads, which must not queue behind pages
	turns  *turns  // nil where the database takes several writers at once
	group  *group
}

// Open connects to the database and brings its schema up to date, after a backup. In an empty one it makes a hall.
// Its errors are one line that names the cause and the remedy.
func Open(ctx context.Context, config Config) (*Store, error) {
	if err := migrateUp(ctx, config); err != nil {
		return nil, err
	}
	return connect(config)
}

func connect(config Config) (*Store, error) {
	config.Zone = cmp.Or(config.Zone, time.UTC)
	config.KeepLogins = cmp.Or(config.KeepLogins, 90*24*time.Hour)
	if config.Now == nil {
		config.Now = time.Now
	}
	s := &Store{config: config}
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
	return errors.Join(s.db.Close(), s.hall.Close(), s.writer.Close())
}

// Zone returns the hall's time zone.
func (s *Store) Zone() *time.Location { return s.config.Zone }

// Month returns the current ladder month.
func (s *Store) Month() rating.Month { return rating.MonthOf(s.now(), s.config.Zone) }

func (s *Store) now() time.Time { return s.config.Now() }

func (s *Store) day(t time.Time) string { return t.In(s.config.Zone).Format(time.DateOnly) }

func (s *Store) utcOffset(t time.Time) int {
	_, seconds := t.In(s.config.Zone).Zone()
	return seconds
}
