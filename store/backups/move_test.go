package backups

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
)

// stoppedHall is a SQLite hall with something in every table.
func stoppedHall(t *testing.T) store.Config {
	s := dbtest.Open(t, store.Config{Dir: t.TempDir(), Zone: dbtest.Prague})
	fillHall(t, s)
	fillEveryTable(t, s)
	return s.Config
}

func wantClosed(t *testing.T, config store.Config, word string) {
	t.Helper()
	_, opening := store.Open(t.Context(), config)
	empty := backupOf(t, dbtest.Empty(t, "sqlite").Config)
	dbtest.WantAdvice(t, opening, word)
	dbtest.WantAdvice(t, Write(t.Context(), config, io.Discard, nil), word)
	dbtest.WantAdvice(t, Restore(t.Context(), config, bytes.NewReader(empty), RestoreOptions{Replace: true}), word)
	// Earlier releases read nothing else, and refuse a version that they do not know.
	dbtest.WantValues(t, config, `SELECT version > 1000 FROM schema_migrations`, "1")
}

func TestAHallMovesThereAndBackAndLeavesNothingOpenBehind(t *testing.T) {
	home := stoppedHall(t)
	dbtest.EachConfig(t, func(t *testing.T, away store.Config) {
		for _, way := range [][2]store.Config{{home, away}, {away, home}} {
			from, to := way[0], way[1]
			want := dbtest.ContentsOf(t, from)
			testenv.Check(t, Move(t.Context(), from, to, MoveOptions{}))
			dbtest.WantContents(t, to, want)
			wantClosed(t, from, "the hall moved to "+to.String())
			halltest.NewMember(t, dbtest.Open(t, to), fmt.Sprint("Newcomer", len(want["accounts"])))

			want = dbtest.ContentsOf(t, to)
			testenv.Check(t, Move(t.Context(), from, to, MoveOptions{Replace: true}))
			dbtest.WantAdvice(t, Move(t.Context(), from, store.Config{Dir: t.TempDir()}, MoveOptions{}), "the hall moved to")
			dbtest.WantAdvice(t, Move(t.Context(), to, to, MoveOptions{Replace: true}), "the same database")
			dbtest.WantContents(t, to, want)
		}
	})
}

func TestAMoveThatStopsAnywhereLeavesOneHallAndIsFinishedByTheSameCall(t *testing.T) {
	from, to := stoppedHall(t), store.Config{DSN: testenv.NewDatabase(t, scratch.MariaDB)}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	stopped := func(err error, cause string) {
		t.Helper()
		dbtest.WantAdvice(t, err, cause, "still in "+from.String())
		testenv.Check(t, dbtest.Migrate(t, from))
		wantClosed(t, to, "did not finish")
		dbtest.WantAdvice(t, Reopen(t.Context(), to), "did not finish")
	}
	stopped(Move(ctx, from, to, MoveOptions{Writing: func(_, _ int64) { interrupt() }}), "at the destination")

	dbtest.Tamper(t, to, `CREATE TRIGGER spoil BEFORE INSERT ON posts FOR EACH ROW SET NEW.body = 'spoilt'`)
	stopped(Move(t.Context(), from, to, MoveOptions{}), "differ")
	dbtest.Tamper(t, to, `DROP TRIGGER spoil`)

	meddle := func(_, _ int64) { dbtest.Tamper(t, from, `UPDATE accounts SET country = 'PL'`) }
	stopped(Move(t.Context(), from, to, MoveOptions{Writing: meddle}), "something wrote")

	want := dbtest.ContentsOf(t, from)
	dbtest.Tamper(t, to, `CREATE TRIGGER spoil BEFORE UPDATE ON schema_migrations FOR EACH ROW SIGNAL SQLSTATE '45000'`)
	dbtest.WantAdvice(t, Move(t.Context(), from, to, MoveOptions{}), "cannot open", "again")
	wantClosed(t, from, "the hall moved to")
	wantClosed(t, to, "did not finish")
	dbtest.Tamper(t, to, `DROP TRIGGER spoil`)
	testenv.Check(t, Move(t.Context(), from, to, MoveOptions{}))
	testenv.Check(t, dbtest.Migrate(t, to))
	dbtest.WantContents(t, to, want)
}

func TestAMoveMigratesOnlyTheCopyAndErasesNoHallUnasked(t *testing.T) {
	from, other := store.Config{Dir: t.TempDir()}, dbtest.Open(t, store.Config{Dir: t.TempDir()})
	dbtest.OlderHall(t, from)
	halltest.NewMember(t, other, "Bob")
	dbtest.WantAdvice(t, Move(t.Context(), from, other.Config, MoveOptions{}), "already holds a hall")
	dbtest.WantValues(t, other.Config, `SELECT nick FROM accounts`, "Bob")
	testenv.Check(t, Move(t.Context(), from, other.Config, MoveOptions{Replace: true}))
	dbtest.WantValues(t, other.Config, `SELECT nick FROM accounts`, "Ann")
	testenv.Check(t, Reopen(t.Context(), from))
	dbtest.WantValues(t, from, `SELECT version FROM schema_migrations`, "1")

	// The way back migrates the old database, which stays out of use meanwhile.
	testenv.Check(t, Move(t.Context(), from, other.Config, MoveOptions{Replace: true}))
	halltest.NewMember(t, other, "Cyril")
	stillSealed := func(_, _ int64) { dbtest.WantValues(t, from, `SELECT version > 1000 FROM schema_migrations`, "1") }
	testenv.Check(t, Move(t.Context(), other.Config, from, MoveOptions{Writing: stillSealed}))
	testenv.Check(t, dbtest.Migrate(t, from))
	dbtest.WantValues(t, from, `SELECT nick FROM accounts ORDER BY id`, "Ann Cyril")
}

func TestAHallLeftBehindByARestoreIsClosedUnlessItHasLivedOn(t *testing.T) {
	old := stoppedHall(t)
	to := dbtest.Empty(t, "mariadb").Config
	to.Dir = old.Dir
	s := dbtest.Open(t, to)
	stillOpen := func() {
		t.Helper()
		testenv.Check(t, CloseLeftBehind(t.Context(), s))
		testenv.Check(t, dbtest.Migrate(t, old))
	}
	stillOpen() // beside an unrelated hall
	testenv.Check(t, Restore(t.Context(), to, bytes.NewReader(backupOf(t, old)), RestoreOptions{}))
	dbtest.Tamper(t, old, `UPDATE counters SET counted = 5 WHERE name = 'web_beat'`)
	stillOpen() // it has run since, and the copy has not
	dbtest.WantAdvice(t, Move(t.Context(), old, to, MoveOptions{}), "--replace")
	dbtest.Tamper(t, to, `UPDATE counters SET counted = 6 WHERE name = 'web_beat'`)
	late := halltest.NewMember(t, dbtest.Open(t, old), "Late")
	stillOpen() // it has a member whom the copy lacks
	dbtest.Tamper(t, old, `DELETE FROM accounts WHERE nick = '`+late.Nick+`'`)

	testenv.Check(t, CloseLeftBehind(t.Context(), s))
	wantClosed(t, old, "the hall moved to "+to.String())

	testenv.Check(t, Reopen(t.Context(), old))
	halltest.NewMember(t, s, "Newcomer")
	want := dbtest.ContentsOf(t, to)
	testenv.Check(t, Move(t.Context(), old, to, MoveOptions{}))
	dbtest.WantContents(t, to, want)
	wantClosed(t, old, "the hall moved to")
}

func TestADatabaseIsNamedWithoutItsPassword(t *testing.T) {
	for _, dsn := range []string{"ann:hunter2@tcp(db:3307)/hall", "mysql://ann:hunter2@db:3307/hall", "ann:hunter2@db", "ann:hun/ter2@tcp(db)"} {
		name := store.Config{DSN: dsn}.String()
		if strings.Contains(name, "ter2") || strings.HasSuffix(dsn, "/hall") && name != "the MySQL database hall at db:3307" {
			t.Errorf("%s is called %q", dsn, name)
		}
	}
}
