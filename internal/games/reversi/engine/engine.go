// Package engine is the computer's Reversi player: its levels, its book, and its values for hints and reviews.
package engine

import (
	"context"
	"math/rand/v2"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/reversi/engine/pattern"
	"github.com/herna-hall/herna/internal/games/reversi/engine/search"
	"github.com/herna-hall/herna/rules/reversi"
)

// DefaultTable is the size, in bytes, of the table of each engine in the hall.
const DefaultTable = 16 << 20

// Engine makes one search at a time.
type Engine struct {
	searcher *search.Searcher
	// shortSighted serves the lower levels, which must not find a hint's or a review's deep results in the table.
	shortSighted *search.Searcher
	random       *rand.Rand
}

// New makes an engine with a table of so many bytes. The first one unpacks the weights, which all share.
func New(tableBytes int, seed uint64) *Engine {
	values := pattern.Fitted()
	return &Engine{search.New(values, tableBytes), search.New(values, tableBytes/64), rand.New(rand.NewPCG(seed, 0))}
}

// Score is what a move is worth.
type Score struct {
	Move reversi.Square
	// Margin is the final lead, in discs, that the player who makes the move can expect.
	Margin float64
}

// Analysis is the engine's view of a position.
type Analysis struct {
	// Scores begins with the best move. It is Pass alone for a player without a move, even in a finished game.
	Scores []Score
	// Exact tells that every margin is that of perfect play, and so an even number.
	Exact bool
	// Line is the play that it expects, from the best move on, with passes.
	Line         []reversi.Square
	Depth, Nodes int
}

// Analyse finds the best move and its margin, until the position is solved, a limit is reached or the context ends.
func (e *Engine) Analyse(ctx context.Context, b reversi.Board, limits search.Limits) Analysis {
	result := e.searcher.Search(ctx, b, limits)
	a := Analysis{Exact: result.Exact, Line: e.searcher.Line(b, result.Scores[0].Move), Depth: result.Depth, Nodes: result.Nodes}
	for _, score := range result.Scores {
		a.Scores = append(a.Scores, Score{score.Move, float64(score.Value) / search.Disc})
	}
	return a
}

// Best analyses within an effort's Time and Nodes, at full strength, and scores the best move alone.
func (e *Engine) Best(ctx context.Context, b reversi.Board, effort game.Effort) Analysis {
	return e.Analyse(ctx, b, search.Limits{Time: effort.Time, Nodes: effort.Nodes})
}

// Every is Best with a score for every move, which takes about five times as long for the same depth.
func (e *Engine) Every(ctx context.Context, b reversi.Board, effort game.Effort) Analysis {
	return e.Analyse(ctx, b, search.Limits{Time: effort.Time, Nodes: effort.Nodes, Within: search.Every})
}

// Line is the play that the latest search of a board expects from a move on, with passes.
func (e *Engine) Line(b reversi.Board, move reversi.Square) []reversi.Square {
	return e.searcher.Line(b, move)
}

// Drawn gives the board that 64 characters show, from a1 to h8: - for an empty square, and one for each player.
func Drawn(squares string, mover byte) (b reversi.Board) {
	for square := range reversi.Pass {
		switch squares[square] {
		case '-':
		case mover:
			b.Mover |= square.Set()
		default:
			b.Other |= square.Set()
		}
	}
	return b
}
