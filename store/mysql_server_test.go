package store

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/testkit/testenv"
)

// oddServer is a server of one test's own, whose settings the test changes.
type oddServer struct {
	*testenv.DatabaseServer
	kind      testenv.DatabaseKind
	cert, key string
}

func TestServersWithOtherSettings(t *testing.T) {
	for _, kind := range []testenv.DatabaseKind{testenv.MariaDB, testenv.MySQL} {
		t.Run(string(kind), func(t *testing.T) {
			t.Parallel()
			cert, key, err := testenv.WriteCertificate(t.TempDir())
			check(t, err)
			server := oddServer{testenv.NewDatabaseServer(t, kind, "--ssl-cert="+cert, "--ssl-key="+key, "--ssl-ca="+cert,
				"--default-storage-engine=MyISAM", "--innodb-flush-log-at-trx-commit=2", "--innodb-file-per-table=0"), kind, cert, key}
			server.run(t, "CREATE DATABASE hall", "CREATE USER herna@'%' IDENTIFIED BY 'secret'", "GRANT ALL ON hall.* TO herna@'%'")
			check(t, migrateUp(t.Context(), server.as("herna", "")))
			t.Run("MyISAM", server.testMyISAM)
			t.Run("durability", server.testDurability)
			t.Run("TLS", server.testTLS)
			t.Run("failover", server.testFailover)
			t.Run("short timeouts and row limits", server.testSessionDefaults)
			t.Run("RENAME USER", server.testRenamedUser)
		})
	}
}

func (o oddServer) as(user, parameters string) Config {
	return Config{DSN: user + ":secret@tcp(" + o.Addr + ")/hall?" + parameters}
}

func (o oddServer) run(t *testing.T, statements ...string) {
	t.Helper()
	for _, statement := range statements {
		check(t, o.Exec(t.Context(), statement))
	}
}

// set changes a global variable for the length of a test.
func (o oddServer) set(t *testing.T, variable, value string) {
	t.Helper()
	o.run(t, "SET GLOBAL "+variable+" = "+value)
	t.Cleanup(func() { check(t, o.Exec(context.Background(), "SET GLOBAL "+variable+" = DEFAULT")) })
}

func inspect(t *testing.T, config Config) MySQLHealth {
	t.Helper()
	health, err := InspectMySQL(t.Context(), config)
	check(t, err)
	return health
}

func (o oddServer) testMyISAM(t *testing.T) {
	config := o.as("herna", "")
	offInnoDB := func() []string {
		var tables []string
		check(t, withMySQL(t.Context(), config, func(db *sql.DB) (err error) {
			tables, err = queryValues[string](t.Context(), db, `SELECT table_name FROM information_schema.tables WHERE table_schema = 'hall' AND engine <> 'InnoDB'`)
			return err
		}))
		return tables
	}
	if tables := offInnoDB(); tables != nil {
		t.Fatalf("a new hall has no transactions in %v", tables)
	}
	s := openStore(t, config)
	session, err := s.StartSession(t.Context(), newMember(t, s, "Ann"), "127.0.0.1")
	check(t, err)
	o.run(t, "ALTER TABLE hall.sessions ENGINE = MyISAM", "ALTER TABLE hall.schema_migrations ENGINE = MyISAM", "CREATE TABLE hall.operators_own (n INT)")
	if got := inspect(t, config).TablesOffInnoDB; !slices.Equal(got, []string{"schema_migrations", "sessions"}) {
		t.Errorf("the inspection found %v", got)
	}
	if got, err := openStore(t, config).Session(t.Context(), session.Secret); err != nil || got.ID != session.ID {
		t.Errorf("after the conversion Ann's session is %v, %v", got, err)
	}
	if tables := offInnoDB(); !slices.Equal(tables, []string{"operators_own"}) {
		t.Errorf("off InnoDB are %v", tables)
	}

	// A restore relies on its transaction, and never opens the hall.
	var backup bytes.Buffer
	check(t, Backup(t.Context(), config, &backup, nil))
	o.run(t, "ALTER TABLE hall.sessions ENGINE = MyISAM")
	check(t, Restore(t.Context(), config, bytes.NewReader(backup.Bytes()), RestoreOptions{Replace: true}))
	if tables := offInnoDB(); len(tables) > 1 {
		t.Errorf("a backup was loaded into %v", tables)
	}
}

func (o oddServer) testDurability(t *testing.T) {
	for _, c := range [][2]string{{"1", "[]"}, {"0", "commit=0, a crash of MySQL"}, {"2", "commit=2, a power cut"}} {
		o.run(t, "SET GLOBAL innodb_flush_log_at_trx_commit = "+c[0])
		if got := fmt.Sprint(inspect(t, o.as("herna", "")).Risks); !strings.Contains(got, c[1]) {
			t.Errorf("at %s the risks are %s", c[0], got)
		}
	}
}

func (o oddServer) testSessionDefaults(t *testing.T) {
	config := o.as("herna", "")
	s := openStore(t, config)
	newMember(t, s, "Bob")
	newMember(t, s, "Cyril")
	o.set(t, "wait_timeout", "1")
	o.set(t, "sql_select_limit", "1")
	o.set(t, "sql_safe_updates", "ON")
	var backup bytes.Buffer
	check(t, Backup(t.Context(), config, &backup, nil))
	slowly := sync.OnceFunc(func() { time.Sleep(1500 * time.Millisecond) })
	check(t, Restore(t.Context(), config, bytes.NewReader(backup.Bytes()), RestoreOptions{Replace: true, Progress: func(_, _ int64) { slowly() }}))
	_, err := s.AccountByNick(t.Context(), "Cyril")
	check(t, err)
}

func (o oddServer) testRenamedUser(t *testing.T) {
	s := openStore(t, o.as("herna", ""))
	views, err := s.Views(t.Context())
	check(t, err)
	o.run(t, "CREATE USER stats@'%' IDENTIFIED BY 'secret'")
	for _, view := range views {
		o.run(t, "GRANT SELECT ON hall."+view+" TO stats@'%'")
	}
	readAll := func() {
		t.Helper()
		check(t, withMySQL(t.Context(), o.as("stats", ""), func(db *sql.DB) (err error) {
			for _, view := range views {
				_, failure := queryValue[int](t.Context(), db, "SELECT COUNT(*) FROM "+view)
				err = errors.Join(err, failure)
			}
			return err
		}))
	}
	o.run(t, "RENAME USER herna@'%' TO herna@'127.0.0.1'")
	if orphans := inspect(t, o.as("herna", "")).OrphanedViews; len(orphans) < len(views) {
		t.Errorf("the inspection found only %v", orphans)
	}
	check(t, s.Maintain(t.Context(), time.Now()))
	readAll()
	o.run(t, "RENAME USER herna@'127.0.0.1' TO club@'%'")
	openStore(t, o.as("club", ""))
	readAll()
}
