package catalog

import (
	"context"
	"database/sql"
	"fmt"
	"slices"

	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/query"
)

// RepairMySQL puts right what a server's defaults or its admin did to the hall's tables and views.
// Any number of processes may run it, and what an interruption leaves is done the next time.
func RepairMySQL(ctx context.Context, db *sql.DB) error {
	tables, err := TablesOffInnoDB(ctx, db)
	if err != nil {
		return err
	}
	for _, table := range tables {
		if _, err := db.ExecContext(ctx, "ALTER TABLE "+table+" ENGINE = InnoDB, ROW_FORMAT = DEFAULT"); err != nil {
			return fmt.Errorf("the table %s has no transactions, and cannot be converted to InnoDB: %w; remove that cause and start again", table, err)
		}
	}
	_ = MendViews(ctx, db) // no game needs them; upkeep tries again, and reports it
	return nil
}

// TablesOffInnoDB returns the hall's tables that have no transactions.
func TablesOffInnoDB(ctx context.Context, db *sql.DB) ([]string, error) {
	tables, err := query.Values[string](ctx, db, `SELECT table_name FROM information_schema.tables
		WHERE table_schema = DATABASE() AND table_type = 'BASE TABLE' AND engine <> 'InnoDB' ORDER BY 1`)
	if err != nil || len(tables) == 0 {
		return nil, err
	}
	own, err := OwnObjects(ctx, db, dialect.MySQL, false)
	return slices.DeleteFunc(tables, func(name string) bool { return name != "schema_migrations" && !slices.Contains(own, name) }), err
}

// OrphanedViews returns the hall's views that fail because the user who made them is gone, or has lost its rights.
func OrphanedViews(ctx context.Context, db *sql.DB) ([]string, error) {
	views, err := query.Values[string](ctx, db, `SELECT table_name FROM information_schema.views
		WHERE table_schema = DATABASE() AND CAST(definer AS BINARY) <> CAST(CURRENT_USER() AS BINARY) ORDER BY 1`)
	if err != nil || len(views) == 0 {
		return nil, err
	}
	own, err := OwnObjects(ctx, db, dialect.MySQL, true)
	return slices.DeleteFunc(views, func(name string) bool {
		if !slices.Contains(own, name) {
			return true
		}
		_, err := query.Exists(ctx, db, "SELECT 1 FROM "+name+" WHERE FALSE")
		return dialect.MySQLNumber(err) == 0
	}), err
}

// MendViews makes the hall's user their definer. Running them with the reader's rights
// instead would shut out a user who may read the views and not the tables.
func MendViews(ctx context.Context, db *sql.DB) error {
	views, err := OrphanedViews(ctx, db)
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
	query, err := query.Value[string](ctx, db, `SELECT view_definition FROM information_schema.views WHERE table_schema = DATABASE() AND table_name = ?`, view)
	if err == nil {
		_, err = db.ExecContext(ctx, "CREATE OR REPLACE DEFINER = CURRENT_USER SQL SECURITY DEFINER VIEW "+view+" AS "+query)
	}
	return err
}
