package search

import (
	"github.com/herna-hall/herna/internal/games/reversi/engine/kernel"
	"github.com/herna-hall/herna/rules/reversi"
)

// Final margins are even, so a search to the end needs no window narrower than two discs.
const twoDiscs = 2 * Disc

func evenBelow(value int) int { return value &^ (twoDiscs - 1) }
func evenAbove(value int) int { return -evenBelow(-value) }

// search is a principal-variation search that fails soft. A pass uses no depth, so a
// depth of as many as the empty squares reaches the end. Once halted, its value means nothing.
func (s *Searcher) search(b reversi.Board, moves reversi.Squares, depth, alpha, beta int) int {
	empties, narrowest := b.Empty().Count(), 1
	if moves == 0 {
		passed := reversi.Board{Mover: b.Other, Other: b.Mover}
		if moves = kernel.Moves(passed); moves == 0 {
			return b.Margin() * Disc
		}
		return -s.search(passed, moves, depth, -beta, -alpha)
	}
	solving := depth >= empties
	switch {
	case solving:
		depth, alpha, beta, narrowest = empties, evenBelow(alpha), evenAbove(beta), twoDiscs
		if empties <= endingEmpties && beta-alpha == narrowest {
			return s.ending(b, moves, alpha/Disc, kernel.OddQuadrants(b)) * Disc
		}
		if ceiling := ceiling(b, alpha/Disc) * Disc; ceiling <= alpha {
			return ceiling
		}
	case depth == 0:
		s.nodes++
		return s.values.Value(b, moves)
	case depth == 1:
		return s.frontier(b, moves, beta)
	}
	if s.nodes++; s.nodes >= s.nextCheck && s.check() {
		return alpha
	}

	principal, bucket, draft, hinted := beta-alpha > narrowest, s.table.bucket(b), s.draft(depth, empties), reversi.Pass
	if e := bucket.find(b); e != nil {
		if lower, upper := int(e.lower), int(e.upper); e.draft.answers(draft) {
			switch {
			case lower >= beta || lower == upper:
				return lower
			case upper <= alpha:
				return upper
			}
		}
		hinted = e.move
	}
	if !principal && s.selective(depth, empties) {
		if value, cut := s.probCut(b, moves, depth, empties, alpha, beta); cut {
			return value
		}
	}

	children := s.children[empties][:kernel.Expand(b, moves, &s.children[empties])]
	if depth > 2 {
		if value, move := s.transposed(children, s.draft(depth-1, empties-1), beta); move != reversi.Pass {
			s.table.store(bucket, b, draft, alpha, beta, value, move)
			return value
		}
	}
	best, bestMove, unranked := -beyond, reversi.Pass, 0
	for i := range children {
		if children[i].Move == hinted {
			children[0], children[i], unranked = children[i], children[0], 1
		}
	}
	for i := range children {
		if i == unranked && i < len(children)-1 {
			s.rank(children[i:], depth, empties, alpha, principal)
		}
		if i >= unranked {
			bringForward(children[i:])
		}
		c, floor, value := &children[i], max(alpha, best), beyond
		if principal && i > 0 {
			value = -s.search(c.Board, c.Moves, depth-1, -floor-narrowest, -floor)
		}
		if value == beyond || value > floor && value < beta {
			value = -s.search(c.Board, c.Moves, depth-1, -beta, -floor)
		}
		if s.halted {
			return alpha
		}
		if value > best {
			if best, bestMove = value, c.Move; best >= beta {
				break
			}
		}
	}
	s.table.store(bucket, b, draft, alpha, beta, best, bestMove)
	return best
}

// frontier is a search of depth one, which is too cheap for ordering or the table to pay.
func (s *Searcher) frontier(b reversi.Board, moves reversi.Squares, beta int) int {
	s.nodes++
	best := -beyond
	for i := range kernel.Expand(b, moves, &s.leaves) {
		if best = max(best, -s.search(s.leaves[i].Board, s.leaves[i].Moves, 0, -beyond, beyond)); best >= beta {
			break
		}
	}
	return best
}

// transposed looks for a move that the table already knows to reach beta.
func (s *Searcher) transposed(children []kernel.Child, d draft, beta int) (value int, move reversi.Square) {
	for i := range children {
		s.table.prefetch(children[i].Board)
	}
	for i := range children {
		c := &children[i]
		if e := s.table.bucket(c.Board).find(c.Board); e != nil && -int(e.upper) >= beta && e.draft.answers(d) {
			return -int(e.upper), c.Move
		}
	}
	return 0, reversi.Pass
}

// ceiling is a margin that the mover cannot pass, for the other's stable discs. They are counted only where that may reach alpha.
func ceiling(b reversi.Board, alpha int) int {
	if alpha < 2*b.Empty().Count() || squares-2*b.Other.Count() > alpha {
		return squares
	}
	return squares - 2*kernel.Stable(b).Count()
}
