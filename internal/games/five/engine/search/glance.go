package search

import (
	"math/bits"

	"github.com/herna-hall/herna/internal/games/five/engine/board"
)

// glance is what a position shows without a search, if nothing in it is forced. Half
// of a search's positions have been met before, and most of those need no more than this.
type glance struct {
	check      uint32
	value      int16
	threatened bool
	// fourless is set once the mover has been found to have no win by fours.
	fourless bool
}

const glanceBytes = 8

func (t *table) glanceAt(hash uint64) (*glance, uint32) {
	hash ^= t.salt
	index, _ := bits.Mul64(hash, uint64(len(t.glances)))
	return &t.glances[index], uint32(hash) | 1
}

// glance looks at the position on the board.
func (s *Searcher) glance() *glance {
	g, check := s.table.glanceAt(s.board.Hash())
	if g.check != check {
		*g = glance{check: check, value: int16(s.value()), threatened: s.board.Threatened()}
	}
	return g
}

// foresee gives the node's score after a move without making it, if what is remembered settles that.
func (s *Searcher) foresee(p board.Point, depth, ply, alpha, beta int) (int, bool) {
	hash, ok := s.board.HashAfter(p)
	g, check := s.table.glanceAt(hash)
	if !ok || g.check != check {
		return 0, false
	}
	return s.settle(g, hash, s.corrected(g, s.board.Turn().Other(), p), depth, ply, alpha, beta)
}

// settle gives a node's score if its moves need no search.
func (s *Searcher) settle(g *glance, hash uint64, value, depth, ply, alpha, beta int) (int, bool) {
	if depth <= 0 {
		return value, value >= beta || g.fourless
	}
	known, score := s.table.probe(hash, ply)
	if known.answers(score, depth, alpha, beta) {
		return score, true
	}
	// A bound beyond any value asks only about a forced result. Halfway to it is no score, and would block the proof.
	if beta-alpha > 1 || max(beta, -beta) >= maxValue {
		return 0, false
	}
	if known.settles(score, value, value) && !Decided(score) {
		value = score
	}
	if value-futility(depth, g.threatened) >= beta {
		return (value + beta) / 2, true
	}
	return value, g.fourless && value+razor(depth, g.threatened) <= alpha
}
