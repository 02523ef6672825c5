package vitals

import (
	"strings"
	"testing"

	"github.com/herna-hall/herna/internal/platform/health"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/checkup"
)

func TestAFullDatabaseIsReportedThoughSmallWritesSucceed(t *testing.T) {
	s := storetest.Open(t, store.Config{Dir: t.TempDir()})
	v := Vitals{Store: s, Board: new(health.Board), Process: "own"}
	v.Take(t.Context())
	if reports := v.Board.Reports(); len(reports) != 2 || reports[0] != (health.Report{Part: health.Database}) || reports[1].Bytes == 0 {
		t.Fatalf("a sound hall reports %+v", reports)
	}
	testenv.Check(t, s.ExecAlone(t.Context(), `PRAGMA max_page_count = 1`)) // as large as it is now
	if err := checkup.Share(t.Context(), s, "large", strings.Repeat("x", 1<<20)); err == nil {
		t.Fatal("the database grew")
	}
	v.Take(t.Context())
	v.Take(t.Context())
	if others, err := checkup.Others(t.Context(), s, "other"); err != nil || !strings.Contains(others["own"], "is full") {
		t.Errorf("another process reads %v, %v", others, err)
	}
}
