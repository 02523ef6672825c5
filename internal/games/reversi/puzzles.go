package reversi

import (
	"context"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/reversi/puzzles"
	"github.com/herna-hall/herna/rules/reversi"
)

type endgames struct{ puzzles.Set }

func (endgames) Mine(ctx context.Context, final game.Position) ([]game.Puzzle, error) {
	p := final.(*position)
	if p.start.Board() != reversi.Start() { // no moves from the usual start lead there
		return nil, nil
	}
	found, err := puzzles.Mine(ctx, p.game.Moves())
	for i := range found {
		g, _, _ := reversi.Replay(p.game.Moves()[:len(found[i].Moves)]) // they were legal before
		found[i].ID = game.PuzzleID(name, positionOf(g))
	}
	return found, err
}
