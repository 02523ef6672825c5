package daily

import (
	"testing"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
)

func TestABackupRestsOnlyWhileSomebodyIsThere(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		alone, watched := pace{store: s}, pace{store: s}
		alone.rest(t.Context())
		ann := halltest.NewMember(t, s, "Ann")
		halltest.TakeRoom(t, s, "hall")
		testenv.Check(t, s.Exec(t.Context(), `INSERT INTO presence (room, account_id) VALUES ('hall', ?)`, ann.ID))
		if watched.rest(t.Context()); !alone.hallIsEmpty || watched.hallIsEmpty {
			t.Errorf("empty before Ann: %v, and with her: %v", alone.hallIsEmpty, watched.hallIsEmpty)
		}
	})
}
