package dbtest

import (
	"io/fs"
	"testing"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/migrations"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbconn"
	"github.com/herna-hall/herna/store/internal/migrator"
)

// Tamper runs statements as the database's admin would.
func Tamper(t *testing.T, config store.Config, statements ...string) {
	t.Helper()
	db, _, err := dbconn.OpenBulk(config.Place())
	testenv.Check(t, err)
	defer db.Close()
	for _, statement := range statements {
		_, err := db.ExecContext(t.Context(), statement)
		testenv.Check(t, err)
	}
}

func MigrateTo(t *testing.T, config store.Config, files fs.FS, version int) error {
	t.Helper()
	m, err := migrator.Open(t.Context(), config.Place(), files)
	testenv.Check(t, err)
	defer m.Close()
	return m.UpTo(version)
}

// OlderHall has a member, and the schema before the forum's.
func OlderHall(t *testing.T, config store.Config) {
	testenv.Check(t, MigrateTo(t, config, migrations.Files, 1))
	Tamper(t, config, `INSERT INTO accounts (kind, nick, nick_key, created_at) VALUES ('member', 'Ann', 'ann', 1)`)
}
