package store

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
)

func TestWhatARoomThatIsGoneHeldGoesOnInTheFirstRoom(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store) {
		ctx, ann, bob := t.Context(), newMember(t, s, "Ann"), newMember(t, s, "Bob")
		leases := map[string]*Lease{}
		for _, room := range []string{"hall", "old", "down"} {
			lease, g := takeRoom(t, s, room), wonGame(ann, bob, time.Now())
			g.Code, leases[room] = room, lease
			commitBatch(t, lease, Batch{Started: []Game{g}, Tables: []TableRecord{{Number: 1, Step: 7, State: room}}})
			commitBatch(t, lease, Batch{Actions: []LoggedAction{{room, game.Line{Text: "h8"}}, {room, game.Line{Text: room}}}})
			for _, format := range []EventFormat{Swiss, TeamLeague} {
				check(t, s.exec(ctx, `UPDATE events SET room = ? WHERE id = ?`, room, newEvent(t, s, ann, format, time.Now())))
			}
		}
		check(t, s.SaveSlot(ctx, ann.ID, Slot{EventPlan: EventPlan{Name: "Weekly", Format: Swiss, Room: "old"}}))
		check(t, leases["down"].Release(ctx))
		rehome := func(want string) {
			t.Helper()
			if emptied, held, err := s.Rehome(ctx, []string{"hall", "down"}); err != nil || fmt.Sprint(emptied, held) != want {
				t.Fatalf("emptied %v, held %v, %v; want %s", emptied, held, err, want)
			}
		}
		rehome("[] [old]")
		check(t, leases["hall"].Renew(ctx, true))
		check(t, s.exec(ctx, `UPDATE leases SET expires_at = 0 WHERE room = 'old'`))
		rehome("[old] []")
		rehome("[] []")

		for _, room := range []string{"hall", "old"} {
			if _, err := leases[room].Commit(ctx, &Batch{Actions: []LoggedAction{{room, game.Line{Text: "late"}}}}); !errors.Is(err, ErrFenced) {
				t.Errorf("the referee of %s can still write: %v", room, err)
			}
		}
		next := takeRoom(t, s, "hall")
		commitBatch(t, next, Batch{Actions: []LoggedAction{{"old", game.Line{Text: "a1"}}}})
		check(t, s.Maintain(ctx, time.Now()))
		recovery, err := next.Recover(ctx)
		check(t, err)
		games := map[string]string{}
		for _, g := range recovery.Running {
			games[g.Code] = fmt.Sprint(g.Table)
			for _, action := range g.Actions {
				games[g.Code] += " " + action.Text
			}
		}
		if got := fmt.Sprint(recovery.Tables, games); got != "[{1 7 hall} {2 7 old}] map[hall:1 h8 hall old:2 h8 old a1]" {
			t.Errorf("the room holds %s", got)
		}
		places, err := queryValues[string](ctx, s.db, `SELECT room FROM events WHERE room <> ''
			UNION ALL SELECT room FROM event_slots WHERE room <> '' ORDER BY room`)
		if got := fmt.Sprint(places); err != nil || got != "[down down hall hall hall hall hall hall]" {
			t.Errorf("events and schedule lines are in %s, %v", got, err)
		}
	})
}
