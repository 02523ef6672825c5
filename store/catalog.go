package store

import (
	"context"
	"database/sql"
	"strings"
)

// dump reads a table or view whose shape it does not know. Values are nil, numbers,
// strings, or byte slices for blobs; row may change the slice but not keep it.
func dump(ctx context.Context, q querier, query string, columns func([]string) error, row func([]any) error) error {
	rows, err := q.QueryContext(ctx, query)
	if err != nil {
		return err
	}
	defer rows.Close()
	types, err := rows.ColumnTypes()
	if err != nil {
		return err
	}
	names, isBlob := make([]string, len(types)), make([]bool, len(types))
	values, targets := make([]any, len(types)), make([]any, len(types))
	for i, column := range types {
		kind := column.DatabaseTypeName()
		names[i], isBlob[i], targets[i] = column.Name(), strings.HasSuffix(kind, "BLOB") || strings.HasSuffix(kind, "BINARY"), &values[i]
	}
	if err := columns(names); err != nil {
		return err
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		for i, value := range values {
			if bytes, ok := value.([]byte); ok && !isBlob[i] {
				values[i] = string(bytes)
			}
		}
		if err := row(values); err != nil {
			return err
		}
	}
	return rows.Err()
}

// openBulk opens one connection for copying whole tables: patient, and blind to the order of tables.
func openBulk(config Config) (*sql.DB, *dialect, error) {
	if config.DSN == "" {
		db, err := sqlitePool(config.Dir, sqliteFile, "_pragma=busy_timeout(10000)&_pragma=cache_size(-65536)&_pragma=secure_delete(1)", 1)
		return db, sqliteDialect, err
	}
	settings, err := parseDSN(config.DSN)
	if err != nil {
		return nil, nil, err
	}
	db, err := mysqlPool(settings, ", foreign_key_checks = 0, net_write_timeout = 3600", 1)
	return db, mysqlDialect, err
}
