package tune

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/herna-hall/herna/internal/games/reversi/engine/pattern"
	"github.com/herna-hall/herna/internal/games/reversi/engine/search"
)

// Round is so many games, searched to a depth and solved from so many empty squares.
type Round struct{ Games, Depth, Solve int }

// Schedule made the engine's weights. Quick rounds carry the endings' values back to the opening, and slow ones refine them.
var Schedule = []Round{
	{2000, 1, 8}, {4000, 2, 10}, {4000, 2, 10}, {8000, 2, 10}, {16_000, 2, 12},
	{32_000, 2, 12}, {32_000, 3, 12}, {40_000, 4, 13}, {40_000, 4, 14},
}

// Train starts from weights of zero. Each round plays with the latest weights, and fits them to its
// games and those of the two rounds before. It reports the new weights, and the old ones' Errors on the new games.
func Train(ctx context.Context, rounds []Round, seed uint64, report func(Round, pattern.Model, [6]float64) error) error {
	const epochs, rate = 4, 0.004
	random, fit := rand.New(rand.NewPCG(seed, 0)), NewFit()
	var recent [3][]Sample
	for i, round := range rounds {
		values := fit.Model().Evaluator()
		samples := Play(ctx, values, round.Games, search.Limits{Depth: round.Depth, Solve: round.Solve}, random)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		recent[i%len(recent)] = samples
		fit.Learn(slices.Concat(recent[:]...), epochs, rate, random)
		if err := report(round, fit.Model(), Errors(values, samples)); err != nil {
			return err
		}
	}
	return nil
}
