package testenv

import (
	"context"
	"crypto/rand"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/go-sql-driver/mysql"
)

// DatabaseKind names a database server.
type DatabaseKind string

// The database servers.
const (
	MariaDB DatabaseKind = "mariadb"
	MySQL   DatabaseKind = "mysql" // 8.4, where `make test` installs it
)

// Env names the variable that holds the address of a server shared by all packages' tests.
func (k DatabaseKind) Env() string { return "HERNA_TEST_" + strings.ToUpper(string(k)) }

// DatabaseServer is a running MariaDB or MySQL, whose root has no password.
type DatabaseServer struct {
	*Process
	Addr string
}

// StartDatabaseServer starts an empty server with durable commits. Extra flags go to the server.
func StartDatabaseServer(ctx context.Context, kind DatabaseKind, extra ...string) (*DatabaseServer, error) {
	server := &DatabaseServer{Addr: FreeAddr()}
	var err error
	server.Process, err = launchNew(ctx, string(kind), func(p *Process) error {
		// A starting server deletes the temporary tables in its tmpdir, whoever made them.
		common := []string{"--no-defaults", "--datadir=" + filepath.Join(p.Dir, "data"), "--tmpdir=" + p.Dir}
		if os.Geteuid() == 0 {
			common = append(common, "--user=root")
		}
		install, serve, err := kind.commands(common)
		if err != nil {
			return err
		}
		serve = append(serve, "--bind-address=127.0.0.1", "--port="+portOf(server.Addr),
			"--socket="+filepath.Join(p.Dir, "socket"), "--max-connections=1000")
		p.argv = slices.Concat(serve, extra)
		p.ready = func(ctx context.Context) error { return execAsRoot(ctx, server.Addr, "DO 1") }
		return runTool(ctx, p.Dir, install...)
	})
	return server, err
}

func (k DatabaseKind) commands(common []string) (install, serve []string, err error) {
	with := func(program string, flags ...string) []string {
		return append(append([]string{program}, common...), flags...)
	}
	if k == MariaDB {
		server, err := Program("mariadbd")
		if err != nil {
			return nil, nil, err
		}
		installer, err := Program("mariadb-install-db")
		const smallLog = "--innodb-log-file-size=32M"
		return with(installer, "--auth-root-authentication-method=normal", "--skip-test-db", smallLog), with(server, smallLog), err
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return nil, nil, err
	}
	server := filepath.Join(home, ".cache", "herna", "mysql", "bin", "mysqld")
	if _, err := os.Stat(server); err != nil {
		return nil, nil, ErrNoMySQL
	}
	return with(server, "--initialize-insecure"), with(server, "--mysqlx=OFF", "--skip-log-bin", "--performance-schema=OFF"), nil
}

// NewDatabaseServer starts a server for one test, which may stop or kill it.
func NewDatabaseServer(t TB, kind DatabaseKind, extra ...string) *DatabaseServer {
	t.Helper()
	server, err := StartDatabaseServer(context.Background(), kind, extra...)
	Check(t, err)
	adopt(t, server.Process)
	return server
}

// Fresh creates an empty database and returns its DSN.
func (s *DatabaseServer) Fresh(ctx context.Context) (string, error) {
	name, err := createDatabase(ctx, s.Addr)
	return rootDSN(s.Addr, name), err
}

// Exec runs a statement as root.
func (s *DatabaseServer) Exec(ctx context.Context, statement string) error {
	return execAsRoot(ctx, s.Addr, statement)
}

// StartDatabase returns the DSN of an empty database on a shared server: the one
// that `make test` started, or else one that lives as long as this program.
func StartDatabase(ctx context.Context, kind DatabaseKind) (dsn string, drop func() error, err error) {
	addr, err := sharedAddr[kind]()
	if err != nil {
		return "", nil, err
	}
	name, err := createDatabase(ctx, addr)
	drop = func() error { return execAsRoot(context.WithoutCancel(ctx), addr, "DROP DATABASE IF EXISTS "+name) }
	return rootDSN(addr, name), drop, err
}

// NewDatabase returns the DSN of an empty database for one test.
func NewDatabase(t TB, kind DatabaseKind) string {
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
func StartSharedDatabaseServer(ctx context.Context, kind DatabaseKind) (*DatabaseServer, error) {
	return StartDatabaseServer(ctx, kind, "--innodb-flush-log-at-trx-commit=0", "--innodb-doublewrite=0", "--innodb-file-per-table=0")
}

var sharedAddr = map[DatabaseKind]func() (string, error){MariaDB: share(MariaDB), MySQL: share(MySQL)}

func share(kind DatabaseKind) func() (string, error) {
	return sync.OnceValues(func() (string, error) {
		// A shared server does not wait for the disk, and the halls that this program starts must put up with it.
		if err := os.Setenv("HERNA_DB_ACCEPT_LOSS", "true"); err != nil {
			return "", err
		}
		if addr := os.Getenv(kind.Env()); addr != "" {
			return addr, nil
		}
		server, err := StartSharedDatabaseServer(context.Background(), kind)
		return server.Addr, err
	})
}

func createDatabase(ctx context.Context, addr string) (string, error) {
	name := "herna_" + strings.ToLower(rand.Text()[:12])
	return name, execAsRoot(ctx, addr, "CREATE DATABASE "+name)
}

func rootDSN(addr, database string) string {
	return fmt.Sprintf("root@tcp(%s)/%s", addr, database)
}

func execAsRoot(ctx context.Context, addr, statement string) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	config := mysql.NewConfig()
	config.User, config.Net, config.Addr, config.Logger = "root", "tcp", addr, &mysql.NopLogger{}
	config.TLSConfig = "preferred"
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return err
	}
	db := sql.OpenDB(connector)
	defer db.Close()
	_, err = db.ExecContext(ctx, statement)
	return err
}
