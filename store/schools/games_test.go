package schools_test

import (
	"testing"

	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/correspondence"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/schools"
)

func TestAGamesPupilsAreFoundWhileItRunsAndAfter(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		teacher, other := storetest.Member(t, s, "Teacher"), storetest.Member(t, s, "Other")
		class := storetest.Class(t, s, teacher, "Ann", "Bob")
		lesson := storetest.Won("lesson", class[0], class[1])
		lesson.Rated = false
		storetest.Finish(t, s, lesson, storetest.Won("adults", teacher, other))
		testenv.Check(t, s.Write(t.Context(), func(tx *store.Tx) error {
			return correspondence.Begin(t.Context(), tx, correspondence.New{Code: "days", Room: "main", Days: 3, Players: [2]int64{teacher.ID, class[1].ID}})
		}))
		for code, want := range map[string]int{"lesson": 2, "days": 1, "adults": 0, "none": 0} {
			if pupils, err := schools.PupilsInGame(t.Context(), s, code); err != nil || len(pupils) != want {
				t.Errorf("%s has %d pupils, want %d: %v", code, len(pupils), want, err)
			}
		}
	})
}
