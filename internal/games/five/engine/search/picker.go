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
	switch {
	case here.forced:
		points = s.answers(points)
	case b.MustDefend():
		points = b.Defences(points)
	default:
		points = b.Candidates(points)
	}
	here.moves = b.Promises(here.moves[:0], points)
	history := &s.history[b.Turn()&1]
	for i, m := range here.moves {
		here.moves[i] = board.NewMove(m.Point(), m.Promise()+int(history[m.Point()])*historyBonus/mostHistory)
	}
}
