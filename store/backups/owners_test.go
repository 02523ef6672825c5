package backups

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/migrations"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
)

func TestAnOperatorsOwnTablesAreNeverTakenForTheHalls(t *testing.T) {
	hall := dbtest.Empty(t, "sqlite").Config
	backup := backupOf(t, hall)
	dbtest.EachConfig(t, func(t *testing.T, config store.Config) {
		refused := func(names string) {
			t.Helper()
			schema, err := store.InspectSchema(t.Context(), config)
			testenv.Check(t, err)
			for _, err := range []error{
				schema.Err(), dbtest.Migrate(t, config), Move(t.Context(), hall, config, MoveOptions{Replace: true}),
				Restore(t.Context(), config, bytes.NewReader(backup), RestoreOptions{}),
				Restore(t.Context(), config, bytes.NewReader(backup), RestoreOptions{Replace: true}),
			} {
				dbtest.WantAdvice(t, err, "("+names+")", "rename them")
			}
			dbtest.WantValues(t, config, `SELECT title FROM posts UNION ALL SELECT title FROM articles`, "mine mine")
		}
		dbtest.Tamper(t, config, `CREATE TABLE posts AS SELECT 'mine' AS title`, `CREATE TABLE articles AS SELECT 'mine' AS title`)
		refused("posts, articles")
		// They belong to a program that keeps its version as the hall does.
		dbtest.Tamper(t, config, `CREATE TABLE schema_migrations AS SELECT 3 AS version, 0 AS dirty`)
		refused("schema_migrations, posts, articles")

		// An earlier release has run into them.
		dbtest.Tamper(t, config, `DROP TABLE schema_migrations`, `ALTER TABLE posts RENAME TO p`, `ALTER TABLE articles RENAME TO a`)
		testenv.Check(t, dbtest.MigrateTo(t, config, migrations.Files, 1))
		dbtest.Tamper(t, config, `ALTER TABLE p RENAME TO posts`, `ALTER TABLE a RENAME TO articles`)
		if tables := dbtest.ContentsOf(t, config); tables["posts"] != nil || tables["counters"] == nil {
			t.Errorf("a backup would hold %v", tables)
		}
		dbtest.Tamper(t, config, `UPDATE schema_migrations SET version = 2, dirty = 1`)
		refused("posts, articles")

		dbtest.Tamper(t, config, `ALTER TABLE posts RENAME TO p`, `ALTER TABLE articles RENAME TO a`)
		testenv.Check(t, Restore(t.Context(), config, bytes.NewReader(backup), RestoreOptions{}))
		dbtest.WantValues(t, config, `SELECT title FROM p UNION ALL SELECT title FROM a`, "mine mine")
	})
}

func TestLookingForAHallMakesNone(t *testing.T) {
	backup := backupOf(t, dbtest.Empty(t, "sqlite").Config)
	dbtest.EachConfig(t, func(t *testing.T, config store.Config) {
		elsewhere := store.Config{Dir: filepath.Join(t.TempDir(), "new")}
		if schema, err := store.InspectSchema(t.Context(), config); err != nil || schema.Version != 0 || schema.Latest == 0 {
			t.Errorf("%+v, %v", schema, err)
		}
		for _, err := range []error{
			store.CheckExists(t.Context(), config), Write(t.Context(), config, io.Discard, nil), Reopen(t.Context(), config),
			Move(t.Context(), config, elsewhere, MoveOptions{}),
			Restore(t.Context(), config, bytes.NewReader(backup), RestoreOptions{Replace: true}),
		} {
			dbtest.WantAdvice(t, err, "there is no hall in "+config.String())
		}
		if config.DSN != "" {
			dbtest.WantValues(t, config, `SHOW TABLES`, "")
		} else if files, _ := os.ReadDir(config.Dir); len(files) > 0 || !elsewhere.Place().IsMissing() {
			t.Errorf("made %v", files)
		}
	})
}

func TestAnOlderBackupThatFailsToLoadCostsTheHallNothing(t *testing.T) {
	old := store.Config{Dir: t.TempDir()}
	dbtest.OlderHall(t, old)
	backup := backupOf(t, old)
	unzip, err := gzip.NewReader(bytes.NewReader(backup))
	testenv.Check(t, err)
	plain, err := io.ReadAll(unzip)
	testenv.Check(t, err)
	unloadable := bytes.Replace(plain, []byte(`"Ann"`), []byte(`null`), 1)
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		halltest.NewMember(t, s, "Bob")
		dbtest.WantAdvice(t, Restore(t.Context(), s.Config, bytes.NewReader(unloadable), RestoreOptions{Replace: true}), "nothing was loaded")
		dbtest.WantValues(t, s.Config, `SELECT nick FROM accounts`, "Bob")
		testenv.Check(t, Restore(t.Context(), s.Config, bytes.NewReader(backup), RestoreOptions{Replace: true}))
		dbtest.WantValues(t, s.Config, `SELECT nick FROM accounts`, "Ann")
	})
}

func TestAReplacedHallIsNotLeftInTheFile(t *testing.T) {
	config := store.Config{Dir: t.TempDir()}
	testenv.Check(t, dbtest.Migrate(t, config))
	empty := backupOf(t, config)
	// Long enough to take pages of its own, which no later row reuses.
	dbtest.Tamper(t, config, `INSERT INTO accounts (kind, nick, nick_key, created_at, prefs) VALUES ('member', 'Ann', 'ann', 1, '`+strings.Repeat("Olomouc ", 5000)+`')`)
	testenv.Check(t, Restore(t.Context(), config, bytes.NewReader(empty), RestoreOptions{Replace: true}))
	dbtest.WantUnreadable(t, config.Dir, "Olomouc")
}
