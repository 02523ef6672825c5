package dbtest

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/catalog"
	"github.com/herna-hall/herna/store/internal/dbconn"
	"github.com/herna-hall/herna/store/internal/query"
)

// Contents are the sorted rows of each table, as column=value pairs.
type Contents map[string][][]string

func ContentsOf(t *testing.T, config store.Config) Contents {
	t.Helper()
	db, d, err := dbconn.OpenBulk(config.Place())
	testenv.Check(t, err)
	defer db.Close()
	tables, err := catalog.OwnObjects(t.Context(), db, d, false)
	testenv.Check(t, err)
	all := Contents{}
	for _, table := range tables {
		var names []string
		testenv.Check(t, query.Dump(t.Context(), db, "SELECT * FROM "+table, func(columns []string) error {
			names, all[table] = columns, nil
			return nil
		}, func(row []any) error {
			pairs := make([]string, len(row))
			for i, value := range row {
				pairs[i] = fmt.Sprintf("%s=%#v", names[i], value)
			}
			all[table] = append(all[table], pairs)
			return nil
		}))
		slices.SortFunc(all[table], slices.Compare)
	}
	return all
}

func WantContents(t *testing.T, config store.Config, want Contents) {
	t.Helper()
	got := ContentsOf(t, config)
	if !slices.Equal(slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want))) {
		t.Errorf("tables %v, want %v", slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))
	}
	for table, rows := range want {
		if !slices.EqualFunc(got[table], rows, slices.Equal) {
			t.Errorf("%s has %v\nwant %v", table, got[table], rows)
		}
	}
}

func WantRefusal(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Errorf("got %v, want %v", err, want)
	}
}

func CountRows(t *testing.T, s *store.Store, from string) int {
	t.Helper()
	n, err := query.Value[int](context.WithoutCancel(t.Context()), s.Reader, `SELECT COUNT(*) FROM `+from)
	testenv.Check(t, err)
	return n
}

func WantValues(t *testing.T, config store.Config, statement, want string) {
	t.Helper()
	db, _, err := dbconn.OpenBulk(config.Place())
	testenv.Check(t, err)
	defer db.Close()
	if got, err := query.Values[string](t.Context(), db, statement); err != nil || strings.Join(got, " ") != want {
		t.Errorf("%s gives %v, %v; want %s", statement, got, err, want)
	}
}

func WantAdvice(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) || strings.Contains(err.Error(), "\n") || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %q, want one line with %q and no password", err, part)
		}
	}
}

// WantUnreadable searches SQLite's files. Another process reads them, since closing one here would drop the store's locks.
func WantUnreadable(t *testing.T, dir string, texts ...string) {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(dir, dbconn.SQLiteFile+"*"))
	testenv.Check(t, err)
	content, err := exec.CommandContext(t.Context(), "cat", files...).Output()
	testenv.Check(t, err)
	for _, text := range texts {
		if strings.Contains(string(content), text) {
			t.Errorf("%q can be read in the files", text)
		}
	}
}

func WantAnswer(t *testing.T, s *store.Store, query, want string) {
	t.Helper()
	if got := Answer(t, s.Reader, query); got != want {
		t.Errorf("%s\ngot  %s\nwant %s", query, got, want)
	}
}

// Answer writes a query's rows alike for every database.
func Answer(t *testing.T, q query.Querier, statement string) string {
	t.Helper()
	var rows []string
	err := query.Dump(t.Context(), q, statement, func([]string) error { return nil }, func(row []any) error {
		rows = append(rows, strings.TrimSpace(fmt.Sprintln(row...)))
		return nil
	})
	if err != nil {
		t.Fatalf("%s: %v", statement, err)
	}
	return strings.Join(rows, "; ")
}
