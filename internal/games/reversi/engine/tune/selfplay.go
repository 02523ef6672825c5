// Package tune fits the pattern weights to games that the engine plays against itself.
package tune

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/herna-hall/herna/internal/games/reversi/engine/pattern"
	"github.com/herna-hall/herna/internal/games/reversi/engine/search"
	"github.com/herna-hall/herna/rules/reversi"
)

// Sample is a position with the margin, in discs, that its mover can expect.
type Sample struct {
	Board  reversi.Board
	Margin float32
}

const (
	// Games open with up to so many random moves, and have a few more later, since a search meets mostly lopsided positions.
	randomOpening = 12
	slipInMidgame = 0.04
	slipInEnding  = 0.2
	// hindsight is the share of a label that comes from the next position's label, and not from the position's own search.
	hindsight = 0.85
)

// Play gives the positions of so many games, searched to the limits, until the context ends.
func Play(ctx context.Context, values *pattern.Evaluator, games int, limits search.Limits, random *rand.Rand) (samples []Sample) {
	searcher := search.New(values, 256<<10)
	for ; games > 0; games-- {
		game := playOne(ctx, searcher, limits, random)
		if ctx.Err() != nil {
			break
		}
		samples = append(samples, game...)
	}
	return samples
}

func playOne(ctx context.Context, searcher *search.Searcher, limits search.Limits, random *rand.Rand) (game []Sample) {
	var follows []float32 // how much of the next label each takes, with the sign of the next mover
	b, opening := reversi.Start(), 2+random.IntN(randomOpening-1)
	for !b.Over() {
		if b.Moves() == 0 {
			b = b.After(reversi.Pass)
			follows[len(follows)-1] *= -1
		}
		result := searcher.Search(ctx, b, limits)
		move, slip, share := result.Scores[0].Move, slipInMidgame, float32(-hindsight)
		if result.Exact {
			slip, share = slipInEnding, 0
		}
		if len(game) < opening || random.Float64() < slip {
			moves := slices.Collect(b.Moves().All())
			move, share = moves[random.IntN(len(moves))], 0
		}
		game, follows = append(game, Sample{b, float32(result.Scores[0].Value) / search.Disc}), append(follows, share)
		b = b.After(move)
	}
	next := float32(b.Margin())
	for i, share := range slices.Backward(follows) {
		game[i].Margin = (1-max(share, -share))*game[i].Margin + share*next
		next = game[i].Margin
	}
	return game
}
