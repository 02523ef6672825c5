package engine

import (
	"context"
	"math"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/reversi/engine/search"
	"github.com/herna-hall/herna/rules/reversi"
)

// style is how a level plays. The lower ones look less far ahead, and misjudge every move a little or a lot.
type style struct {
	depth, solve, nodes int
	misjudges           float64 // the standard deviation, in discs
	book                bool
}

var styles = [game.Levels + 1]style{
	0: {book: true},
	1: {depth: 1, misjudges: 200},
	2: {depth: 1, misjudges: 11},
	3: {depth: 1, solve: 4, misjudges: 4},
	4: {depth: 3, solve: 8, misjudges: 2},
	5: {depth: 6, solve: 14, misjudges: 0.5},
	6: {nodes: 10_000_000, book: true},
}

// Decide chooses a move, or Pass for a player who has none. It answers at once when the context ends.
func (e *Engine) Decide(ctx context.Context, b reversi.Board, effort game.Effort) reversi.Square {
	if moves := b.Moves(); moves.Count() <= 1 {
		return moves.First()
	}
	s := styles[effort.Level]
	if s.book {
		if moves := bookMoves(b); len(moves) > 0 {
			return moves[e.random.IntN(len(moves))]
		}
	}
	if s.nodes == 0 || effort.Nodes > 0 && effort.Nodes < s.nodes {
		s.nodes = effort.Nodes
	}
	limits := search.Limits{Depth: s.depth, Solve: s.solve, Nodes: s.nodes, Time: effort.Time, Thrifty: true}
	if s.depth > 0 {
		limits.Within = min(search.Every, int(5*s.misjudges*search.Disc))
		e.shortSighted.Forget()
		return e.misjudge(e.shortSighted.Search(ctx, b, limits), s)
	}
	return e.searcher.Search(ctx, b, limits).Scores[0].Move
}

func (e *Engine) misjudge(result search.Result, s style) (move reversi.Square) {
	top := math.Inf(-1)
	for _, score := range result.Scores {
		if appeal := float64(score.Value)/search.Disc + s.misjudges*e.random.NormFloat64(); appeal > top {
			move, top = score.Move, appeal
		}
	}
	return move
}
