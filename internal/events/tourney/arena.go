package tourney

import (
	"slices"
	"time"

	"github.com/herna-hall/herna/internal/events/arena"
	"github.com/herna-hall/herna/store/contests"
)

// PairArena pairs the entered players who have no game, or ends the arena once its time
// and its last game are over. The function says whether a player can be seated, and how long they have waited.
func (t Tournament) PairArena(free func(account int64) (time.Duration, bool), now time.Time) {
	if t.Status != contests.Running || t.Paused {
		return
	}
	if t.Ending != "" || !now.Before(t.Closes()) {
		t.closeArena(now)
		return
	}
	busy := map[int64]bool{}
	for _, p := range t.Pairings {
		if p.Outcome == "" {
			busy[p.Players[0]], busy[p.Players[1]] = true, true
		}
	}
	var waiting []arena.Waiting
	for _, e := range t.seeded() {
		if e.State != contests.EntryEntered || busy[e.Account] {
			continue
		}
		if waited, ok := free(e.Account); ok {
			waiting = append(waiting, arena.Waiting{Player: e.Account, For: waited})
		}
	}
	if len(waiting) < 2 {
		return
	}
	for _, pair := range arena.Pair(waiting, t.games()) {
		t.addGame(contests.Pairing{Players: pair}, now)
	}
}

// Snapshot copies what Standings reads, so that it can run elsewhere.
func (t Tournament) Snapshot() Tournament {
	return Tournament{&contests.Tournament{Event: t.Event, Entries: slices.Clone(t.Entries), Pairings: slices.Clone(t.Pairings)}}
}

// closeArena ends an arena that pairs no more, unless a game is still to be decided.
func (t Tournament) closeArena(now time.Time) {
	switch {
	case len(t.Pairings) == 0:
		t.Round = 0 // so that it counts as called off
		if t.Ending == "" {
			t.Ending = EndTooFew
		}
		t.end(t.Ending, now)
	case !t.InRound():
		t.end(t.Ending, now)
	}
}

// stopArena closes the pairing early.
func (t Tournament) stopArena(by Actor) {
	if t.Ending == "" && by.Now.Before(t.Closes()) {
		t.logAbout(by, "stop", 0)
		t.Ending = EndOrganiser
		t.closeArena(by.Now)
	}
}
