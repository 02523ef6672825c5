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

// hindsight is the share of a label that comes from the next position's label, and not from the
// position's own search. Much less, and the opening's values would shrink towards zero.
const hindsight = 0.97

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

func anyMove(b reversi.Board, random *rand.Rand) reversi.Square {
	moves := slices.Collect(b.Moves().All())
	if len(moves) == 0 {
		return reversi.Pass
	}
	return moves[random.IntN(len(moves))]
}

// careless plays up to 40 moves, of which about eight and the last are random, since a search meets mostly lopsided positions.
func careless(ctx context.Context, searcher *search.Searcher, random *rand.Rand) reversi.Board {
	b, length := reversi.Start(), 2+min(random.IntN(39), random.IntN(39))
	for left := length; left > 0; left-- {
		if left == 1 || random.IntN(length) < 8 {
			b = b.After(anyMove(b, random))
		} else {
			b = b.After(searcher.Search(ctx, b, search.Limits{Depth: 1}).Scores[0].Move)
		}
	}
	return b
}

func playOne(ctx context.Context, searcher *search.Searcher, limits search.Limits, random *rand.Rand) (game []Sample) {
	var follows []float32 // how much of the next label each takes, with the sign of the next mover
	b := careless(ctx, searcher, random)
	for !b.Over() {
		if b.Moves() == 0 {
			if b = b.After(reversi.Pass); len(follows) > 0 {
				follows[len(follows)-1] *= -1
			}
		}
		result := searcher.Search(ctx, b, limits)
		move, share := result.Scores[0].Move, float32(-hindsight)
		if result.Exact { // its label needs no later one, so play may wander
			if share = 0; random.IntN(4) == 0 {
				move = anyMove(b, random)
			}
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
