package store

import (
	"bytes"
	"context"
	"os"
	"sync"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/herna-hall/herna/internal/testkit/testenv"
)

var prague, _ = time.LoadLocation("Europe/Prague")

// eachDatabase runs a test on an empty store of each kind.
func eachDatabase(t *testing.T, test func(t *testing.T, s *Store)) {
	t.Helper()
	for _, kind := range databaseKinds {
		t.Run(kind, func(t *testing.T) { test(t, emptyStore(t, kind)) })
	}
}

var databaseKinds = []string{"sqlite", string(testenv.MariaDB), string(testenv.MySQL)}

// Migrating is slow, so a test borrows a database that an earlier one used, and wipes it by restoring an empty one.
var scratch struct {
	sync.Mutex
	idle     map[string][]Config
	empty    bytes.Buffer
	cleanups []func()
}

func TestMain(m *testing.M) {
	scratch.idle = map[string][]Config{}
	m.Run()
	for _, cleanup := range scratch.cleanups {
		cleanup()
	}
}

// lasting is a test whose cleanups wait for the end of all tests.
type lasting struct{ *testing.T }

func (lasting) Cleanup(cleanup func()) { scratch.cleanups = append(scratch.cleanups, cleanup) }

func emptyStore(t *testing.T, kind string) *Store {
	t.Helper()
	scratch.Lock()
	defer scratch.Unlock()
	if len(scratch.idle[kind]) == 0 {
		config := lastingConfig(t, kind)
		check(t, migrateUp(t.Context(), config))
		if scratch.empty.Len() == 0 {
			check(t, Backup(t.Context(), config, &scratch.empty, nil))
		}
		scratch.idle[kind] = []Config{config}
	}
	config := scratch.idle[kind][0]
	scratch.idle[kind] = scratch.idle[kind][1:]
	s, err := connect(config)
	check(t, err)
	t.Cleanup(func() {
		check(t, s.Close())
		wipe(t, config)
		scratch.Lock()
		defer scratch.Unlock()
		scratch.idle[kind] = append(scratch.idle[kind], config)
	})
	return s
}

func lastingConfig(t *testing.T, kind string) Config {
	if kind != "sqlite" {
		return Config{DSN: testenv.NewDatabase(lasting{t}, testenv.DatabaseKind(kind)), Zone: prague}
	}
	dir, err := os.MkdirTemp("", "herna-store-")
	check(t, err)
	lasting{t}.Cleanup(func() { _ = os.RemoveAll(dir) })
	return Config{Dir: dir, Zone: prague}
}

func wipe(t *testing.T, config Config) {
	db, d, err := openBulk(config)
	check(t, err)
	defer db.Close()
	check(t, restoration{db: db, sql: d}.load(context.Background(), bytes.NewReader(scratch.empty.Bytes()), func() {}))
}

// eachConfig runs a test on a database of each kind that has no schema yet.
func eachConfig(t *testing.T, test func(t *testing.T, config Config)) {
	t.Helper()
	t.Run("sqlite", func(t *testing.T) { test(t, Config{Dir: t.TempDir(), Zone: prague}) })
	for _, kind := range []testenv.DatabaseKind{testenv.MariaDB, testenv.MySQL} {
		t.Run(string(kind), func(t *testing.T) { test(t, Config{DSN: testenv.NewDatabase(t, kind), Zone: prague}) })
	}
}

func openStore(t *testing.T, config Config) *Store {
	t.Helper()
	s, err := Open(t.Context(), config)
	check(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// setClock stops the store's clock at a time.
func setClock(s *Store, now time.Time) { s.config.Now = func() time.Time { return now } }

func newMember(t *testing.T, s *Store, nick string) Account {
	t.Helper()
	account, err := s.CreateAccount(t.Context(), NewAccount{Nick: nick})
	check(t, err)
	return account
}
