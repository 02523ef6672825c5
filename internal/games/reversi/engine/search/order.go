package search

import (
	"github.com/herna-hall/herna/internal/games/reversi/engine/kernel"
	"github.com/herna-hall/herna/rules/reversi"
)

// hopeless is how far below alpha the order of moves stops mattering.
const hopeless = 12 * Disc

// replies counts a position's moves, and corners twice.
func replies(moves reversi.Squares) int { return moves.Count() + (moves & kernel.Corners).Count() }

// rank gives the lowest ranks to the moves that a shallow search likes, and that leave few replies to refute.
func (s *Searcher) rank(children []kernel.Child, depth, empties, alpha int, principal bool) {
	shallow, perReply := max(0, (depth-5)/3), Disc/4
	if depth == empties {
		shallow, perReply = max(0, (empties-12)/3), 3*Disc/2
	}
	if principal && depth > 6 {
		shallow += 2
	}
	held := s.certainty
	s.certainty = bold
	for i := range children {
		c := &children[i]
		value := s.search(c.Board, c.Moves, min(shallow, depth-2), -beyond, -alpha+hopeless)
		c.Rank = int32(value + perReply*replies(c.Moves))
	}
	s.certainty = held
}

// bringForward puts the child of the lowest rank first.
func bringForward(children []kernel.Child) {
	// With the index below the rank, the least is found without a branch.
	least := children[0].Rank << 6
	for i := 1; i < len(children); i++ {
		least = min(least, children[i].Rank<<6|int32(i))
	}
	children[0], children[least&63] = children[least&63], children[0]
}
