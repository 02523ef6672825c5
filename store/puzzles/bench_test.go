package puzzles_test

import (
	"fmt"
	"testing"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/testkit/storetest"
	"github.com/herna-hall/herna/internal/testkit/testenv"
	"github.com/herna-hall/herna/store"
	"github.com/herna-hall/herna/store/puzzles"
)

// BenchmarkDealAndRate has one member fail and solve in turn, among as many puzzles as a hall keeps.
func BenchmarkDealAndRate(b *testing.B) {
	ctx, s := b.Context(), storetest.Open(b, store.Config{Dir: b.TempDir()})
	shipped := map[string][]game.Puzzle{}
	for i := range 50_000 {
		name := both.Games[i%2]
		shipped[name] = append(shipped[name], game.Puzzle{ID: fmt.Sprint(i), Rating: 700 + i%1800})
	}
	testenv.Check(b, puzzles.Install(ctx, s, shipped))
	ann := storetest.Member(b, s, "Ann").ID
	for i, last := 0, ""; b.Loop(); i++ {
		p, err := puzzles.Next(ctx, s, ann, both, last)
		testenv.Check(b, err)
		testenv.Check(b, puzzles.Record(ctx, s, p, ann, 1, puzzles.Try{State: []puzzles.State{puzzles.Solved, puzzles.Wrong}[i%2]}, s.Now()))
		last = p.ID
	}
}
