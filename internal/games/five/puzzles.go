package five

import (
	"context"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/five/puzzles"
	"github.com/herna-hall/herna/rules"
)

type problems struct{ puzzles.Set }

// puzzlesOf is nil for pente, whose captures the proofs do not know, and for freestyle, which shares gomoku's ladder.
func puzzlesOf(variant rules.Variant) game.Puzzles {
	if variant != rules.Gomoku && variant != rules.Renju {
		return nil
	}
	return problems{puzzles.New(variant)}
}

func (p problems) Mine(ctx context.Context, final game.Position) ([]game.Puzzle, error) {
	g := final.(Position).Game
	start := g.Clone()
	for start.Undo() {
	}
	plain, err := rules.New(g.Variant(), rules.NoOpening)
	if err != nil || (Position{Game: start}).Key() != (Position{Game: plain}).Key() { // no moves lead to stones that were set up
		return nil, err
	}
	moves := g.Moves()
	found, err := p.Set.Mine(ctx, moves)
	for i, puzzle := range found {
		for _, move := range moves[len(plain.Moves()):len(puzzle.Moves)] {
			if err := plain.Apply(move); err != nil {
				return nil, err
			}
		}
		found[i].ID = game.PuzzleID(string(g.Variant()), Position{Game: plain})
	}
	return found, err
}
