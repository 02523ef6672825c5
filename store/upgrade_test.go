package store_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/testkit/storetest/ledgertest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/backups"
	"github.com/herna-hall/herna/store/internal/dbconn"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/ranking"
	"github.com/herna-hall/herna/store/users"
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
func wantHall(t *testing.T, s *store.Store) {
	ctx := t.Context()
	dbtest.SetClock(s, dbtest.InPrague("2026-11-18 12:00:00"))
	halltest.WantLadder(t, s, ranking.Query{Ladder: "overall"}, "3: 1.Jana=1230 2.Olga=1201 3.Karel=1169")
	if sarka, err := users.ByNick(ctx, s, "šárka"); err != nil || sarka.PasswordHash != "$argon2id$sample" {
		t.Errorf("%+v, %v", sarka, err)
	}
	if game, err := played.Find(ctx, s, "g1"); err != nil || len(game.Moves) != 10 || game.Nicks[1] != "Jana" || len(game.Changes) != 6 {
		t.Errorf("%+v, %v", game, err)
	}
	lease := halltest.TakeRoom(t, s, "cellar")
	recovery, err := lease.Recover(ctx)
	if err != nil || len(recovery.Running) != 1 || len(recovery.Running[0].Actions) != 1 {
		t.Fatalf("%+v, %v", recovery, err)
	}
	game := recovery.Running[0]
	game.Ended, game.End, game.Result = time.Now(), "resign", "white"
	if changes := halltest.Commit(t, lease, leases.Batch{Finished: []played.Game{game}}); len(changes) != 6 {
		t.Errorf("changes %v", changes)
	}
	ledgertest.Check(t, s.Reader)
}

func TestEveryEarlierDatabaseOpensWhole(t *testing.T) {
	folders, err := filepath.Glob(filepath.Join(fixtures, "schema-*"))
	if err != nil || len(folders) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			dbtest.EachConfig(t, func(t *testing.T, config store.Config) {
				loadFixture(t, folder, config)
				before := dbtest.ContentsOf(t, config)
				s := dbtest.Open(t, config)
				wantKept(t, before, dbtest.ContentsOf(t, config))
				if got, want := columnsOf(t, config), columnsOf(t, dbtest.Empty(t, "sqlite").Config); !slices.Equal(got, want) {
					t.Fatalf("upgraded, it differs from a new database in %v; change the schema by a new migration", difference(got, want))
				}
				wantHall(t, s)
			})
			backup, err := os.Open(filepath.Join(folder, backupFixture))
			testenv.Check(t, err)
			defer backup.Close()
			s := dbtest.Empty(t, "sqlite")
			testenv.Check(t, backups.Restore(t.Context(), s.Config, backup, backups.RestoreOptions{}))
			wantHall(t, s)
		})
	}
}

// wantKept holds that every row is still there, perhaps with more columns.
func wantKept(t *testing.T, before, after dbtest.Contents) {
	for table, rows := range before {
		for _, row := range rows {
			if !slices.ContainsFunc(after[table], func(now []string) bool { return len(now) >= len(row) && slices.Equal(now[:len(row)], row) }) {
				t.Errorf("%s has lost %v", table, row)
			}
		}
	}
}

// columnsOf lists those of every table and view, as table.column.
func columnsOf(t *testing.T, config store.Config) []string {
	db, d, err := dbconn.OpenBulk(config.Place())
	testenv.Check(t, err)
	defer db.Close()
	statement := `SELECT t.name || '.' || c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.name <> 'sqlite_sequence'`
	if d == dialect.MySQL {
		statement = `SELECT CONCAT(table_name, '.', column_name) FROM information_schema.columns WHERE table_schema = DATABASE()`
	}
	columns, err := query.Values[string](t.Context(), db, statement)
	testenv.Check(t, err)
	return slices.Sorted(slices.Values(columns))
}

func difference(a, b []string) []string {
	return slices.DeleteFunc(slices.Concat(a, b), func(s string) bool { return slices.Contains(a, s) && slices.Contains(b, s) })
}

func loadFixture(t *testing.T, folder string, config store.Config) {
	read := func(name string) []byte {
		zipped, err := os.ReadFile(filepath.Join(folder, name))
		testenv.Check(t, err)
		unzip, err := gzip.NewReader(bytes.NewReader(zipped))
		testenv.Check(t, err)
		content, err := io.ReadAll(unzip)
		testenv.Check(t, err)
		return content
	}
	if config.DSN == "" {
		testenv.Check(t, os.WriteFile(filepath.Join(config.Dir, dbconn.SQLiteFile), read(sqliteFixture), 0o600))
		return
	}
	settings, err := dbconn.ParseDSN(config.DSN + "?multiStatements=true")
	testenv.Check(t, err)
	db, err := dbconn.MySQLPool(settings, "", 1)
	testenv.Check(t, err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), string(read(mysqlFixture)))
	testenv.Check(t, err)
}

func TestTheUpgradeFindsWhichEarlierGamesWerePlayed(t *testing.T) {
	logs := []struct {
		opening, log string
		settled      bool
	}{
		{"none", "h8", true},
		{"swap", "h8 a1 i8", false},
		{"swap2", "h8 a1 i8", false},
		{"swap2", "h8 a1 i8 choose:black", true},
		{"swap2", "h8 a1 i8 choose:black takeback:1", false},
		{"swap2", "h8 a1 i8 choose:white a3", true},
		{"swap2", "h8 a1 i8 choose:add-two a3 j8", false},
		{"swap2", "h8 a1 i8 choose:add-two a3 j8 choose:white", true},
		{"yamaguchi", "h8 h9 j10 declare:2", false},
		{"soosorv-8", "h8 h9 j10 choose:white i9 declare:2", false},
		{"soosorv-8", "h8 h9 j10 choose:white i9 declare:2 choose:black", true},
		{"taraguchi-10", "h8 choose:white h9 choose:black j10 choose:white i9 choose:black g8", false},
		{"taraguchi-10", "h8 choose:white h9 choose:black j10 choose:white i9 choose:offer", true},
	}
	dbtest.EachConfig(t, func(t *testing.T, config store.Config) {
		loadFixture(t, fixtures+"/schema-6", config)
		db, _, err := dbconn.OpenBulk(config.Place())
		testenv.Check(t, err)
		run := func(statement string, args ...any) {
			_, err := db.ExecContext(t.Context(), statement, args...)
			testenv.Check(t, err)
		}
		insert := func(id, opener int, opening, ending, log string) {
			var actions []game.Line
			stones := 0
			for text := range strings.FieldsSeq(log) {
				if actions = append(actions, game.Line{Text: text}); !strings.Contains(text, ":") {
					stones++
				}
			}
			run(`INSERT INTO games VALUES (?, ?, 'hall', 1, 'renju', ?, 0, 0, 0, 0, 7, ?, 1, 1, 1, ?, 'black', 0, ?, 0, '2026-12-05', 0, '2026-12', 0, 0)`,
				id, fmt.Sprint("old", id), opening, opener, ending, stones)
			run(`INSERT INTO game_records VALUES (?, '', ?)`, id, played.EncodeActions(actions...))
		}
		for i, g := range logs {
			insert(100+i, 2, g.opening, "resign", g.log)
		}
		insert(200, 3, "none", "forfeit", "")
		for _, period := range []string{"2026-12-05", "2026-12"} {
			run(`INSERT INTO activity VALUES (?, 1), (?, 2), (?, 3)`, period, period, period)
		}
		testenv.Check(t, db.Close())

		s := dbtest.Open(t, config)
		for i, g := range logs {
			if stored, err := played.Find(t.Context(), s, fmt.Sprint("old", 100+i)); err != nil || stored.NoColours == g.settled {
				t.Errorf("%+v: %v", g, err)
			}
		}
		dbtest.WantAnswer(t, s, `SELECT month, active_players FROM stats_monthly WHERE month > '2026-10' ORDER BY month`, "2026-11 3; 2026-12 2")
		dbtest.WantAnswer(t, s, `SELECT games, active_players FROM stats_daily WHERE day = '2026-12-05'`, "13 2")
	})
}
