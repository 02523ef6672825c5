// Package dbtest gives the store's tests their databases, and ways to look into them.
package dbtest

import (
	"testing"
	"time"
	_ "time/tzdata" // for Prague

	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/migrator"
)

// Prague is the zone of every hall that this package makes.
var Prague, _ = time.LoadLocation("Europe/Prague")

// Kinds are those of database, SQLite first.
var Kinds = []string{"sqlite", string(scratch.MariaDB), string(scratch.MySQL)}

// Each runs a test on an empty store of each kind.
func Each(t *testing.T, test func(t *testing.T, s *store.Store)) {
	t.Helper()
	for _, kind := range Kinds {
		t.Run(kind, func(t *testing.T) { test(t, Empty(t, kind)) })
	}
}

// EachConfig runs a test on a database of each kind that has no schema yet.
func EachConfig(t *testing.T, test func(t *testing.T, config store.Config)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, store.Config{Dir: t.TempDir(), Zone: Prague}) })
	for _, kind := range []scratch.DatabaseKind{scratch.MariaDB, scratch.MySQL} {
		t.Run(string(kind), func(t *testing.T) { test(t, store.Config{DSN: testenv.NewDatabase(t, kind), Zone: Prague}) })
	}
}

// Open opens a store until the test ends.
func Open(t *testing.T, config store.Config) *store.Store {
	t.Helper()
	s, err := store.Open(t.Context(), config)
	testenv.Check(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// Migrate does what a start does before it connects.
func Migrate(t *testing.T, config store.Config) error {
	return migrator.Upgrade(t.Context(), config.Place(), true)
}

// SetClock stops the store's clock at a time.
func SetClock(s *store.Store, now time.Time) { s.Config.Now = func() time.Time { return now } }

// InPrague reads a date and a time of day.
func InPrague(text string) time.Time {
	t, err := time.ParseInLocation(time.DateTime, text, Prague)
	if err != nil {
		panic(err)
	}
	return t
}
