package store

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/migrations"
)

// tamper runs statements as the database's admin would.
func tamper(t *testing.T, config Config, statements ...string) {
	t.Helper()
	db, _, err := openBulk(config)
	check(t, err)
	defer db.Close()
	for _, statement := range statements {
		_, err := db.ExecContext(t.Context(), statement)
		check(t, err)
	}
}

func wantValues(t *testing.T, config Config, query, want string) {
	t.Helper()
	db, _, err := openBulk(config)
	check(t, err)
	defer db.Close()
	if got, err := queryValues[string](t.Context(), db, query); err != nil || strings.Join(got, " ") != want {
		t.Errorf("%s gives %v, %v; want %s", query, got, err, want)
	}
}

func migrateTo(t *testing.T, config Config, files fs.FS, version int) error {
	t.Helper()
	m, err := openMigrator(t.Context(), config, files)
	check(t, err)
	defer m.close()
	return m.upTo(version)
}

// olderHall has a member, and the schema before the forum's.
func olderHall(t *testing.T, config Config) {
	check(t, migrateTo(t, config, migrations.Files, 1))
	tamper(t, config, `INSERT INTO accounts (kind, nick, nick_key, created_at) VALUES ('member', 'Ann', 'ann', 1)`)
}

func TestAMigrationThatStopsGoesOnAndDoesNothingTwice(t *testing.T) {
	files := fstest.MapFS{}
	for _, folder := range []string{"mysql/", "sqlite/"} {
		files[folder+"1_a.up.sql"] = &fstest.MapFile{Data: []byte("CREATE TABLE a (n INT); INSERT INTO a VALUES (1); CREATE VIEW v AS SELECT n FROM a;")}
		files[folder+"20_b.up.sql"] = &fstest.MapFile{Data: []byte(`UPDATE a SET n = n + 1; DROP VIEW v;
			INSERT INTO a SELECT n FROM first_need; ALTER TABLE a ADD COLUMN m INT;
			UPDATE a SET m = (SELECT n FROM second_need); CREATE VIEW v AS SELECT n + m AS n FROM a;`)}
	}
	eachConfig(t, func(t *testing.T, config Config) {
		wantAdvice(t, migrateTo(t, config, files, 20), "schema 20 failed", "first_need", "herna migrate")
		if config.DSN == "" {
			wantValues(t, config, `SELECT version || ' ' || dirty || ' ' || n FROM schema_migrations, v`, "1 0 1")
		}
		tamper(t, config, `CREATE TABLE first_need AS SELECT 5 AS n`)
		wantAdvice(t, migrateTo(t, config, files, 20), "second_need")
		if config.DSN != "" { // as if killed between adding the column and noting that
			tamper(t, config, `UPDATE herna_migrating SET done = done - 1, unsure = 1 WHERE version = 20`)
		}
		tamper(t, config, `CREATE TABLE second_need AS SELECT 10 AS n`)
		check(t, migrateTo(t, config, files, 20))
		wantValues(t, config, `SELECT n FROM v ORDER BY n`, "12 15")
		wantValues(t, config, `SELECT version FROM schema_migrations WHERE dirty = 0`, "20")
	})
}

func TestAMigrationThatAnEarlierReleaseLeftHalfDoneIsFinished(t *testing.T) {
	want := contentsOf(t, emptyStore(t, "sqlite").config)
	eachConfig(t, func(t *testing.T, config Config) {
		check(t, migrateTo(t, config, migrations.Files, 4))
		tamper(t, config, `DROP VIEW stats_events`, `UPDATE schema_migrations SET dirty = 1`)
		wantAdvice(t, Backup(t.Context(), config, new(bytes.Buffer), nil), "schema 4 did not finish")
		check(t, migrateUp(t.Context(), config))
		wantContents(t, config, want)
		wantValues(t, config, `SELECT COUNT(*) FROM stats_events`, "0")
	})
}

func TestAMissingPrivilegeStopsAnUpgradeBeforeItBegins(t *testing.T) {
	admin := Config{DSN: testenv.NewDatabase(t, testenv.MariaDB)}
	olderHall(t, admin)
	settings, err := parseDSN(admin.DSN)
	check(t, err)
	name := settings.DBName
	user, database := name+"@'127.0.0.1'", " ON "+name+".* "
	tamper(t, admin, "CREATE USER "+user, "GRANT ALL"+database+"TO "+user, "REVOKE CREATE VIEW"+database+"FROM "+user)
	defer tamper(t, admin, "DROP USER "+user)
	limited := Config{DSN: strings.Replace(admin.DSN, "root", name, 1)}
	wantAdvice(t, migrateUp(t.Context(), limited), "CREATE VIEW", "nothing was changed", "GRANT ALL")
	wantValues(t, admin, `SELECT version FROM schema_migrations WHERE dirty = 0`, "1")
	tamper(t, admin, "GRANT ALL"+database+"TO "+user)
	check(t, migrateUp(t.Context(), limited))
}

func TestAnUpgradeFirstMakesABackupOfTheOldSchema(t *testing.T) {
	eachConfig(t, func(t *testing.T, config Config) {
		if config.Dir == "" {
			config.Dir = t.TempDir()
		}
		olderHall(t, config)
		before, folder := contentsOf(t, config), filepath.Join(config.Dir, "backups")
		check(t, os.WriteFile(folder, nil, 0o600))
		wantAdvice(t, migrateUp(t.Context(), config), "cannot back the hall up", "--no-backup")
		wantContents(t, config, before)

		check(t, os.Remove(folder))
		if config.DSN == "" { // a start that was killed has left part of one
			check(t, os.Mkdir(folder, 0o700))
			check(t, os.WriteFile(filepath.Join(folder, "sqlite-schema-1.backup.1.part"), nil, 0o600))
		}
		check(t, migrateUp(t.Context(), config))
		files, _ := filepath.Glob(filepath.Join(folder, "*"))
		if len(files) != 1 || !strings.HasSuffix(files[0], "-schema-1.backup") {
			t.Fatalf("backups: %v", files)
		}
		backup, err := os.ReadFile(files[0])
		check(t, err)
		old := Config{Dir: t.TempDir()}
		check(t, migrateTo(t, old, migrations.Files, 1))
		check(t, loadInto(t.Context(), old, bytes.NewReader(backup), func() {}))
		wantContents(t, old, before)
	})
}

// keepBeating stands for a site that runs on the database until the test ends.
func keepBeating(t *testing.T, config Config) {
	s, err := connect(config)
	check(t, err)
	check(t, s.Beat(t.Context()))
	done := make(chan struct{})
	go func() {
		defer close(done)
		for s.Beat(t.Context()) == nil {
			time.Sleep(20 * time.Millisecond)
		}
	}()
	t.Cleanup(func() {
		<-done
		_ = s.Close()
	})
}

func TestNothingIsMigratedOrMovedUnderARunningHall(t *testing.T) {
	config := Config{Dir: t.TempDir()}
	olderHall(t, config)
	keepBeating(t, config)
	wantAdvice(t, migrateUp(t.Context(), config), "a hall is running")
	wantAdvice(t, Move(t.Context(), config, Config{Dir: t.TempDir()}, MoveOptions{}), "a hall is running")
	wantValues(t, config, `SELECT version FROM schema_migrations`, "1")
}
