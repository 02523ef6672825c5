package store

import (
	"bytes"
	"testing"
)

func TestAMoveBackErasesNoHallThatItDoesNotBring(t *testing.T) {
	home := stoppedHall(t)
	want := contentsOf(t, home)
	check(t, Move(t.Context(), home, Config{Dir: t.TempDir()}, MoveOptions{}))

	// The new database was lost, and a start made an empty hall in its place.
	blank := openStore(t, Config{Dir: t.TempDir()})
	wantAdvice(t, Move(t.Context(), blank.config, home, MoveOptions{}), "--reopen", "--replace")
	newMember(t, blank, "Stranger")
	wantAdvice(t, Move(t.Context(), blank.config, home, MoveOptions{}), "--reopen", "--replace")
	check(t, Reopen(t.Context(), home))
	delete(want, "leases") // a seal deposes the referees
	got := contentsOf(t, home)
	for table, rows := range want {
		if len(got[table]) != len(rows) {
			t.Errorf("%s has %d rows of %d", table, len(got[table]), len(rows))
		}
	}

	check(t, Move(t.Context(), home, Config{Dir: t.TempDir()}, MoveOptions{}))
	check(t, Move(t.Context(), blank.config, home, MoveOptions{Replace: true}))
	wantValues(t, home, `SELECT nick FROM accounts`, "Stranger")
}

func TestATrialCopyDoesNotPassForTheHall(t *testing.T) {
	home, trial := stoppedHall(t), Config{Dir: t.TempDir()}
	check(t, Restore(t.Context(), trial, bytes.NewReader(backupOf(t, home)), RestoreOptions{}))
	tamper(t, trial, `UPDATE counters SET counted = `+sqliteDialect.now+` + 60000 WHERE name = 'web_beat'`)
	wantAdvice(t, Move(t.Context(), home, trial, MoveOptions{}), "a hall is running")

	tamper(t, trial, `UPDATE counters SET counted = 6 WHERE name = 'web_beat'`)
	for table, values := range map[string]string{
		"letters":   `(sender_id, subject, body, sent_at) VALUES (1, 'Late', 'late', 7)`,
		"posts":     `(topic_id, author_id, body, created_at) VALUES (1, 1, 'late', 7)`,
		"audit_log": `(actor_id, action, account_id, subject, detail, created_at) VALUES (0, 'ban', 1, '', '', 7)`,
	} {
		tamper(t, home, `INSERT INTO `+table+` `+values)
		wantAdvice(t, Move(t.Context(), home, trial, MoveOptions{}), "both have been used")
		tamper(t, home, `DELETE FROM `+table+` WHERE id = (SELECT MAX(id) FROM `+table+`)`)
	}
	check(t, Move(t.Context(), home, trial, MoveOptions{}))
}
