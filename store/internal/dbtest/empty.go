package dbtest

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/migrations"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbconn"
	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/dump"
	"github.com/herna-hall/herna/store/internal/migrator"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/internal/script"
)

// Empty opens a new hall until the test ends. Migrating is slow, so SQLite's is a copy of a
// file, and a server's is one that earlier tests used, wiped by restoring an empty one.
func Empty(t *testing.T, kind string) *store.Store {
	t.Helper()
	blank, err := blankHall()
	testenv.Check(t, err)
	config := store.Config{Zone: Prague}
	if kind == "sqlite" {
		config.Dir = t.TempDir()
		testenv.Check(t, os.WriteFile(filepath.Join(config.Dir, dbconn.SQLiteFile), blank.file, 0o600))
	} else {
		config.DSN = borrow(t, scratch.DatabaseKind(kind))
		testenv.Check(t, Migrate(t, config))
		testenv.Check(t, dump.Load(t.Context(), config.Place(), bytes.NewReader(blank.backup), func() {}))
	}
	s, err := store.Connect(config)
	testenv.Check(t, err)
	t.Cleanup(func() { testenv.Check(t, s.Close()) })
	return s
}

// blank is a hall that was only made, as SQLite's file and as a backup.
type blank struct{ file, backup []byte }

var blankHall = sync.OnceValues(func() (blank, error) {
	dir, err := os.MkdirTemp("", "herna-store-")
	if err != nil {
		return blank{}, err
	}
	defer os.RemoveAll(dir)
	ctx, place := context.Background(), dbconn.Place{Dir: dir}
	if err := migrator.Upgrade(ctx, place, false); err != nil {
		return blank{}, err
	}
	var backup bytes.Buffer
	if _, err := dump.Write(ctx, place, &backup, nil); err != nil {
		return blank{}, err
	}
	file, err := os.ReadFile(filepath.Join(dir, dbconn.SQLiteFile))
	return blank{file, backup.Bytes()}, err
})

// borrow returns the DSN of a database that stays on the shared server for the tests of every
// package. A named lock makes it this test's own, and the name changes with the migrations.
func borrow(t *testing.T, kind scratch.DatabaseKind) string {
	scripts, err := script.Read(migrations.Files, dialect.MySQL.Name)
	testenv.Check(t, err)
	schema := sha256.Sum256(fmt.Append(nil, scripts))

	anteroom := testenv.NewDatabase(t, kind)
	db, _, err := dbconn.OpenBulk(dbconn.Place{DSN: anteroom})
	testenv.Check(t, err)
	t.Cleanup(func() { _ = db.Close() })
	conn, err := db.Conn(t.Context())
	testenv.Check(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	run := func(statement string) {
		_, err := conn.ExecContext(context.Background(), statement)
		testenv.Check(t, err)
	}

	var name string
	for n, free := 0, false; !free; n++ {
		name = fmt.Sprintf("herna_%x_%d", schema[:4], n)
		free, err = query.Value[bool](t.Context(), conn, `SELECT GET_LOCK(?, 0)`, name)
		testenv.Check(t, err)
	}
	t.Cleanup(func() {
		if t.Failed() { // it may have left the schema changed
			run(`DROP DATABASE IF EXISTS ` + name)
		}
		run(`DO RELEASE_LOCK('` + name + `')`)
	})
	run(`CREATE DATABASE IF NOT EXISTS ` + name)
	return anteroom[:strings.LastIndex(anteroom, "/")+1] + name
}
