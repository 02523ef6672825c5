package search

import (
	"github.com/herna-hall/herna/internal/games/reversi/engine/kernel"
	"github.com/herna-hall/herna/rules/reversi"
)

// endings is a table small enough to stay in the processor's cache. Its bounds are exact, and so never go stale.
type endings [1 << endingBits]struct {
	board        reversi.Board
	lower, upper int8
}

const (
	endingBits = 12
	// With up to endingEmpties, the main table and its ordering cost more than they save; below valuedEmpties, so do the patterns.
	endingEmpties = 10
	valuedEmpties = 9
)

// ending tells on which side of alpha the final margin lies, as kernel.Last does. Both are in discs.
func (s *Searcher) ending(b reversi.Board, moves reversi.Squares, alpha int, odd reversi.Squares) int {
	empties := b.Empty().Count()
	if empties <= kernel.LastEmpties {
		margin, nodes := kernel.Last(b, alpha, odd)
		s.nodes += nodes
		return margin
	}
	s.nodes++
	if moves == 0 {
		passed := reversi.Board{Mover: b.Other, Other: b.Mover}
		if moves = kernel.Moves(passed); moves == 0 {
			return b.Margin()
		}
		return -s.ending(passed, moves, -alpha-1, odd)
	}
	known := &s.endings[hash(b)>>(64-endingBits)]
	if known.board == b {
		switch {
		case int(known.lower) > alpha:
			return int(known.lower)
		case int(known.upper) <= alpha:
			return int(known.upper)
		}
	}
	if ceiling := ceiling(b, alpha); ceiling <= alpha {
		return ceiling
	}

	children := s.children[empties][:kernel.Expand(b, moves, &s.children[empties])]
	for i := range children {
		c := &children[i]
		if empties >= valuedEmpties && len(children) > 1 {
			c.Rank = int32(s.values.Value(c.Board, c.Moves) + 2*Disc*replies(c.Moves))
		} else {
			c.Rank = int32(16*replies(c.Moves) - 8*int(odd>>(c.Move&63)&1) + int(squareCost[c.Move&63]))
		}
	}
	best := -squares
	for ; len(children) > 0; children = children[1:] {
		bringForward(children)
		c := &children[0]
		if best = max(best, -s.ending(c.Board, c.Moves, -alpha-1, odd^kernel.Quadrant(c.Move))); best > alpha {
			known.board, known.lower, known.upper = b, int8(best), squares
			return best
		}
	}
	known.board, known.lower, known.upper = b, -squares, int8(best)
	return best
}

// squareCost orders moves that leave as many replies: corners first, and their neighbours last.
var squareCost = [squares]int8{
	0, 14, 4, 6, 6, 4, 14, 0,
	14, 18, 10, 10, 10, 10, 18, 14,
	4, 10, 6, 8, 8, 6, 10, 4,
	6, 10, 8, 8, 8, 8, 10, 6,
	6, 10, 8, 8, 8, 8, 10, 6,
	4, 10, 6, 8, 8, 6, 10, 4,
	14, 18, 10, 10, 10, 10, 18, 14,
	0, 14, 4, 6, 6, 4, 14, 0,
}
