package catalog

import (
	"context"
	"slices"

	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/internal/script"
)

// object is a table or a view that a database has.
type object struct {
	name string
	view bool
}

// OwnObjects returns the hall's tables or views, by name. They are those that the database's
// migrations have created, so no list needs keeping, and an admin's own are left alone.
func OwnObjects(ctx context.Context, q query.Querier, d *dialect.Dialect, views bool) ([]string, error) {
	schema, err := ReadBuiltIn(ctx, q, d)
	return schema.Names(views), err
}

// Names lists the hall's tables, or its views.
func (s Schema) Names(views bool) []string {
	var names []string
	for _, own := range s.own {
		if own.view == views {
			names = append(names, own.name)
		}
	}
	slices.Sort(names)
	return names
}

// presentObjects maps the name of each table and view to whether it is a view.
func presentObjects(ctx context.Context, q query.Querier, d *dialect.Dialect) (map[string]bool, error) {
	statement := `SELECT LOWER(name), type = 'view' FROM sqlite_master WHERE type IN ('table', 'view')`
	if d == dialect.MySQL {
		statement = `SELECT table_name, table_type = 'VIEW' FROM information_schema.tables WHERE table_schema = DATABASE()`
	}
	present := map[string]bool{}
	return present, query.Into(ctx, q, present, statement)
}

// hasMostOf allows for a damaged hall that has lost a table.
func hasMostOf(first script.Migration, present map[string]bool) bool {
	created, found := first.Creates(), 0
	for _, object := range created {
		if _, ok := present[object.Name]; ok {
			found++
		}
	}
	return 2*found >= len(created)
}

// sortOut tells the hall's tables and views from others of the same names. A name alone
// proves nothing until the migration that creates it has finished.
func (s *Schema) sortOut(ctx context.Context, q query.Querier, scripts []script.Migration, present map[string]bool) error {
	for _, migration := range scripts {
		for _, created := range migration.Creates() {
			view, ok := present[created.Name]
			if !ok {
				continue
			}
			delete(present, created.Name) // a later migration may create it anew
			ours := migration.Version <= s.Completed()
			if !ours && s.Version > 0 && view == created.View {
				var err error
				if ours, err = hasColumnsOf(ctx, q, created); err != nil {
					return err
				}
			}
			if !ours {
				s.foreign = append(s.foreign, created.Name)
			} else if migration.Version <= s.Version {
				s.own = append(s.own, object{created.Name, view})
			}
		}
	}
	return nil
}

func hasColumnsOf(ctx context.Context, q query.Querier, created script.Object) (bool, error) {
	if created.View {
		return true, nil
	}
	columns, err := columnNames(ctx, q, created.Name)
	return !slices.ContainsFunc(created.Columns, func(name string) bool { return !slices.Contains(columns, name) }), err
}

func columnNames(ctx context.Context, q query.Querier, table string) (names []string, err error) {
	err = query.Dump(ctx, q, "SELECT * FROM "+table+" LIMIT 0", func(columns []string) error {
		names = columns
		return nil
	}, nil)
	return names, err
}
