package puzzle_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/herna-hall/herna/internal/game"
)

func TestShippedSetsAreLargeVariedAndDistinct(t *testing.T) {
	total := 0
	for _, module := range withPuzzles() {
		set, themes, ids := must(module.Puzzles.Shipped()), map[game.Theme]int{}, map[string]bool{}
		total += len(set)
		for _, p := range set {
			play := played(t, module, p.Moves)
			if p.ID != game.PuzzleID(module.Name, play) || ids[p.ID] || p.Partial != (p.Theme == game.ThemeAttack) || p.Missed || play.Outcome().End != "" || !slices.Equal(play.Moves, p.Moves) {
				t.Errorf("%+v is misnamed, a twin, partial or over", p)
			}
			ids[p.ID] = true
			themes[p.Theme]++
		}
		for _, theme := range module.Puzzles.Themes() {
			if themes[theme] < 50 || len(themes) != len(module.Puzzles.Themes()) {
				t.Errorf("%s has %v", module.Name, themes)
			}
		}
		set = whole(module)
		if easiest, hardest := set[0].Rating, set[len(set)-1].Rating; easiest > 900 || hardest < 2100 {
			t.Errorf("%s is rated from %d to %d", module.Name, easiest, hardest)
		}
	}
	if total < 1000 {
		t.Errorf("%d puzzles are shipped", total)
	}
}

func TestTheSecondSolverAgreesOnASample(t *testing.T) {
	for _, module := range withPuzzles() {
		c := checker{TB: t, module: module, random: rand.New(rand.NewPCG(1, 0)), detours: 2, hardest: 4}
		set, checked := must(module.Puzzles.Shipped()), map[game.Theme]int{}
		for _, i := range c.random.Perm(len(set)) {
			if checked[set[i].Theme]++; checked[set[i].Theme] <= 4 {
				c.check(set[i])
			}
		}
	}
}

// BenchmarkShippedSets is the whole check. Run it with -benchtime 1x after any change to a set or a solver.
func BenchmarkShippedSets(b *testing.B) {
	for _, module := range withPuzzles() {
		b.Run(module.Name, func(b *testing.B) {
			set := must(module.Puzzles.Shipped())
			must(module.Puzzles.Solve(b.Context(), set[0], nil)) // builds the tables
			for b.Loop() {
				c := checker{TB: b, module: module, random: rand.New(rand.NewPCG(1, 0)), detours: 2, hardest: 4}
				for _, p := range set {
					c.check(p)
				}
				slices.Sort(c.times)
				for unit, count := range map[string]int{"puzzles": len(set), "positions": c.positions, "moves": c.moves, "judgements": len(c.times)} {
					b.ReportMetric(float64(count), unit)
				}
				for unit, share := range map[string]float64{"median-ms": 0.5, "p99-ms": 0.99, "worst-ms": 1} {
					b.ReportMetric(c.times[int(share*float64(len(c.times)-1))].Seconds()*1000, unit)
				}
			}
		})
	}
}
