package store

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/testkit/testenv"
)

// stoppedHall is a SQLite hall with something in every table.
func stoppedHall(t *testing.T) Config {
	s := openStore(t, Config{Dir: t.TempDir(), Zone: prague})
	fillHall(t, s)
	fillEveryTable(t, s)
	return s.config
}

func wantClosed(t *testing.T, config Config, word string) {
	t.Helper()
	_, opening := Open(t.Context(), config)
	empty := backupOf(t, emptyStore(t, "sqlite").config)
	wantAdvice(t, opening, word)
	wantAdvice(t, Backup(t.Context(), config, io.Discard, nil), word)
	wantAdvice(t, Restore(t.Context(), config, bytes.NewReader(empty), RestoreOptions{Replace: true}), word)
	// Earlier releases read nothing else, and refuse a version that they do not know.
	wantValues(t, config, `SELECT version > 1000 FROM schema_migrations`, "1")
}

func TestAHallMovesThereAndBackAndLeavesNothingOpenBehind(t *testing.T) {
	home := stoppedHall(t)
	eachConfig(t, func(t *testing.T, away Config) {
		for _, way := range [][2]Config{{home, away}, {away, home}} {
			from, to := way[0], way[1]
			want := contentsOf(t, from)
			check(t, Move(t.Context(), from, to, MoveOptions{}))
			wantContents(t, to, want)
			wantClosed(t, from, "the hall moved to "+to.String())
			newMember(t, openStore(t, to), fmt.Sprint("Newcomer", len(want["accounts"])))

			want = contentsOf(t, to)
			check(t, Move(t.Context(), from, to, MoveOptions{Replace: true}))
			wantAdvice(t, Move(t.Context(), from, Config{Dir: t.TempDir()}, MoveOptions{}), "the hall moved to")
			wantAdvice(t, Move(t.Context(), to, to, MoveOptions{Replace: true}), "the same database")
			wantContents(t, to, want)
		}
	})
}

func TestAMoveThatStopsAnywhereLeavesOneHallAndIsFinishedByTheSameCall(t *testing.T) {
	from, to := stoppedHall(t), Config{DSN: testenv.NewDatabase(t, testenv.MariaDB)}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	stopped := func(err error, cause string) {
		t.Helper()
		wantAdvice(t, err, cause, "still in "+from.String())
		check(t, migrateUp(t.Context(), from))
		wantClosed(t, to, "did not finish")
		wantAdvice(t, Reopen(t.Context(), to), "did not finish")
	}
	stopped(Move(ctx, from, to, MoveOptions{Writing: func(_, _ int64) { interrupt() }}), "at the destination")

	tamper(t, to, `CREATE TRIGGER spoil BEFORE INSERT ON posts FOR EACH ROW SET NEW.body = 'spoilt'`)
	stopped(Move(t.Context(), from, to, MoveOptions{}), "differ")
	tamper(t, to, `DROP TRIGGER spoil`)

	meddle := func(_, _ int64) { tamper(t, from, `UPDATE accounts SET country = 'PL'`) }
	stopped(Move(t.Context(), from, to, MoveOptions{Writing: meddle}), "something wrote")

	want := contentsOf(t, from)
	tamper(t, to, `CREATE TRIGGER spoil BEFORE UPDATE ON schema_migrations FOR EACH ROW SIGNAL SQLSTATE '45000'`)
	wantAdvice(t, Move(t.Context(), from, to, MoveOptions{}), "cannot open", "again")
	wantClosed(t, from, "the hall moved to")
	wantClosed(t, to, "did not finish")
	tamper(t, to, `DROP TRIGGER spoil`)
	check(t, Move(t.Context(), from, to, MoveOptions{}))
	check(t, migrateUp(t.Context(), to))
	wantContents(t, to, want)
}

func TestAMoveMigratesOnlyTheCopyAndErasesNoHallUnasked(t *testing.T) {
	from, other := Config{Dir: t.TempDir()}, openStore(t, Config{Dir: t.TempDir()})
	olderHall(t, from)
	newMember(t, other, "Bob")
	wantAdvice(t, Move(t.Context(), from, other.config, MoveOptions{}), "already holds a hall")
	wantValues(t, other.config, `SELECT nick FROM accounts`, "Bob")
	check(t, Move(t.Context(), from, other.config, MoveOptions{Replace: true}))
	wantValues(t, other.config, `SELECT nick FROM accounts`, "Ann")
	check(t, Reopen(t.Context(), from))
	wantValues(t, from, `SELECT version FROM schema_migrations`, "1")

	// The way back migrates the old database, which stays out of use meanwhile.
	check(t, Move(t.Context(), from, other.config, MoveOptions{Replace: true}))
	newMember(t, other, "Cyril")
	stillSealed := func(_, _ int64) { wantValues(t, from, `SELECT version > 1000 FROM schema_migrations`, "1") }
	check(t, Move(t.Context(), other.config, from, MoveOptions{Writing: stillSealed}))
	check(t, migrateUp(t.Context(), from))
	wantValues(t, from, `SELECT nick FROM accounts ORDER BY id`, "Ann Cyril")
}

func TestAHallLeftBehindByARestoreIsClosedUnlessItHasLivedOn(t *testing.T) {
	old := stoppedHall(t)
	to := emptyStore(t, "mariadb").config
	to.Dir = old.Dir
	s := openStore(t, to)
	stillOpen := func() {
		t.Helper()
		check(t, s.CloseLeftBehind(t.Context()))
		check(t, migrateUp(t.Context(), old))
	}
	stillOpen() // beside an unrelated hall
	check(t, Restore(t.Context(), to, bytes.NewReader(backupOf(t, old)), RestoreOptions{}))
	tamper(t, old, `UPDATE counters SET counted = 5 WHERE name = 'web_beat'`)
	stillOpen() // it has run since, and the copy has not
	wantAdvice(t, Move(t.Context(), old, to, MoveOptions{}), "--replace")
	tamper(t, to, `UPDATE counters SET counted = 6 WHERE name = 'web_beat'`)
	late := newMember(t, openStore(t, old), "Late")
	stillOpen() // it has a member whom the copy lacks
	tamper(t, old, `DELETE FROM accounts WHERE nick = '`+late.Nick+`'`)

	check(t, s.CloseLeftBehind(t.Context()))
	wantClosed(t, old, "the hall moved to "+to.String())

	check(t, Reopen(t.Context(), old))
	newMember(t, s, "Newcomer")
	want := contentsOf(t, to)
	check(t, Move(t.Context(), old, to, MoveOptions{}))
	wantContents(t, to, want)
	wantClosed(t, old, "the hall moved to")
}

func TestADatabaseIsNamedWithoutItsPassword(t *testing.T) {
	for _, dsn := range []string{"ann:hunter2@tcp(db:3307)/hall", "mysql://ann:hunter2@db:3307/hall", "ann:hunter2@db", "ann:hun/ter2@tcp(db)"} {
		name := Config{DSN: dsn}.String()
		if strings.Contains(name, "ter2") || strings.HasSuffix(dsn, "/hall") && name != "the MySQL database hall at db:3307" {
			t.Errorf("%s is called %q", dsn, name)
		}
	}
}
