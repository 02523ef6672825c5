package store_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbconn"
	"github.com/herna-hall/herna/store/internal/dbtest"
)

func TestProcessesStartingTogetherMigrateOnceAndRefuseANewerSchema(t *testing.T) {
	dbtest.EachConfig(t, func(t *testing.T, config store.Config) {
		var processes errgroup.Group
		for range 3 {
			processes.Go(func() error { return dbtest.Migrate(t, config) })
		}
		testenv.Check(t, processes.Wait())
		if schema, err := store.InspectSchema(t.Context(), config); err != nil || schema.Version != schema.Latest || schema.Failed {
			t.Errorf("%+v, %v", schema, err)
		}
		testenv.Check(t, dbtest.Open(t, config).Exec(t.Context(), `UPDATE schema_migrations SET version = 99`))
		_, err := store.Open(t.Context(), config)
		dbtest.WantAdvice(t, err, "schema 99", "newer herna")
	})
}

func TestAWrongFolderOrDSNGetsItsCauseAndRemedy(t *testing.T) {
	dir := t.TempDir()
	testenv.Check(t, os.WriteFile(filepath.Join(dir, dbconn.SQLiteFile), bytes.Repeat([]byte("not a database"), 100), 0o600))
	open := func(config store.Config) error {
		_, err := store.Open(t.Context(), config)
		return err
	}
	dbtest.WantAdvice(t, open(store.Config{Dir: dir}), "not a database", "--data")
	dbtest.WantAdvice(t, open(store.Config{Dir: filepath.Join(dir, dbconn.SQLiteFile, "below")}), "writable folder")
	dbtest.WantAdvice(t, open(store.Config{DSN: "postgres://ann:hunter2@localhost/hall"}), "not understood")
	dbtest.WantAdvice(t, open(store.Config{DSN: "ann:hunter2@tcp(localhost)/"}), "names no database")
	dbtest.WantAdvice(t, open(store.Config{DSN: "ann:hunter2@tcp(" + scratch.FreeAddr() + ")/hall"}), "cannot reach MySQL")
	dbtest.WantAdvice(t, store.CheckExists(t.Context(), store.Config{Dir: filepath.Join(dir, "mistyped")}), "no hall")
	wantEmptyHall(t, dbtest.Open(t, store.Config{Dir: filepath.Join(dir, "a #1 hall, 100%")}))

	for _, kind := range dbtest.Kinds[1:] {
		t.Run(kind, func(t *testing.T) {
			server, err := dbconn.ParseDSN(dbtest.Empty(t, kind).Config.DSN)
			testenv.Check(t, err)
			dbtest.WantAdvice(t, open(store.Config{DSN: "mysql://root:hunter2@" + server.Addr + "/hall"}), `refused the user "root"`)
			dbtest.WantAdvice(t, open(store.Config{DSN: "mysql://root@" + server.Addr + "/mistyped"}), "CREATE DATABASE")
			testenv.Check(t, open(store.Config{DSN: "mysql://root@" + server.Addr + "/" + server.DBName + "?timeout=30s"}))
		})
	}
}

func wantEmptyHall(t *testing.T, s *store.Store) {
	t.Helper()
	if counters, accounts := dbtest.CountRows(t, s, "counters WHERE name = 'notices'"), dbtest.CountRows(t, s, "accounts"); counters != 1 || accounts != 0 {
		t.Errorf("%d counters of notices and %d accounts", counters, accounts)
	}
}
