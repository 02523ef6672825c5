package store

import (
	"context"
	"slices"

	"github.com/herna-hall/herna/migrations"
	"github.com/herna-hall/herna/store/internal/script"
)

// object is a table or a view that a database has.
type object struct {
	name string
	view bool
}

// ownObjects returns the hall's tables or views, by name. They are those that the database's
// migrations have created, so no list needs keeping, and an admin's own are left alone.
func ownObjects(ctx context.Context, q querier, d *dialect, views bool) ([]string, error) {
	schema, err := builtInSchema(ctx, q, d)
	return schema.names(views), err
}

func builtInSchema(ctx context.Context, q querier, d *dialect) (Schema, error) {
	scripts, err := script.Read(migrations.Files, d.name)
	if err != nil {
		return Schema{}, err
	}
	return readSchema(ctx, q, d, scripts)
}

func (s Schema) names(views bool) []string {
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
func presentObjects(ctx context.Context, q querier, d *dialect) (map[string]bool, error) {
	query := `SELECT LOWER(name), type = 'view' FROM sqlite_master WHERE type IN ('table', 'view')`
	if d == mysqlDialect {
		query = `SELECT table_name, table_type = 'VIEW' FROM information_schema.tables WHERE table_schema = DATABASE()`
	}
	present := map[string]bool{}
	return present, queryInto(ctx, q, present, query)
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
func (s *Schema) sortOut(ctx context.Context, q querier, scripts []script.Migration, present map[string]bool) error {
	for _, migration := range scripts {
		for _, created := range migration.Creates() {
			view, ok := present[created.Name]
			if !ok {
				continue
			}
			delete(present, created.Name) // a later migration may create it anew
			ours := migration.Version <= s.completed()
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

func hasColumnsOf(ctx context.Context, q querier, created script.Object) (bool, error) {
	if created.View {
		return true, nil
	}
	columns, err := columnNames(ctx, q, created.Name)
	return !slices.ContainsFunc(created.Columns, func(name string) bool { return !slices.Contains(columns, name) }), err
}

func columnNames(ctx context.Context, q querier, table string) (names []string, err error) {
	err = dump(ctx, q, "SELECT * FROM "+table+" LIMIT 0", func(columns []string) error {
		names = columns
		return nil
	}, nil)
	return names, err
}
