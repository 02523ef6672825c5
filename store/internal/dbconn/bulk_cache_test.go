package dbconn_test

import (
	"testing"

	"github.com/herna-hall/herna/store/internal/dbconn"
)

func TestACopyKeepsFewPagesInMemory(t *testing.T) {
	db, _, err := dbconn.OpenForCopy(t.Context(), dbconn.Place{Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	var size int
	if err := db.QueryRowContext(t.Context(), `PRAGMA cache_size`).Scan(&size); err != nil || size != -2000 {
		t.Errorf("cache_size is %d (%v), want -2000, which is 2 MB", size, err)
	}
}
