package store

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/testkit/storetest/ledgertest"
)

// A fixture is a folder, named after its schema, with the same hall in three forms. It gives
// the tests of a migration something to start from; e2e/releases tries the releases themselves.
const (
	fixtures      = "testdata/upgrade"
	sqliteFixture = "herna.db.gz"
	mysqlFixture  = "mysql.sql.gz"
	backupFixture = "hall.backup"
)

// wantHall reads a fixture's hall through today's code, and plays on in it.
func wantHall(t *testing.T, s *Store) {
	ctx := t.Context()
	setClock(s, inPrague("2026-11-18 12:00:00"))
	wantLadder(t, s, LadderQuery{Ladder: "overall"}, "3: 1.Jana=1230 2.Olga=1201 3.Karel=1169")
	if sarka, err := s.AccountByNick(ctx, "šárka"); err != nil || sarka.PasswordHash != "$argon2id$sample" {
		t.Errorf("%+v, %v", sarka, err)
	}
	if game, err := s.Game(ctx, "g1"); err != nil || len(game.Moves) != 10 || game.Nicks[1] != "Jana" || len(game.Changes) != 6 {
		t.Errorf("%+v, %v", game, err)
	}
	lease := takeRoom(t, s, "cellar")
	recovery, err := lease.Recover(ctx)
	if err != nil || len(recovery.Running) != 1 || len(recovery.Running[0].Actions) != 1 {
		t.Fatalf("%+v, %v", recovery, err)
	}
	game := recovery.Running[0]
	game.Ended, game.End, game.Result = time.Now(), "resign", "white"
	if changes := commitBatch(t, lease, Batch{Finished: []Game{game}}); len(changes) != 6 {
		t.Errorf("changes %v", changes)
	}
	ledgertest.Check(t, s.db)
}

func TestEveryEarlierDatabaseOpensWhole(t *testing.T) {
	folders, err := filepath.Glob(filepath.Join(fixtures, "schema-*"))
	if err != nil || len(folders) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			eachConfig(t, func(t *testing.T, config Config) {
				loadFixture(t, folder, config)
				before := contentsOf(t, config)
				s := openStore(t, config)
				wantKept(t, before, contentsOf(t, config))
				if got, want := columnsOf(t, config), columnsOf(t, emptyStore(t, "sqlite").config); !slices.Equal(got, want) {
					t.Fatalf("upgraded, it differs from a new database in %v; change the schema by a new migration", difference(got, want))
				}
				wantHall(t, s)
			})
			backup, err := os.Open(filepath.Join(folder, backupFixture))
			check(t, err)
			defer backup.Close()
			s := emptyStore(t, "sqlite")
			check(t, Restore(t.Context(), s.config, backup, RestoreOptions{}))
			wantHall(t, s)
		})
	}
}

// wantKept holds that every row is still there, perhaps with more columns.
func wantKept(t *testing.T, before, after contents) {
	for table, rows := range before {
		for _, row := range rows {
			if !slices.ContainsFunc(after[table], func(now []string) bool { return len(now) >= len(row) && slices.Equal(now[:len(row)], row) }) {
				t.Errorf("%s has lost %v", table, row)
			}
		}
	}
}

// columnsOf lists those of every table and view, as table.column.
func columnsOf(t *testing.T, config Config) []string {
	db, d, err := openBulk(config)
	check(t, err)
	defer db.Close()
	query := `SELECT t.name || '.' || c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.name <> 'sqlite_sequence'`
	if d == mysqlDialect {
		query = `SELECT CONCAT(table_name, '.', column_name) FROM information_schema.columns WHERE table_schema = DATABASE()`
	}
	columns, err := queryValues[string](t.Context(), db, query)
	check(t, err)
	return slices.Sorted(slices.Values(columns))
}

func difference(a, b []string) []string {
	return slices.DeleteFunc(slices.Concat(a, b), func(s string) bool { return slices.Contains(a, s) && slices.Contains(b, s) })
}

func loadFixture(t *testing.T, folder string, config Config) {
	read := func(name string) []byte {
		zipped, err := os.ReadFile(filepath.Join(folder, name))
		check(t, err)
		unzip, err := gzip.NewReader(bytes.NewReader(zipped))
		check(t, err)
		content, err := io.ReadAll(unzip)
		check(t, err)
		return content
	}
	if config.DSN == "" {
		check(t, os.WriteFile(filepath.Join(config.Dir, sqliteFile), read(sqliteFixture), 0o600))
		return
	}
	settings, err := parseDSN(config.DSN + "?multiStatements=true")
	check(t, err)
	db, err := mysqlPool(settings, "", 1)
	check(t, err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), string(read(mysqlFixture)))
	check(t, err)
}
