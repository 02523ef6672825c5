package tune

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/herna-hall/herna/internal/games/reversi/engine/pattern"
	"github.com/herna-hall/herna/internal/games/reversi/engine/search"
)

// Round is so many games, searched to a depth and solved from so many empty squares.
type Round struct{ Games, Depth, Solve int }

// Schedule made the engine's weights.
var Schedule = []Round{{3000, 1, 8}, {6000, 2, 10}, {12_000, 2, 12}, {40_000, 2, 12}, {50_000, 3, 12}, {50_000, 4, 12}}

// playOnTwoThreads is Play, with a result that does not depend on the machine.
func playOnTwoThreads(ctx context.Context, values *pattern.Evaluator, round Round, seed uint64) []Sample {
	var halves [2][]Sample
	var playing sync.WaitGroup
	for i := range halves {
		playing.Go(func() {
			halves[i] = Play(ctx, values, round.Games/2, search.Limits{Depth: round.Depth, Solve: round.Solve}, rand.New(rand.NewPCG(seed, uint64(i))))
		})
	}
	playing.Wait()
	return slices.Concat(halves[:]...)
}

// Train starts from weights of zero. Each round plays with the latest weights, and fits them to its
// games and those of the two rounds before. It reports the new weights, and the old ones' Errors on the new games.
func Train(ctx context.Context, rounds []Round, seed uint64, report func(Round, pattern.Model, [6]float64) error) error {
	const epochs, rate = 3, 0.002
	random, fit := rand.New(rand.NewPCG(seed, 0)), NewFit()
	var recent [3][]Sample
	for i, round := range rounds {
		values := fit.Model().Evaluator()
		samples := playOnTwoThreads(ctx, values, round, random.Uint64())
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
