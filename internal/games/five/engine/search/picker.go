package search

import "github.com/herna-hall/herna/internal/games/five/engine/board"

// picker hands out a node's moves, best first. The remembered move comes
// before any list is made, since it usually ends the node.
type picker struct {
	first  board.Point
	stage  int
	handed int
	top    int
}

// next gives a move and how much less it promises than the best, or board.Pass.
func (k *picker) next(s *Searcher, here *level) (board.Point, int) {
	b := s.board
	if k.stage == 0 {
		k.stage++
		if p := k.first; p != board.Pass && b.IsEmpty(p.X(), p.Y()) && !b.Forbidden(p) {
			return p, 0
		}
	}
	if k.stage == 1 {
		k.stage++
		s.listMoves(here)
	}
	for k.handed < len(here.moves) {
		m := takeBest(here.moves[k.handed:])
		if k.handed++; k.handed == 1 {
			k.top = m.Promise()
		}
		if m.Point() != k.first {
			return m.Point(), k.top - m.Promise()
		}
	}
	return board.Pass, 0
}

// tried lists the moves handed out before the latest.
func (k *picker) tried(here *level) []board.Move { return here.moves[:max(k.handed-1, 0)] }

// takeBest swaps the best move to the front. Few are ever taken, so this beats sorting.
func takeBest(moves []board.Move) board.Move {
	best, at := moves[0], 0
	for i, m := range moves {
		if m > best {
			best, at = m, i
		}
	}
	moves[0], moves[at] = best, moves[0]
	return best
}

func (s *Searcher) listMoves(here *level) {
	b, points := s.board, s.points[:0]
	if b.Threatened() {
		points = b.Defences(points)
	} else {
		points = b.Candidates(points)
	}
	here.moves = b.Promises(here.moves[:0], points)
	history := &s.history[b.Turn()&1]
	for i, m := range here.moves {
		bonus := int(history[m.Point()]) * historyBonus / mostHistory
		if m.Point() == here.killer {
			bonus += killerBonus
		}
		here.moves[i] = board.NewMove(m.Point(), m.Promise()+bonus)
	}
}

// What the search has learnt adds at most this much to a move's promise.
const (
	killerBonus  = 12
	historyBonus = 16
	mostHistory  = 1024
)

// reward remembers that p refuted a move where the others had failed to.
func (s *Searcher) reward(c board.Colour, p board.Point, failed []board.Move, depth int) {
	bonus := min(depth*2, mostHistory/4)
	nudge := func(p board.Point, by int) {
		h := &s.history[c&1][p&1023]
		*h += int16(by - int(*h)*bonus/mostHistory)
	}
	nudge(p, bonus)
	for _, m := range failed[:min(len(failed), 8)] {
		nudge(m.Point(), -bonus)
	}
}
