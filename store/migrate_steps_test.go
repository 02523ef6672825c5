package store_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/migrations"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/backups"
	"github.com/herna-hall/herna/store/internal/dbconn"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/dump"
	"github.com/herna-hall/herna/store/presence"
)

func TestAMigrationThatStopsGoesOnAndDoesNothingTwice(t *testing.T) {
	files := fstest.MapFS{}
	for _, folder := range []string{"mysql/", "sqlite/"} {
		files[folder+"1_a.up.sql"] = &fstest.MapFile{Data: []byte("CREATE TABLE a (n INT); INSERT INTO a VALUES (1); CREATE VIEW v AS SELECT n FROM a;")}
		files[folder+"20_b.up.sql"] = &fstest.MapFile{Data: []byte(`UPDATE a SET n = n + 1; DROP VIEW v;
			INSERT INTO a SELECT n FROM first_need; ALTER TABLE a ADD COLUMN m INT;
			UPDATE a SET m = (SELECT n FROM second_need); CREATE VIEW v AS SELECT n + m AS n FROM a;`)}
	}
	dbtest.EachConfig(t, func(t *testing.T, config store.Config) {
		dbtest.WantAdvice(t, dbtest.MigrateTo(t, config, files, 20), "schema 20 failed", "first_need", "herna migrate")
		if config.DSN == "" {
			dbtest.WantValues(t, config, `SELECT version || ' ' || dirty || ' ' || n FROM schema_migrations, v`, "1 0 1")
		}
		dbtest.Tamper(t, config, `CREATE TABLE first_need AS SELECT 5 AS n`)
		dbtest.WantAdvice(t, dbtest.MigrateTo(t, config, files, 20), "second_need")
		if config.DSN != "" { // as if killed between adding the column and noting that
			dbtest.Tamper(t, config, `UPDATE herna_migrating SET done = done - 1, unsure = 1 WHERE version = 20`)
		}
		dbtest.Tamper(t, config, `CREATE TABLE second_need AS SELECT 10 AS n`)
		testenv.Check(t, dbtest.MigrateTo(t, config, files, 20))
		dbtest.WantValues(t, config, `SELECT n FROM v ORDER BY n`, "12 15")
		dbtest.WantValues(t, config, `SELECT version FROM schema_migrations WHERE dirty = 0`, "20")
	})
}

func TestAMigrationThatAnEarlierReleaseLeftHalfDoneIsFinished(t *testing.T) {
	want := dbtest.ContentsOf(t, dbtest.Empty(t, "sqlite").Config)
	dbtest.EachConfig(t, func(t *testing.T, config store.Config) {
		testenv.Check(t, dbtest.MigrateTo(t, config, migrations.Files, 4))
		dbtest.Tamper(t, config, `DROP VIEW stats_events`, `UPDATE schema_migrations SET dirty = 1`)
		dbtest.WantAdvice(t, backups.Write(t.Context(), config, new(bytes.Buffer), nil), "schema 4 did not finish")
		testenv.Check(t, dbtest.Migrate(t, config))
		dbtest.WantContents(t, config, want)
		dbtest.WantValues(t, config, `SELECT COUNT(*) FROM stats_events`, "0")
	})
}

func TestAMissingPrivilegeStopsAnUpgradeBeforeItBegins(t *testing.T) {
	admin := store.Config{DSN: testenv.NewDatabase(t, scratch.MariaDB)}
	dbtest.OlderHall(t, admin)
	settings, err := dbconn.ParseDSN(admin.DSN)
	testenv.Check(t, err)
	name := settings.DBName
	user, database := name+"@'127.0.0.1'", " ON "+name+".* "
	dbtest.Tamper(t, admin, "CREATE USER "+user, "GRANT ALL"+database+"TO "+user, "REVOKE CREATE VIEW"+database+"FROM "+user)
	defer dbtest.Tamper(t, admin, "DROP USER "+user)
	limited := store.Config{DSN: strings.Replace(admin.DSN, "root", name, 1)}
	dbtest.WantAdvice(t, dbtest.Migrate(t, limited), "CREATE VIEW", "nothing was changed", "GRANT ALL")
	dbtest.WantValues(t, admin, `SELECT version FROM schema_migrations WHERE dirty = 0`, "1")
	dbtest.Tamper(t, admin, "GRANT ALL"+database+"TO "+user)
	testenv.Check(t, dbtest.Migrate(t, limited))
}

func TestAnUpgradeFirstMakesABackupOfTheOldSchema(t *testing.T) {
	dbtest.EachConfig(t, func(t *testing.T, config store.Config) {
		if config.Dir == "" {
			config.Dir = t.TempDir()
		}
		dbtest.OlderHall(t, config)
		before, folder := dbtest.ContentsOf(t, config), filepath.Join(config.Dir, "backups")
		testenv.Check(t, os.WriteFile(folder, nil, 0o600))
		dbtest.WantAdvice(t, dbtest.Migrate(t, config), "cannot back the hall up", "--no-backup")
		dbtest.WantContents(t, config, before)

		testenv.Check(t, os.Remove(folder))
		if config.DSN == "" { // a start that was killed has left part of one
			testenv.Check(t, os.Mkdir(folder, 0o700))
			testenv.Check(t, os.WriteFile(filepath.Join(folder, "sqlite-schema-1.backup.1.part"), nil, 0o600))
		}
		testenv.Check(t, dbtest.Migrate(t, config))
		files, _ := filepath.Glob(filepath.Join(folder, "*"))
		if len(files) != 1 || !strings.HasSuffix(files[0], "-schema-1.backup") {
			t.Fatalf("backups: %v", files)
		}
		backup, err := os.ReadFile(files[0])
		testenv.Check(t, err)
		old := store.Config{Dir: t.TempDir()}
		testenv.Check(t, dbtest.MigrateTo(t, old, migrations.Files, 1))
		testenv.Check(t, dump.Load(t.Context(), old.Place(), bytes.NewReader(backup), func() {}))
		dbtest.WantContents(t, old, before)
	})
}

// keepBeating stands for a site that runs on the database until the test ends.
func keepBeating(t *testing.T, config store.Config) {
	s, err := store.Connect(config)
	testenv.Check(t, err)
	testenv.Check(t, presence.Beat(t.Context(), s))
	done := make(chan struct{})
	go func() {
		defer close(done)
		for presence.Beat(t.Context(), s) == nil {
			time.Sleep(20 * time.Millisecond)
		}
	}()
	t.Cleanup(func() {
		<-done
		_ = s.Close()
	})
}

func TestNothingIsMigratedOrMovedUnderARunningHall(t *testing.T) {
	config := store.Config{Dir: t.TempDir()}
	dbtest.OlderHall(t, config)
	keepBeating(t, config)
	dbtest.WantAdvice(t, dbtest.Migrate(t, config), "a hall is running")
	dbtest.WantAdvice(t, backups.Move(t.Context(), config, store.Config{Dir: t.TempDir()}, backups.MoveOptions{}), "a hall is running")
	dbtest.WantValues(t, config, `SELECT version FROM schema_migrations`, "1")
}
