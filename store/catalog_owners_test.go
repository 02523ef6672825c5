package store

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/herna-hall/herna/migrations"
)

func TestAnOperatorsOwnTablesAreNeverTakenForTheHalls(t *testing.T) {
	hall := emptyStore(t, "sqlite").config
	backup := backupOf(t, hall)
	eachConfig(t, func(t *testing.T, config Config) {
		refused := func(names string) {
			t.Helper()
			schema, err := InspectSchema(t.Context(), config)
			check(t, err)
			for _, err := range []error{
				schema.Err(), migrateUp(t.Context(), config), Move(t.Context(), hall, config, MoveOptions{Replace: true}),
				Restore(t.Context(), config, bytes.NewReader(backup), RestoreOptions{}),
				Restore(t.Context(), config, bytes.NewReader(backup), RestoreOptions{Replace: true}),
			} {
				wantAdvice(t, err, "("+names+")", "rename them")
			}
			wantValues(t, config, `SELECT title FROM posts UNION ALL SELECT title FROM articles`, "mine mine")
		}
		tamper(t, config, `CREATE TABLE posts AS SELECT 'mine' AS title`, `CREATE TABLE articles AS SELECT 'mine' AS title`)
		refused("posts, articles")
		// They belong to a program that keeps its version as the hall does.
		tamper(t, config, `CREATE TABLE schema_migrations AS SELECT 3 AS version, 0 AS dirty`)
		refused("schema_migrations, posts, articles")

		// An earlier release has run into them.
		tamper(t, config, `DROP TABLE schema_migrations`, `ALTER TABLE posts RENAME TO p`, `ALTER TABLE articles RENAME TO a`)
		check(t, migrateTo(t, config, migrations.Files, 1))
		tamper(t, config, `ALTER TABLE p RENAME TO posts`, `ALTER TABLE a RENAME TO articles`)
		if tables := contentsOf(t, config); tables["posts"] != nil || tables["counters"] == nil {
			t.Errorf("a backup would hold %v", tables)
		}
		tamper(t, config, `UPDATE schema_migrations SET version = 2, dirty = 1`)
		refused("posts, articles")

		tamper(t, config, `ALTER TABLE posts RENAME TO p`, `ALTER TABLE articles RENAME TO a`)
		check(t, Restore(t.Context(), config, bytes.NewReader(backup), RestoreOptions{}))
		wantValues(t, config, `SELECT title FROM p UNION ALL SELECT title FROM a`, "mine mine")
	})
}

func TestLookingForAHallMakesNone(t *testing.T) {
	backup := backupOf(t, emptyStore(t, "sqlite").config)
	eachConfig(t, func(t *testing.T, config Config) {
		elsewhere := Config{Dir: filepath.Join(t.TempDir(), "new")}
		if schema, err := InspectSchema(t.Context(), config); err != nil || schema.Version != 0 || schema.Latest == 0 {
			t.Errorf("%+v, %v", schema, err)
		}
		for _, err := range []error{
			CheckExists(t.Context(), config), Backup(t.Context(), config, io.Discard, nil), Reopen(t.Context(), config),
			Move(t.Context(), config, elsewhere, MoveOptions{}),
			Restore(t.Context(), config, bytes.NewReader(backup), RestoreOptions{Replace: true}),
		} {
			wantAdvice(t, err, "there is no hall in "+config.String())
		}
		if config.DSN != "" {
			wantValues(t, config, `SHOW TABLES`, "")
		} else if files, _ := os.ReadDir(config.Dir); len(files) > 0 || !elsewhere.isMissing() {
			t.Errorf("made %v", files)
		}
	})
}

func TestAnOlderBackupThatFailsToLoadCostsTheHallNothing(t *testing.T) {
	old := Config{Dir: t.TempDir()}
	olderHall(t, old)
	backup := backupOf(t, old)
	unzip, err := gzip.NewReader(bytes.NewReader(backup))
	check(t, err)
	plain, err := io.ReadAll(unzip)
	check(t, err)
	unloadable := bytes.Replace(plain, []byte(`"Ann"`), []byte(`null`), 1)
	eachDatabase(t, func(t *testing.T, s *Store) {
		newMember(t, s, "Bob")
		wantAdvice(t, Restore(t.Context(), s.config, bytes.NewReader(unloadable), RestoreOptions{Replace: true}), "nothing was loaded")
		wantValues(t, s.config, `SELECT nick FROM accounts`, "Bob")
		check(t, Restore(t.Context(), s.config, bytes.NewReader(backup), RestoreOptions{Replace: true}))
		wantValues(t, s.config, `SELECT nick FROM accounts`, "Ann")
	})
}

func TestAReplacedHallIsNotLeftInTheFile(t *testing.T) {
	config := Config{Dir: t.TempDir()}
	check(t, migrateUp(t.Context(), config))
	empty := backupOf(t, config)
	// Long enough to take pages of its own, which no later row reuses.
	tamper(t, config, `INSERT INTO accounts (kind, nick, nick_key, created_at, prefs) VALUES ('member', 'Ann', 'ann', 1, '`+strings.Repeat("Olomouc ", 5000)+`')`)
	check(t, Restore(t.Context(), config, bytes.NewReader(empty), RestoreOptions{Replace: true}))
	wantUnreadable(t, config.Dir, "Olomouc")
}
