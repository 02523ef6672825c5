package scratch

import (
	"context"
	"crypto/rand"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-sql-driver/mysql"
)

// DatabaseKind names a database server.
type DatabaseKind string

// The database servers.
const (
	MariaDB DatabaseKind = "mariadb"
	MySQL   DatabaseKind = "mysql" // 8.4, where `make test` installs it
)

// DatabaseServer is a running MariaDB or MySQL, whose root has no password.
type DatabaseServer struct {
	*Process
	Addr string
}

// StartDatabaseServer starts an empty server with durable commits. Extra flags go to the server.
func StartDatabaseServer(ctx context.Context, kind DatabaseKind, extra ...string) (*DatabaseServer, error) {
	server := &DatabaseServer{Addr: FreeAddr()}
	var err error
	server.Process, err = Start(ctx, string(kind), func(p *Process) error {
		// A starting server deletes the temporary tables in its tmpdir, whoever made them.
		common := []string{"--no-defaults", "--datadir=" + filepath.Join(p.Dir, "data"), "--tmpdir=" + p.Dir}
		if os.Geteuid() == 0 {
			common = append(common, "--user=root")
		}
		install, serve, err := kind.commands(common)
		if err != nil {
			return err
		}
		serve = append(serve, "--bind-address=127.0.0.1", "--port="+PortOf(server.Addr),
			"--socket="+filepath.Join(p.Dir, "socket"), "--max-connections=1000")
		p.Argv = slices.Concat(serve, extra)
		p.Ready = func(ctx context.Context) error { return server.Exec(ctx, "DO 1") }
		return RunTool(ctx, p.Dir, install...)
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

// Fresh creates an empty database and returns its DSN.
func (s *DatabaseServer) Fresh(ctx context.Context) (string, error) {
	name := "herna_" + strings.ToLower(rand.Text()[:12])
	return fmt.Sprintf("root@tcp(%s)/%s", s.Addr, name), s.Exec(ctx, "CREATE DATABASE "+name)
}

// Exec runs a statement as root.
func (s *DatabaseServer) Exec(ctx context.Context, statement string) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	config := mysql.NewConfig()
	config.User, config.Net, config.Addr, config.Logger = "root", "tcp", s.Addr, &mysql.NopLogger{}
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
