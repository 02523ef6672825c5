package engine

import (
	"math"

	"github.com/herna-hall/herna/internal/game"
	"github.com/herna-hall/herna/internal/games/weiqi/engine/board"
)

// style is how a level plays. The lowest ones search only to know when the game is over, and play by the look of a move.
type style struct {
	playouts int
	// heed, unless zero, is the power of the priors by which a move is drawn: the lower, the more at random.
	heed float64
}

var styles = [game.Levels + 1]style{
	0: {playouts: 1 << 23}, // as many as a node can count
	1: {playouts: 128, heed: 0.3},
	2: {playouts: 128, heed: 1},
	3: {playouts: 128, heed: 3},
	4: {playouts: 200},
	5: {playouts: 1500},
	6: {playouts: 50_000},
}

// misjudge gives the move that a level plays.
func (e *Engine) misjudge(t thought, s style) board.Point {
	move, top := t.result.Moves[0].Move, math.Inf(-1)
	if s.heed == 0 || t.areas.late() {
		return move
	}
	for _, prior := range t.Moves {
		appeal := s.heed*math.Log(float64(prior.Chance)) - math.Log(e.random.ExpFloat64())
		if appeal > top && t.areas.of[prior.Move] == board.Empty {
			move, top = prior.Move, appeal
		}
	}
	return move
}
