package dbhealth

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

	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/backups"
	"github.com/herna-hall/herna/store/internal/dbconn"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/stats"
	"github.com/herna-hall/herna/store/upkeep"
	"github.com/herna-hall/herna/store/users"
)

// oddServer is a server of one test's own, whose settings the test changes.
type oddServer struct {
	*scratch.DatabaseServer
	kind      scratch.DatabaseKind
	cert, key string
}

func TestServersWithOtherSettings(t *testing.T) {
	for _, kind := range []scratch.DatabaseKind{scratch.MariaDB, scratch.MySQL} {
		t.Run(string(kind), func(t *testing.T) {
			t.Parallel()
			cert, key, err := scratch.WriteCertificate(t.TempDir())
			testenv.Check(t, err)
			server := oddServer{testenv.NewDatabaseServer(t, kind, "--ssl-cert="+cert, "--ssl-key="+key, "--ssl-ca="+cert,
				"--default-storage-engine=MyISAM", "--innodb-flush-log-at-trx-commit=2", "--innodb-file-per-table=0"), kind, cert, key}
			server.run(t, "CREATE DATABASE hall", "CREATE USER herna@'%' IDENTIFIED BY 'secret'", "GRANT ALL ON hall.* TO herna@'%'")
			testenv.Check(t, dbtest.Migrate(t, server.as("herna", "")))
			t.Run("MyISAM", server.testMyISAM)
			t.Run("durability", server.testDurability)
			t.Run("TLS", server.testTLS)
			t.Run("failover", server.testFailover)
			t.Run("short timeouts and row limits", server.testSessionDefaults)
			t.Run("RENAME USER", server.testRenamedUser)
		})
	}
}

func (o oddServer) as(user, parameters string) store.Config {
	return store.Config{DSN: user + ":secret@tcp(" + o.Addr + ")/hall?" + parameters}
}

func (o oddServer) run(t *testing.T, statements ...string) {
	t.Helper()
	for _, statement := range statements {
		testenv.Check(t, o.Exec(t.Context(), statement))
	}
}

// set changes a global variable for the length of a test.
func (o oddServer) set(t *testing.T, variable, value string) {
	t.Helper()
	o.run(t, "SET GLOBAL "+variable+" = "+value)
	t.Cleanup(func() { testenv.Check(t, o.Exec(context.Background(), "SET GLOBAL "+variable+" = DEFAULT")) })
}

func inspect(t *testing.T, config store.Config) Report {
	t.Helper()
	health, err := Inspect(t.Context(), config)
	testenv.Check(t, err)
	return health
}

func (o oddServer) testMyISAM(t *testing.T) {
	config := o.as("herna", "")
	offInnoDB := func() []string {
		var tables []string
		testenv.Check(t, dbconn.WithMySQL(t.Context(), config.Place(), func(db *sql.DB) (err error) {
			tables, err = query.Values[string](t.Context(), db, `SELECT table_name FROM information_schema.tables WHERE table_schema = 'hall' AND engine <> 'InnoDB'`)
			return err
		}))
		return tables
	}
	if tables := offInnoDB(); tables != nil {
		t.Fatalf("a new hall has no transactions in %v", tables)
	}
	s := dbtest.Open(t, config)
	session, err := users.StartSession(t.Context(), s, halltest.NewMember(t, s, "Ann"), "127.0.0.1")
	testenv.Check(t, err)
	o.run(t, "ALTER TABLE hall.sessions ENGINE = MyISAM", "ALTER TABLE hall.schema_migrations ENGINE = MyISAM", "CREATE TABLE hall.operators_own (n INT)")
	if got := inspect(t, config).TablesOffInnoDB; !slices.Equal(got, []string{"schema_migrations", "sessions"}) {
		t.Errorf("the inspection found %v", got)
	}
	if got, err := users.ResumeSession(t.Context(), dbtest.Open(t, config), session.Secret); err != nil || got.ID != session.ID {
		t.Errorf("after the conversion Ann's session is %v, %v", got, err)
	}
	if tables := offInnoDB(); !slices.Equal(tables, []string{"operators_own"}) {
		t.Errorf("off InnoDB are %v", tables)
	}

	// A restore relies on its transaction, and never opens the hall.
	var backup bytes.Buffer
	testenv.Check(t, backups.Write(t.Context(), config, &backup, nil))
	o.run(t, "ALTER TABLE hall.sessions ENGINE = MyISAM")
	testenv.Check(t, backups.Restore(t.Context(), config, bytes.NewReader(backup.Bytes()), backups.RestoreOptions{Replace: true}))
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
	s := dbtest.Open(t, config)
	halltest.NewMember(t, s, "Bob")
	halltest.NewMember(t, s, "Cyril")
	o.set(t, "wait_timeout", "1")
	o.set(t, "sql_select_limit", "1")
	o.set(t, "sql_safe_updates", "ON")
	var backup bytes.Buffer
	testenv.Check(t, backups.Write(t.Context(), config, &backup, nil))
	slowly := sync.OnceFunc(func() { time.Sleep(1500 * time.Millisecond) })
	testenv.Check(t, backups.Restore(t.Context(), config, bytes.NewReader(backup.Bytes()), backups.RestoreOptions{Replace: true, Progress: func(_, _ int64) { slowly() }}))
	_, err := users.ByNick(t.Context(), s, "Cyril")
	testenv.Check(t, err)
}

func (o oddServer) testRenamedUser(t *testing.T) {
	s := dbtest.Open(t, o.as("herna", ""))
	views, err := stats.Views(t.Context(), s)
	testenv.Check(t, err)
	o.run(t, "CREATE USER stats@'%' IDENTIFIED BY 'secret'")
	for _, view := range views {
		o.run(t, "GRANT SELECT ON hall."+view+" TO stats@'%'")
	}
	readAll := func() {
		t.Helper()
		testenv.Check(t, dbconn.WithMySQL(t.Context(), o.as("stats", "").Place(), func(db *sql.DB) (err error) {
			for _, view := range views {
				_, failure := query.Value[int](t.Context(), db, "SELECT COUNT(*) FROM "+view)
				err = errors.Join(err, failure)
			}
			return err
		}))
	}
	o.run(t, "RENAME USER herna@'%' TO herna@'127.0.0.1'")
	if orphans := inspect(t, o.as("herna", "")).OrphanedViews; len(orphans) < len(views) {
		t.Errorf("the inspection found only %v", orphans)
	}
	testenv.Check(t, upkeep.Run(t.Context(), s, time.Now()))
	readAll()
	o.run(t, "RENAME USER herna@'127.0.0.1' TO club@'%'")
	dbtest.Open(t, o.as("club", ""))
	readAll()
}

func TestSettingsThatLoseCommitsAreRisks(t *testing.T) {
	for _, c := range []struct {
		server map[string]string
		want   string
	}{
		{map[string]string{"innodb_flush_log_at_trx_commit": "3", "log_bin": "OFF", "sync_binlog": "0"}, "[]"},
		{map[string]string{"log_bin": "ON", "sync_binlog": "0"}, "sync_binlog=0, a power cut"},
		{map[string]string{"Innodb_redo_log_enabled": "OFF"}, "redo log off, a crash"},
		{map[string]string{"innodb_flush_method": "nosync"}, "nosync, a power cut"},
		{map[string]string{"innodb_doublewrite": "OFF"}, "set it to ON"},
	} {
		if got := fmt.Sprint(risksOf(c.server)); !strings.Contains(got, c.want) {
			t.Errorf("%v: %s", c.server, got)
		}
	}
}
