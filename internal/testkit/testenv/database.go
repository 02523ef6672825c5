package testenv

import (
	"context"
	"os"
	"path"
	"strings"
	"sync"
	"testing"

	"github.com/herna-hall/herna/internal/scratch"
)

// DatabaseEnv names the variable that holds the address of a server shared by all packages' tests.
func DatabaseEnv(kind scratch.DatabaseKind) string {
	return "HERNA_TEST_" + strings.ToUpper(string(kind))
}

// NewDatabaseServer starts a server for one test, which may stop or kill it.
func NewDatabaseServer(t testing.TB, kind scratch.DatabaseKind, extra ...string) *scratch.DatabaseServer {
	t.Helper()
	server, err := scratch.StartDatabaseServer(context.Background(), kind, extra...)
	Check(t, err)
	adopt(t, server.Process)
	return server
}

// StartDatabase returns the DSN of an empty database on a shared server: the one
// that `make test` started, or else one that lives as long as this program.
func StartDatabase(ctx context.Context, kind scratch.DatabaseKind) (dsn string, drop func() error, err error) {
	addr, err := sharedAddr[kind]()
	if err != nil {
		return "", nil, err
	}
	server := scratch.DatabaseServer{Addr: addr}
	dsn, err = server.Fresh(ctx)
	drop = func() error {
		return server.Exec(context.WithoutCancel(ctx), "DROP DATABASE IF EXISTS "+path.Base(dsn))
	}
	return dsn, drop, err
}

// NewDatabase returns the DSN of an empty database for one test.
func NewDatabase(t testing.TB, kind scratch.DatabaseKind) string {
	t.Helper()
	dsn, drop, err := StartDatabase(context.Background(), kind)
	Check(t, err)
	t.Cleanup(func() {
		if err := drop(); err != nil {
			t.Logf("drop %s: %v", dsn, err)
		}
	})
	return dsn
}

// StartSharedDatabaseServer starts a server that nobody will kill, and so need not wait for the disk.
func StartSharedDatabaseServer(ctx context.Context, kind scratch.DatabaseKind) (*scratch.DatabaseServer, error) {
	return scratch.StartDatabaseServer(ctx, kind, "--innodb-flush-log-at-trx-commit=0", "--innodb-doublewrite=0", "--innodb-file-per-table=0")
}

var sharedAddr = map[scratch.DatabaseKind]func() (string, error){scratch.MariaDB: share(scratch.MariaDB), scratch.MySQL: share(scratch.MySQL)}

func share(kind scratch.DatabaseKind) func() (string, error) {
	return sync.OnceValues(func() (string, error) {
		// A shared server does not wait for the disk, and the halls that this program starts must put up with it.
		if err := os.Setenv("HERNA_DB_ACCEPT_LOSS", "true"); err != nil {
			return "", err
		}
		if addr := os.Getenv(DatabaseEnv(kind)); addr != "" {
			return addr, nil
		}
		server, err := StartSharedDatabaseServer(context.Background(), kind)
		return server.Addr, err
	})
}
