package tune

import (
	"context"
	"math"
	"slices"

	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/internal/games/five/engine/network"
	"github.com/herna-hall/herna/internal/games/five/engine/search"
)

// sample is a position with what the network should say of it.
type sample struct {
	cells   []network.Cell // of the empty points
	near    board.Set
	context network.Context
	chance  float32
	// moves are those to choose from, the best first. There are none where all lose.
	moves []int32
}

// lesson is a game, with the turns to learn from.
type lesson struct {
	*Game
	chances []float32
	quiet   []bool
}

// hindsight is the share of a position's chance that comes from the next one's.
const hindsight, strayHindsight = 0.92, 0.6

func sigmoid(x float32) float32 { return 1 / (1 + float32(math.Exp(float64(-x)))) }

// newLesson blends each turn's score with those that followed it.
func newLesson(ctx context.Context, g *Game, b *board.Board, s *search.Searcher) lesson {
	l := lesson{g, make([]float32, len(g.Turns)), make([]bool, len(g.Turns))}
	for i, turn := range slices.Backward(g.Turns) {
		l.chances[i] = sigmoid(float32(turn.Score) / board.ValueScale)
		if i+1 == len(g.Turns) || search.Decided(turn.Score) {
			continue
		}
		if turn.Played == turn.Best {
			l.chances[i] += hindsight * (1 - l.chances[i+1] - l.chances[i])
		} else { // what the stray cost is not the position's fault, but an error that outlasted it may be
			missed := sigmoid(float32(g.Turns[i+1].Score)/board.ValueScale) - l.chances[i+1]
			l.chances[i] = max(0, min(1, l.chances[i]+strayHindsight*missed))
		}
	}
	g.replay(b, func(i int) { l.quiet[i] = !s.Tactical(ctx, b) })
	return l
}

// replay visits the position before each turn, and leaves the board empty, as it must find it.
func (g *Game) replay(b *board.Board, visit func(turn int)) {
	for _, p := range g.Opening {
		b.Play(p)
	}
	for i, turn := range g.Turns {
		visit(i)
		b.Play(turn.Played)
	}
	for range len(g.Opening) + len(g.Turns) {
		b.Undo()
	}
}

// samples appends the lesson's, reusing the memory of any beyond the list's end.
func (l lesson) samples(list []sample, b *board.Board) []sample {
	l.replay(b, func(i int) {
		if !l.quiet[i] {
			return
		}
		list = slices.Grow(list, 1)[:len(list)+1]
		s := &list[len(list)-1]
		s.take(b, l.chances[i])
		points := choices(b)
		if best := slices.Index(points, l.Turns[i].Best); best >= 0 && l.Turns[i].Score > -search.Winning {
			points[0], points[best] = points[best], points[0]
			for _, p := range points {
				if b.Rule() != board.Renju || !b.Forbidden(p) {
					s.moves = append(s.moves, int32(p))
				}
			}
		}
	})
	return list
}

// take makes this the sample of a position, as yet without moves.
func (s *sample) take(b *board.Board, chance float32) {
	s.cells, s.moves = slices.Grow(s.cells[:0], b.Size()*b.Size()), s.moves[:0]
	s.near, s.context, s.chance = b.Near(), b.Context(), chance
	var points [board.Points]board.Point
	for _, p := range b.Empties(points[:0]) {
		s.cells = append(s.cells, b.Cell(p))
	}
}
