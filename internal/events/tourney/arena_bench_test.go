package tourney

import (
	"testing"
	"time"

	"github.com/herna-hall/herna/internal/events/pairing"
	"github.com/herna-hall/herna/store/contests"
)

// BenchmarkArena shows what a referee's loop pays late in a full arena, when everybody has had 40 games.
// The standings are worked out elsewhere, from the snapshot.
func BenchmarkArena(b *testing.B) {
	e := Tournament{&contests.Tournament{}}
	e.Format, e.Status, e.Round, e.Starts, e.Duration, e.TieBreaks = contests.Arena, contests.Running, 1, noon, 60, "sonneborn-berger buchholz"
	for id := range int64(MaxCupPlayers) {
		e.Entries = append(e.Entries, contests.Entry{Account: id + 1, State: contests.EntryEntered})
	}
	for range 40 {
		played := len(e.Pairings)
		e.PairArena(func(int64) (time.Duration, bool) { return 0, true }, noon)
		for i := played; i < len(e.Pairings); i++ {
			e.Pairings[i].Outcome = string(pairing.Rulings[i%3])
		}
	}
	games := len(e.Pairings)
	b.Run("pair", func(b *testing.B) {
		for b.Loop() {
			e.PairArena(func(id int64) (time.Duration, bool) { return 0, id <= 8 }, noon)
			e.Pairings = e.Pairings[:games]
		}
	})
	b.Run("save", func(b *testing.B) {
		for b.Loop() {
			e.Changes()
		}
	})
	b.Run("snapshot", func(b *testing.B) {
		for b.Loop() {
			e.Snapshot()
		}
	})
	b.Run("standings", func(b *testing.B) {
		for b.Loop() {
			e.Standings()
		}
	})
}
