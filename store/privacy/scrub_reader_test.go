package privacy

import (
	"testing"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/internal/query"
)

func TestABackupIsNoticedBeforeMovesAreMadeToWaitForIt(t *testing.T) {
	s := dbtest.Empty(t, "sqlite")
	halltest.NewMember(t, s, "Ann")
	backup, err := s.HallReader.BeginTx(t.Context(), nil)
	testenv.Check(t, err)
	_, err = query.Value[int](t.Context(), backup, `SELECT COUNT(*) FROM accounts`)
	testenv.Check(t, err)
	halltest.NewMember(t, s, "Bob")
	if held, err := isLogHeld(t.Context(), s); err != nil || !held {
		t.Errorf("during the backup: held %v, %v", held, err)
	}
	testenv.Check(t, backup.Rollback())
	if held, err := isLogHeld(t.Context(), s); err != nil || held {
		t.Errorf("after it: held %v, %v", held, err)
	}
}
