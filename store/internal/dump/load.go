package dump

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/herna-hall/herna/store/internal/archive"
	"github.com/herna-hall/herna/store/internal/catalog"
	"github.com/herna-hall/herna/store/internal/dbconn"
	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/query"
)

// Load replaces a hall's rows by those of a backup of the same schema. It is one transaction, so that a failure loses nothing.
func Load(ctx context.Context, place dbconn.Place, backup io.Reader, oneMore func()) error {
	db, d, err := dbconn.OpenBulk(place)
	if err != nil {
		return err
	}
	defer db.Close()
	if d == dialect.SQLite {
		defer leaveWAL(ctx, db)()
	}
	begun, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer begun.Rollback()
	l := &loader{tx: &query.Tx{Tx: begun, SQL: d}, oneMore: oneMore}
	if l.awaited, err = catalog.OwnObjects(ctx, begun, d, false); err != nil {
		return err
	}
	indexes, err := l.setIndexesAside(ctx)
	if err != nil {
		return err
	}
	for _, table := range l.awaited {
		if err := l.tx.Exec(ctx, "DELETE FROM "+table); err != nil {
			return err
		}
	}
	if err := l.insertAll(ctx, backup); err != nil {
		return err
	}
	if len(l.awaited) > 0 {
		return fmt.Errorf("%w (it lacks the table %s)", archive.ErrDamaged, l.awaited[0])
	}
	for _, index := range indexes {
		if _, err := begun.ExecContext(ctx, index.definition); err != nil {
			return fmt.Errorf("indexing the table %s: %w; nothing was loaded", index.table, err)
		}
	}
	return begun.Commit()
}

// loader inserts a backup's rows, many at a time.
type loader struct {
	tx      *query.Tx
	awaited []string // the tables still to come
	oneMore func()
}

type index struct{ name, table, definition string }

// setIndexesAside drops SQLite's, since building one from all rows is quicker than adding to it. On MySQL that would end the transaction.
func (l *loader) setIndexesAside(ctx context.Context) ([]index, error) {
	if l.tx.SQL != dialect.SQLite {
		return nil, nil
	}
	indexes, err := query.All(ctx, l.tx, func(i *index) []any { return []any{&i.name, &i.table, &i.definition} },
		`SELECT name, tbl_name, sql FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL`)
	if err != nil {
		return nil, err
	}
	indexes = slices.DeleteFunc(indexes, func(i index) bool { return !slices.Contains(l.awaited, i.table) })
	for _, index := range indexes {
		if err := l.tx.Exec(ctx, `DROP INDEX "`+strings.ReplaceAll(index.name, `"`, `""`)+`"`); err != nil {
			return nil, err
		}
	}
	return indexes, nil
}

func (l *loader) insertAll(ctx context.Context, backup io.Reader) error {
	batches := make(chan batch, 4)
	both, reading := errgroup.WithContext(ctx)
	both.Go(func() error {
		defer close(batches)
		return readBatches(reading, backup, batches)
	})
	both.Go(func() error {
		for batch := range batches {
			if err := l.insert(ctx, batch); err != nil {
				return err
			}
		}
		return nil
	})
	return both.Wait()
}

var plainColumns = regexp.MustCompile(`^\w+(, \w+)*$`)

func (l *loader) insert(ctx context.Context, b batch) error {
	if len(b.rows) == 0 {
		at := slices.Index(l.awaited, b.table.Name)
		if at < 0 || !plainColumns.MatchString(strings.Join(b.table.Columns, ", ")) {
			return fmt.Errorf("%w (its table %q does not belong to its schema)", archive.ErrDamaged, b.table.Name)
		}
		l.awaited = slices.Delete(l.awaited, at, at+1)
		return nil
	}
	if err := l.tx.LoadRows(ctx, b.table.Name+" (`"+strings.Join(b.table.Columns, "`, `")+"`)", b.rows); err != nil {
		return fmt.Errorf("loading the table %s: %w; nothing was loaded", b.table.Name, err)
	}
	for range b.rows {
		l.oneMore()
	}
	return nil
}
