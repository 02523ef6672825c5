package store

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/herna-hall/herna/internal/testkit/testenv"
)

func wantAdvice(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) || strings.Contains(err.Error(), "\n") || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %q, want one line with %q and no password", err, part)
		}
	}
}

func TestProcessesStartingTogetherMigrateOnceAndRefuseANewerSchema(t *testing.T) {
	eachConfig(t, func(t *testing.T, config Config) {
		var processes errgroup.Group
		for range 3 {
			processes.Go(func() error { return migrateUp(t.Context(), config) })
		}
		check(t, processes.Wait())
		if schema, err := InspectSchema(t.Context(), config); err != nil || schema.Version != schema.Latest || schema.failed {
			t.Errorf("%+v, %v", schema, err)
		}
		check(t, openStore(t, config).exec(t.Context(), `UPDATE schema_migrations SET version = 99`))
		_, err := Open(t.Context(), config)
		wantAdvice(t, err, "schema 99", "newer herna")
	})
}

func TestAWrongFolderOrDSNGetsItsCauseAndRemedy(t *testing.T) {
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, sqliteFile), bytes.Repeat([]byte("not a database"), 100), 0o600))
	open := func(config Config) error {
		_, err := Open(t.Context(), config)
		return err
	}
	wantAdvice(t, open(Config{Dir: dir}), "not a database", "--data")
	wantAdvice(t, open(Config{Dir: filepath.Join(dir, sqliteFile, "below")}), "writable folder")
	wantAdvice(t, open(Config{DSN: "postgres://ann:hunter2@localhost/hall"}), "not understood")
	wantAdvice(t, open(Config{DSN: "ann:hunter2@tcp(localhost)/"}), "names no database")
	wantAdvice(t, open(Config{DSN: "ann:hunter2@tcp(" + testenv.FreeAddr() + ")/hall"}), "cannot reach MySQL")
	wantAdvice(t, CheckExists(t.Context(), Config{Dir: filepath.Join(dir, "mistyped")}), "no hall")
	wantEmptyHall(t, openStore(t, Config{Dir: filepath.Join(dir, "a #1 hall, 100%")}))

	for _, kind := range databaseKinds[1:] {
		t.Run(kind, func(t *testing.T) {
			server, err := parseDSN(emptyStore(t, kind).config.DSN)
			check(t, err)
			wantAdvice(t, open(Config{DSN: "mysql://root:hunter2@" + server.Addr + "/hall"}), `refused the user "root"`)
			wantAdvice(t, open(Config{DSN: "mysql://root@" + server.Addr + "/mistyped"}), "CREATE DATABASE")
			check(t, open(Config{DSN: "mysql://root@" + server.Addr + "/" + server.DBName + "?timeout=30s"}))
		})
	}
}

func TestAURLsPasswordMayHoldAnything(t *testing.T) {
	got, err := parseDSN("mysql://ann:p%40%2F%3Ass@[::1]/hall?tls=skip-verify")
	if err != nil || got.User != "ann" || got.Passwd != "p@/:ss" || got.Addr != "[::1]:3306" || got.DBName != "hall" || got.TLS == nil {
		t.Errorf("%+v, %v", got, err)
	}
}

func wantEmptyHall(t *testing.T, s *Store) {
	t.Helper()
	if counters, accounts := countRows(t, s, "counters WHERE name = 'notices'"), countRows(t, s, "accounts"); counters != 1 || accounts != 0 {
		t.Errorf("%d counters of notices and %d accounts", counters, accounts)
	}
}
