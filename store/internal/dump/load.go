package dump

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/herna-hall/herna/store/internal/archive"
	"github.com/herna-hall/herna/store/internal/catalog"
	"github.com/herna-hall/herna/store/internal/dbconn"
	"github.com/herna-hall/herna/store/internal/query"
)

// Load replaces a hall's rows by those of a backup of the same schema. It is one transaction, so that a failure loses nothing.
func Load(ctx context.Context, place dbconn.Place, backup io.Reader, oneMore func()) error {
	db, d, err := dbconn.OpenBulk(place)
	if err != nil {
		return err
	}
	defer db.Close()
	begun, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer begun.Rollback()
	l := &loader{tx: &query.Tx{Tx: begun, SQL: d}}
	if l.awaited, err = catalog.OwnObjects(ctx, begun, d, false); err != nil {
		return err
	}
	for _, table := range l.awaited {
		if err := l.tx.Exec(ctx, "DELETE FROM "+table); err != nil {
			return err
		}
	}
	err = archive.Read(backup, func(table archive.Table) error { return l.begin(ctx, table) }, func(row []any) error {
		oneMore()
		return l.add(ctx, row)
	})
	if err != nil {
		return err
	}
	if err := l.flush(ctx); err != nil {
		return err
	}
	if len(l.awaited) > 0 {
		return fmt.Errorf("%w (it lacks the table %s)", archive.ErrDamaged, l.awaited[0])
	}
	return begun.Commit()
}

// loader inserts a backup's rows, many at a time.
type loader struct {
	tx      *query.Tx
	awaited []string // the tables still to come
	table   archive.Table
	rows    [][]any
	bytes   int
}

var plainColumns = regexp.MustCompile(`^\w+(, \w+)*$`)

func (l *loader) begin(ctx context.Context, table archive.Table) error {
	at := slices.Index(l.awaited, table.Name)
	if at < 0 || !plainColumns.MatchString(strings.Join(table.Columns, ", ")) {
		return fmt.Errorf("%w (its table %q does not belong to its schema)", archive.ErrDamaged, table.Name)
	}
	err := l.flush(ctx)
	l.table, l.awaited = table, slices.Delete(l.awaited, at, at+1)
	return err
}

func (l *loader) add(ctx context.Context, row []any) error {
	const packet = 1 << 20 // well under any server's max_allowed_packet
	for _, value := range row {
		switch value := value.(type) {
		case string:
			l.bytes += len(value)
		case []byte:
			l.bytes += len(value)
		}
		l.bytes += 8
	}
	if l.rows = append(l.rows, row); l.bytes < packet {
		return nil
	}
	return l.flush(ctx)
}

func (l *loader) flush(ctx context.Context) error {
	err := l.tx.InsertRows(ctx, l.table.Name+" (`"+strings.Join(l.table.Columns, "`, `")+"`)", l.rows, "")
	if err != nil {
		return fmt.Errorf("loading the table %s: %w; nothing was loaded", l.table.Name, err)
	}
	l.rows, l.bytes = nil, 0
	return nil
}
