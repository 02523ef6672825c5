package leases_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
	"github.com/herna-hall/herna/store/internal/query"
	"github.com/herna-hall/herna/store/leases"
	"github.com/herna-hall/herna/store/played"
	"github.com/herna-hall/herna/store/upkeep"
)

func TestWhatARoomThatIsGoneHeldGoesOnInTheFirstRoom(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, ann, bob := t.Context(), halltest.NewMember(t, s, "Ann"), halltest.NewMember(t, s, "Bob")
		held := map[string]*leases.Lease{}
		for _, room := range []string{"hall", "old", "down"} {
			lease, g := halltest.TakeRoom(t, s, room), halltest.WonGame(ann, bob, time.Now())
			g.Code, held[room] = room, lease
			halltest.Commit(t, lease, leases.Batch{Started: []played.Game{g}, Tables: []leases.TableRecord{{Number: 1, Step: 7, State: room}}})
			halltest.Commit(t, lease, leases.Batch{Actions: []leases.LoggedAction{{Game: room, Line: game.Line{Text: "h8"}}, {Game: room, Line: game.Line{Text: room}}}})
			for _, format := range []contests.Format{contests.Swiss, contests.TeamLeague} {
				_, err := contests.Create(ctx, s, contests.Event{Plan: contests.Plan{Format: format, Room: room}, Organiser: ann.ID, Starts: time.Now()})
				testenv.Check(t, err)
			}
		}
		testenv.Check(t, contests.SaveSlot(ctx, s, ann.ID, contests.Slot{Plan: contests.Plan{Name: "Weekly", Format: contests.Swiss, Room: "old"}}))
		testenv.Check(t, held["down"].Release(ctx))
		rehome := func(want string) {
			t.Helper()
			if emptied, held, err := leases.Rehome(ctx, s, []string{"hall", "down"}); err != nil || fmt.Sprint(emptied, held) != want {
				t.Fatalf("emptied %v, held %v, %v; want %s", emptied, held, err, want)
			}
		}
		rehome("[] [old]")
		testenv.Check(t, held["hall"].Renew(ctx, true))
		testenv.Check(t, s.Exec(ctx, `UPDATE leases SET expires_at = 0 WHERE room = 'old'`))
		rehome("[old] []")
		rehome("[] []")

		for _, room := range []string{"hall", "old"} {
			if _, err := held[room].Commit(ctx, &leases.Batch{Actions: []leases.LoggedAction{{Game: room, Line: game.Line{Text: "late"}}}}); !errors.Is(err, leases.ErrFenced) {
				t.Errorf("the referee of %s can still write: %v", room, err)
			}
		}
		next := halltest.TakeRoom(t, s, "hall")
		halltest.Commit(t, next, leases.Batch{Actions: []leases.LoggedAction{{Game: "old", Line: game.Line{Text: "a1"}}}})
		testenv.Check(t, upkeep.Run(ctx, s, time.Now()))
		recovery, err := next.Recover(ctx)
		testenv.Check(t, err)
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
		places, err := query.Values[string](ctx, s.Reader, `SELECT room FROM events WHERE room <> ''
			UNION ALL SELECT room FROM event_slots WHERE room <> '' ORDER BY room`)
		if got := fmt.Sprint(places); err != nil || got != "[down down hall hall hall hall hall hall]" {
			t.Errorf("events and schedule lines are in %s, %v", got, err)
		}
	})
}
