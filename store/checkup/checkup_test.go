package checkup

import (
	"maps"
	"slices"
	"testing"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbtest"
)

func TestProcessesSeeEachOtherWhileTheyLive(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		for _, said := range [][2]string{{"own", "1"}, {"other", "2"}, {"other", "3"}, {"dead", "4"}} {
			testenv.Check(t, Share(t.Context(), s, said[0], said[1]))
		}
		testenv.Check(t, s.Exec(t.Context(), `UPDATE health_boards SET expires_at = expires_at - 31000 WHERE process = 'dead'`))
		if others, err := Others(t.Context(), s, "own"); err != nil || !maps.Equal(others, map[string]string{"other": "3"}) {
			t.Errorf("the others said %v, %v", others, err)
		}
		testenv.Check(t, Purge(t.Context(), s))
		dbtest.WantAnswer(t, s, `SELECT process FROM health_boards ORDER BY process`, "other; own")
	})
}

func TestAnAlarmChangesForOneCaller(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		for _, raised := range []bool{true, false} {
			for _, first := range []bool{true, false} {
				if changed, err := SetAlarm(t.Context(), s, "disk ", raised); err != nil || changed != first {
					t.Errorf("raised %v, first %v: changed %v, %v", raised, first, changed, err)
				}
			}
			if topics, err := Alarms(t.Context(), s); err != nil || slices.Contains(topics, "disk ") != raised {
				t.Errorf("raised %v: %q, %v", raised, topics, err)
			}
		}
	})
}
