package query

import (
	"context"
	"strings"
)

// Dump reads a table or view whose shape it does not know. Values are nil, numbers,
// strings, or byte slices for blobs; row may change the slice but not keep it.
func Dump(ctx context.Context, q Querier, query string, columns func([]string) error, row func([]any) error) error {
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
