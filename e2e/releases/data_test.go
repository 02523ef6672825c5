package releases

import (
	"database/sql"
	"flag"
	"maps"
	"path/filepath"
	"slices"
	"testing"

	_ "github.com/go-sql-driver/mysql"
	_ "modernc.org/sqlite"

	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/testenv"
)

var recording = flag.Bool("record", false, "write the newest release's answers into its transcripts")

// hall is a build of herna and a database.
type hall struct{ binary, dir, dsn string }

func newHall(t *testing.T, binary, database string) hall {
	if database == "sqlite" {
		return hall{binary: binary, dir: t.TempDir()}
	}
	return hall{binary: binary, dsn: testenv.NewDatabase(t, scratch.DatabaseKind(database))}
}

func (h hall) flag() string {
	if h.dsn != "" {
		return "--db=" + h.dsn
	}
	return "--data=" + h.dir
}

func (h hall) run(t *testing.T, args ...string) {
	t.Helper()
	must(output(t.TempDir(), slices.Concat([]string{h.binary}, args, []string{h.flag()})...))(t)
}

func TestTranscriptsReplay(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		for _, name := range []string{"protocol.txt", "hall.txt"} {
			t.Run(name, func(t *testing.T) {
				c := newCast(t)
				c.visit(newHall(t, must(testenv.Binary())(t), "sqlite"), func() { c.replay(r.file(name)) })
			})
		}
	})
}

// The release fills a hall and backs it up. The current build then finds every row, and plays on.
func TestAReleasesDatabaseAndBackupOpenWhole(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		for from, other := range map[string]string{"sqlite": "mysql", "mysql": "mariadb", "mariadb": "sqlite"} {
			t.Run(from, func(t *testing.T) {
				t.Parallel()
				current, backup := must(testenv.Binary())(t), filepath.Join(t.TempDir(), "hall.backup")
				old, restored, c := newHall(t, must(r.binary())(t), from), newHall(t, current, other), newCast(t)
				c.visit(old, func() { c.replay(r.file("hall.txt")) })
				old.run(t, "backup", backup)
				written := old.rows(t)
				wantFilled(t, written)

				upgraded := old
				upgraded.binary = current
				upgraded.run(t, "migrate")
				restored.run(t, "restore", backup)
				for _, h := range []hall{upgraded, restored} {
					wantKept(t, written, h.rows(t))
					c.visit(h, func() { c.replay(r.file("reopened.txt")) })
				}
			})
		}
	})
}

func TestRecord(t *testing.T) {
	if !*recording {
		t.Skip("only with -record")
	}
	r := releases[len(releases)-1]
	for _, visits := range [][]string{{"protocol.txt"}, {"hall.txt", "reopened.txt"}} {
		c, h := newCast(t), newHall(t, must(r.binary())(t), "sqlite")
		for _, name := range visits {
			c.visit(h, func() { c.record(r.file(name)) })
		}
	}
}

type row map[string]sql.NullString

// rows reads every table past the hall's own code.
func (h hall) rows(t *testing.T) map[string][]row {
	driver, source, list := "mysql", h.dsn, `SELECT table_name AS name FROM information_schema.tables WHERE table_schema = DATABASE() AND table_type <> 'VIEW'`
	if h.dsn == "" {
		driver, source, list = "sqlite", filepath.Join(h.dir, "herna.db"), `SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'`
	}
	db := must(sql.Open(driver, source))(t)
	defer db.Close()
	tables := map[string][]row{}
	for _, table := range query(t, db, list) {
		tables[table["name"].String] = query(t, db, "SELECT * FROM "+table["name"].String)
	}
	delete(tables, "schema_migrations")
	return tables
}

func query(t *testing.T, db *sql.DB, statement string) []row {
	result, err := db.QueryContext(t.Context(), statement)
	testenv.Check(t, err)
	defer result.Close()
	columns := must(result.Columns())(t)
	var rows []row
	for result.Next() {
		values := make([]any, len(columns))
		for i := range values {
			values[i] = new(sql.NullString)
		}
		testenv.Check(t, result.Scan(values...))
		r := row{}
		for i, column := range columns {
			r[column] = *values[i].(*sql.NullString)
		}
		rows = append(rows, r)
	}
	testenv.Check(t, result.Err())
	return rows
}

// wantFilled keeps the comparison from passing on a hall with little in it.
func wantFilled(t *testing.T, tables map[string][]row) {
	passing := []string{"tokens", "presence"} // of no use once a hall has stopped
	for name, rows := range tables {
		if len(rows) == 0 && !slices.Contains(passing, name) {
			t.Errorf("hall.txt leaves %s empty", name)
		}
	}
}

// wantKept holds that every row is still there, perhaps with more columns.
func wantKept(t *testing.T, before, after map[string][]row) {
	for name, rows := range before {
		for _, old := range rows {
			if !slices.ContainsFunc(after[name], func(now row) bool {
				merged := maps.Clone(now)
				maps.Copy(merged, old)
				return maps.Equal(merged, now)
			}) {
				t.Errorf("%s has lost %v", name, old)
			}
		}
	}
}
