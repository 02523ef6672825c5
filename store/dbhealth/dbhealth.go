// Package dbhealth tells what a MySQL server's settings mean for the hall.
package dbhealth

import (
	"context"
	"database/sql"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/catalog"
	"github.com/herna-hall/herna/store/internal/dbconn"
	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/query"
)

// Report is what a MySQL server's settings and the hall's tables there mean for the hall.
type Report struct {
	Encrypted bool
	Obstacles []string // why the server would refuse the hall's writes, each with its remedy
	Risks     []Risk
	// Open mends these.
	TablesOffInnoDB, OrphanedViews []string
}

// Risk is a setting of the server under which a committed change can be lost.
type Risk struct {
	Setting, Remedy string
	// InCrash says that the end of the server's process is enough, with its machine still running.
	InCrash bool
}

func (r Risk) String() string {
	event := "a power cut"
	if r.InCrash {
		event = "a crash of MySQL"
	}
	return "with " + r.Setting + ", " + event + " loses moves and results that players have seen; " + r.Remedy
}

// Inspect changes nothing. On SQLite, where the hall chooses every setting, it finds nothing.
func Inspect(ctx context.Context, config store.Config) (health Report, err error) {
	if config.DSN == "" {
		return health, nil
	}
	err = dbconn.WithMySQL(ctx, config.Place(), func(db *sql.DB) error {
		server, err := serverSettings(ctx, db)
		if err != nil {
			return err
		}
		health = Report{Encrypted: server["Ssl_cipher"] != "", Obstacles: obstaclesOf(server), Risks: risksOf(server)}
		if health.TablesOffInnoDB, err = catalog.TablesOffInnoDB(ctx, db); err != nil {
			return err
		}
		health.OrphanedViews, err = catalog.OrphanedViews(ctx, db)
		return err
	})
	return health, err
}

// InspectRisks is Risks for a database that has not been opened, and so not migrated.
func InspectRisks(ctx context.Context, config store.Config) (risks []Risk, err error) {
	if config.DSN == "" {
		return nil, nil
	}
	err = dbconn.WithMySQL(ctx, config.Place(), func(db *sql.DB) error {
		server, err := serverSettings(ctx, db)
		risks = risksOf(server)
		return err
	})
	return risks, err
}

// Risks returns the server's settings that can lose a commit, as they are now.
func Risks(ctx context.Context, s *store.Store) ([]Risk, error) {
	if s.SQL != dialect.MySQL {
		return nil, nil
	}
	server, err := serverSettings(ctx, s.Reader)
	return risksOf(server), err
}

func serverSettings(ctx context.Context, db *sql.DB) (map[string]string, error) {
	server := map[string]string{}
	for _, statement := range []string{
		`SHOW VARIABLES WHERE variable_name IN ('innodb_flush_log_at_trx_commit', 'innodb_flush_method', 'innodb_doublewrite',
				'log_bin', 'sync_binlog', 'binlog_format')`,
		`SHOW STATUS WHERE variable_name IN ('Ssl_cipher', 'Innodb_redo_log_enabled')`,
		`SELECT 'read_only', ` + dbconn.IsReadOnly,
	} {
		if err := query.Into(ctx, db, server, statement); err != nil {
			return nil, err
		}
	}
	return server, nil
}

func obstaclesOf(server map[string]string) (obstacles []string) {
	if server["read_only"] == "1" {
		obstacles = append(obstacles, "the server is read-only; give --db the address of the primary")
	}
	if server["log_bin"] == "ON" && server["binlog_format"] == "STATEMENT" {
		obstacles = append(obstacles, "with binlog_format=STATEMENT the server refuses the hall's writes; set it to ROW")
	}
	return obstacles
}

func risksOf(server map[string]string) (risks []Risk) {
	add := func(variable, safe string, inCrash bool) {
		risks = append(risks, Risk{variable + "=" + server[variable], "set it to " + safe + " in the server's my.cnf and restart the server", inCrash})
	}
	// MariaDB's 3 flushes more often than 1.
	if flush := server["innodb_flush_log_at_trx_commit"]; flush == "0" || flush == "2" {
		add("innodb_flush_log_at_trx_commit", "1", flush == "0")
	}
	if server["Innodb_redo_log_enabled"] == "OFF" {
		risks = append(risks, Risk{"the redo log off", "run ALTER INSTANCE ENABLE INNODB REDO_LOG", true})
	}
	// Recovery rolls back what the binary log lacks.
	if server["log_bin"] == "ON" && server["sync_binlog"] != "1" {
		add("sync_binlog", "1", false)
	}
	if method := server["innodb_flush_method"]; method == "nosync" || method == "littlesync" {
		add("innodb_flush_method", "O_DIRECT", false)
	}
	if copies := server["innodb_doublewrite"]; copies == "OFF" || copies == "DETECT_ONLY" {
		add("innodb_doublewrite", "ON", false)
	}
	return risks
}
