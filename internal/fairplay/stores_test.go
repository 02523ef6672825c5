package fairplay

import (
	"testing"

	"github.com/herna-hall/herna/internal/scratch"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
)

func eachStore(t *testing.T, test func(*testing.T, *store.Store)) {
	t.Run("sqlite", func(t *testing.T) { test(t, storetest.Open(t, store.Config{Dir: t.TempDir()})) })
	for _, kind := range []scratch.DatabaseKind{scratch.MariaDB, scratch.MySQL} {
		t.Run(string(kind), func(t *testing.T) { test(t, storetest.Open(t, store.Config{DSN: testenv.NewDatabase(t, kind)})) })
	}
}

func same[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// column gives the values of a query's one column, separated by commas.
func column(t *testing.T, s *store.Store, query string, args ...any) (joined string) {
	t.Helper()
	testenv.Check(t, s.Reader.QueryRowContext(t.Context(), `SELECT COALESCE(GROUP_CONCAT(v), '') FROM (`+query+` LIMIT 100) listed`, args...).Scan(&joined))
	return joined
}
