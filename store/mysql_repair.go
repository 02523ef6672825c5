package store

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"time"
)

func init() {
	// RENAME USER may change only the host, so that no restart follows it.
	chores = append(chores, func(s *Store, ctx context.Context, _ time.Time) error {
		if s.sql != mysqlDialect {
			return nil
		}
		return withMySQL(ctx, s.config, func(db *sql.DB) error { return mendViews(ctx, db) })
	})
}

// withMySQL lends a new connection, which knows its user's present name.
func withMySQL(ctx context.Context, config Config, use func(*sql.DB) error) error {
	settings, err := parseDSN(config.DSN)
	if err != nil {
		return err
	}
	db, err := mysqlPool(settings, "", 1)
	if err != nil {
		return err
	}
	defer db.Close()
	if err := db.PingContext(ctx); err != nil {
		return explainMySQL(settings, err)
	}
	return use(db)
}

// repairMySQL puts right what a server's defaults or its admin did to the hall's tables and views.
// Any number of processes may run it, and what an interruption leaves is done the next time.
func repairMySQL(ctx context.Context, db *sql.DB) error {
	tables, err := tablesOffInnoDB(ctx, db)
	if err != nil {
		return err
	}
	for _, table := range tables {
		if _, err := db.ExecContext(ctx, "ALTER TABLE "+table+" ENGINE = InnoDB, ROW_FORMAT = DEFAULT"); err != nil {
			return fmt.Errorf("the table %s has no transactions, and cannot be converted to InnoDB: %w; remove that cause and start again", table, err)
		}
	}
	_ = mendViews(ctx, db) // no game needs them; upkeep tries again, and reports it
	return nil
}

func tablesOffInnoDB(ctx context.Context, db *sql.DB) ([]string, error) {
	tables, err := queryValues[string](ctx, db, `SELECT table_name FROM information_schema.tables
		WHERE table_schema = DATABASE() AND table_type = 'BASE TABLE' AND engine <> 'InnoDB' ORDER BY 1`)
	if err != nil || len(tables) == 0 {
		return nil, err
	}
	own, err := ownObjects(ctx, db, mysqlDialect, false)
	return slices.DeleteFunc(tables, func(name string) bool { return name != "schema_migrations" && !slices.Contains(own, name) }), err
}

// orphanedViews returns the hall's views that fail because the user who made them is gone, or has lost its rights.
func orphanedViews(ctx context.Context, db *sql.DB) ([]string, error) {
	views, err := queryValues[string](ctx, db, `SELECT table_name FROM information_schema.views
		WHERE table_schema = DATABASE() AND CAST(definer AS BINARY) <> CAST(CURRENT_USER() AS BINARY) ORDER BY 1`)
	if err != nil || len(views) == 0 {
		return nil, err
	}
	own, err := ownObjects(ctx, db, mysqlDialect, true)
	return slices.DeleteFunc(views, func(name string) bool {
		if !slices.Contains(own, name) {
			return true
		}
		_, err := exists(ctx, db, "SELECT 1 FROM "+name+" WHERE FALSE")
		return mysqlNumber(err) == 0
	}), err
}

// mendViews makes the hall's user their definer. Running them with the reader's rights
// instead would shut out a user who may read the views and not the tables.
func mendViews(ctx context.Context, db *sql.DB) error {
	views, err := orphanedViews(ctx, db)
	for len(views) > 0 {
		// One that reads another cannot be replaced before it.
		var left []string
		for _, view := range views {
			if failure := redefineView(ctx, db, view); failure != nil {
				left, err = append(left, view), failure
			}
		}
		if len(left) == len(views) {
			return fmt.Errorf("the view %s lost its definer, and cannot be made anew: %w; GRANT ALL on the database to the user in --db", left[len(left)-1], err)
		}
		views, err = left, nil
	}
	return err
}

func redefineView(ctx context.Context, db *sql.DB, view string) error {
	query, err := queryValue[string](ctx, db, `SELECT view_definition FROM information_schema.views WHERE table_schema = DATABASE() AND table_name = ?`, view)
	if err == nil {
		_, err = db.ExecContext(ctx, "CREATE OR REPLACE DEFINER = CURRENT_USER SQL SECURITY DEFINER VIEW "+view+" AS "+query)
	}
	return err
}
