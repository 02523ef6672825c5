package backups

import (
	"bytes"
	"testing"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/dialect"
	"github.com/herna-hall/herna/store/internal/halltest"
)

func TestAMoveBackErasesNoHallThatItDoesNotBring(t *testing.T) {
	home := stoppedHall(t)
	want := dbtest.ContentsOf(t, home)
	testenv.Check(t, Move(t.Context(), home, store.Config{Dir: t.TempDir()}, MoveOptions{}))

	// The new database was lost, and a start made an empty hall in its place.
	blank := dbtest.Open(t, store.Config{Dir: t.TempDir()})
	dbtest.WantAdvice(t, Move(t.Context(), blank.Config, home, MoveOptions{}), "--reopen", "--replace")
	halltest.NewMember(t, blank, "Stranger")
	dbtest.WantAdvice(t, Move(t.Context(), blank.Config, home, MoveOptions{}), "--reopen", "--replace")
	testenv.Check(t, Reopen(t.Context(), home))
	delete(want, "leases") // a seal deposes the referees
	got := dbtest.ContentsOf(t, home)
	for table, rows := range want {
		if len(got[table]) != len(rows) {
			t.Errorf("%s has %d rows of %d", table, len(got[table]), len(rows))
		}
	}

	testenv.Check(t, Move(t.Context(), home, store.Config{Dir: t.TempDir()}, MoveOptions{}))
	testenv.Check(t, Move(t.Context(), blank.Config, home, MoveOptions{Replace: true}))
	dbtest.WantValues(t, home, `SELECT nick FROM accounts`, "Stranger")
}

func TestATrialCopyDoesNotPassForTheHall(t *testing.T) {
	home, trial := stoppedHall(t), store.Config{Dir: t.TempDir()}
	testenv.Check(t, Restore(t.Context(), trial, bytes.NewReader(backupOf(t, home)), RestoreOptions{}))
	dbtest.Tamper(t, trial, `UPDATE counters SET counted = `+dialect.SQLite.Now+` + 60000 WHERE name = 'web_beat'`)
	dbtest.WantAdvice(t, Move(t.Context(), home, trial, MoveOptions{}), "a hall is running")

	dbtest.Tamper(t, trial, `UPDATE counters SET counted = 6 WHERE name = 'web_beat'`)
	for table, values := range map[string]string{
		"letters":   `(sender_id, subject, body, sent_at) VALUES (1, 'Late', 'late', 7)`,
		"posts":     `(topic_id, author_id, body, created_at) VALUES (1, 1, 'late', 7)`,
		"audit_log": `(actor_id, action, account_id, subject, detail, created_at) VALUES (0, 'ban', 1, '', '', 7)`,
	} {
		dbtest.Tamper(t, home, `INSERT INTO `+table+` `+values)
		dbtest.WantAdvice(t, Move(t.Context(), home, trial, MoveOptions{}), "both have been used")
		dbtest.Tamper(t, home, `DELETE FROM `+table+` WHERE id = (SELECT MAX(id) FROM `+table+`)`)
	}
	testenv.Check(t, Move(t.Context(), home, trial, MoveOptions{}))
}
