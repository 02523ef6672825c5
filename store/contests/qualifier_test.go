package contests_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/contests"
	"github.com/herna-hall/herna/store/internal/dbtest"
	"github.com/herna-hall/herna/store/internal/halltest"
)

func TestAWeeklyArenaCallsItsPlayersToThatWeeksKnockout(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, starts := t.Context(), dbtest.InPrague("2031-03-29 18:00:00")
		dbtest.SetClock(s, starts.Add(-time.Hour))
		ann, bob, cyd := halltest.NewMember(t, s, "ann"), halltest.NewMember(t, s, "bob"), halltest.NewMember(t, s, "cyd")
		create := func(organiser int64, plan contests.Plan, after time.Duration) int64 {
			id, err := contests.Create(ctx, s, contests.Event{Plan: plan, Organiser: organiser, Starts: starts.Add(after), Zone: "Europe/Prague", Weekly: organiser == ann.ID})
			testenv.Check(t, err)
			return id
		}
		finish := func(id int64, players ...int64) {
			testenv.Check(t, contests.ChangeTournament(ctx, s, id, func(e *contests.Tournament) error {
				for i, player := range players {
					e.Entries = append(e.Entries, contests.Entry{Account: player, State: contests.EntryEntered, Place: i + 1})
				}
				e.Status, e.Round, e.Rounds, e.Ended = contests.Finished, 1, 1, s.Now()
				return nil
			}))
			testenv.Check(t, contests.PlanRepeats(ctx, s))
		}
		arena := create(ann.ID, contests.Plan{Name: "Blitz", Format: contests.Arena, Rounds: 1, Cup: contests.Cup{Duration: 45}}, 0)
		plan := contests.Plan{Name: "Final", Format: contests.Knockout, Rounds: 3, GamesPerBoard: 2, Cup: contests.Cup{Qualifier: arena, Playoffs: 2}}
		final := create(ann.ID, plan, time.Hour)
		strangers := create(cyd.ID, plan, time.Hour)
		testenv.Check(t, contests.ChangeTournament(ctx, s, final, func(e *contests.Tournament) error {
			e.Entries = append(e.Entries, contests.Entry{Account: cyd.ID, State: contests.EntryEntered})
			return nil
		}))

		finish(arena, bob.ID, cyd.ID)
		for range 2 {
			testenv.Check(t, contests.Remind(ctx, s))
		}
		wantRung(t, s, bob.ID, "event.qualifier")
		wantRung(t, s, cyd.ID, "")

		finish(final)
		nextArena, err := contests.Find(ctx, s, strangers+1)
		wantText(t, "the next arena", fmt.Sprint(nextArena.Name, " ", nextArena.Closes().UTC().Format("01-02 15:04")), err, "Blitz 04-05 16:45")
		next, err := contests.Find(ctx, s, strangers+2)
		plan.Qualifier = nextArena.ID
		wantText(t, "the next knockout", next.Plan, err, fmt.Sprint(plan))
	})
}
