package bell_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/contests"
)

func TestAKnockoutsDeadlinesRing(t *testing.T) {
	eachHall(t, func(h *hall) {
		ctx := h.Context()
		id, err := contests.Create(ctx, h.s, contests.Event{
			Plan: contests.Plan{Name: "Cup", Format: contests.Knockout, DaysPerRound: 2}, Organiser: h.karel.ID, Arbiter: h.jana.ID, Starts: h.now,
		})
		h.check(err)
		cup, err := contests.FindTournament(ctx, h.s, id)
		h.check(err)
		save := func() {
			changes := cup.Changes()
			h.write(func(tx *store.Tx) error { return changes(ctx, tx) })
		}
		remind := func(after time.Duration) {
			h.wait(after)
			h.check(contests.Remind(ctx, h.s))
		}
		cup.Status, cup.Round = contests.Running, 1
		cup.Pairings = []contests.Pairing{{Round: 1, Board: 1, Match: 1, Players: [2]int64{h.karel.ID, h.jana.ID}, Due: h.now.Add(48 * time.Hour)}}
		save()
		toPlay := fmt.Sprint("You have a game against Karel to play in “Cup” by 19 Nov 2026, 11:00 UTC. /events/", id)
		h.wantTold(toPlay)
		remind(time.Hour)
		h.wantTold()
		remind(24 * time.Hour)
		h.wantTold(toPlay)
		remind(time.Hour)
		h.wantTold()
		remind(23 * time.Hour)
		h.wantTold(fmt.Sprint("A game in “Cup” was not played by 19 Nov 2026, 11:00 UTC, and awaits your decision. /events/", id))
		cup.Pairings[0].Outcome = "-/+"
		save()
		h.wantUnread(h.jana, 0)
	})
}
