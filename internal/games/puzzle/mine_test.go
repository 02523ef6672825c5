package puzzle_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five"
	"github.com/herna-hall/herna/internal/games/five/engine"
)

// A game that passes through a shipped puzzle, and goes on with a wrong move, gives that player a puzzle.
func TestMinedPuzzlesAreProven(t *testing.T) {
	for _, module := range withPuzzles() {
		c := checker{TB: t, module: module, random: rand.New(rand.NewPCG(2, 0)), detours: 1, hardest: 2}
		set, missed := whole(module), 0
		for _, i := range c.random.Perm(len(set))[:8] {
			moves := c.spoilt(set[i])
			final := played(t, module, moves).Position
			found := must(module.Puzzles.Mine(t.Context(), final))
			if missed == 0 && !reflect.DeepEqual(found, must(module.Puzzles.Mine(t.Context(), final))) {
				t.Errorf("%v gives other puzzles the second time", moves)
			}
			for _, p := range found {
				if !slices.Equal(p.Moves, moves[:len(p.Moves)]) || p.ID != game.PuzzleID(module.Name, played(t, module, p.Moves)) {
					t.Errorf("%+v is not from %v", p, moves)
				}
				verdict := must(module.Puzzles.Judge(t.Context(), p, moves[len(p.Moves):][:1])).Verdict
				if p.Missed != (verdict == game.Wrong || verdict == game.Unproven) {
					t.Errorf("%+v: the move played is %s", p, verdict)
				}
				if p.Missed {
					missed++
				}
				c.check(p)
			}
		}
		if missed < 5 {
			t.Errorf("%s: %d missed puzzles in 8 games that each had one", module.Name, missed)
		}
	}
}

// spoilt is a whole game in which a puzzle was failed.
func (c *checker) spoilt(p game.Puzzle) []string {
	for _, r := range c.secondOpinion(p, nil, must(c.module.Puzzles.Solve(c.Context(), p, nil))) {
		if r.Move == game.Pass {
			continue
		}
		if j := must(c.module.Puzzles.Judge(c.Context(), p, []string{r.Move})); j.Verdict == game.Wrong {
			return slices.Concat(p.Moves, j.Before, j.Rest)
		}
	}
	c.Fatalf("%s cannot be failed", p.ID)
	return nil
}

// BenchmarkMine mines games of level 3 against itself.
func BenchmarkMine(b *testing.B) {
	for _, module := range []*game.Module{five.Gomoku, five.Renju} {
		b.Run(module.Name, func(b *testing.B) {
			player, counts := engine.New(1<<16, 1), map[bool]float64{}
			for b.Loop() {
				b.StopTimer()
				play := played(b, module)
				for play.Outcome().End == "" {
					if err := play.Continue(player.Decide(b.Context(), play.Position.(five.Position).Game, engine.Effort{Level: 3}).String()); err != nil {
						b.Fatal(err)
					}
				}
				b.StartTimer()
				for _, p := range must(module.Puzzles.Mine(b.Context(), play.Position)) {
					counts[p.Partial]++
				}
			}
			b.ReportMetric(counts[false]/float64(b.N), "whole/op")
			b.ReportMetric(counts[true]/float64(b.N), "partial/op")
		})
	}
}
