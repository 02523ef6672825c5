package search

import "github.com/herna-hall/herna/internal/games/five/engine/board"

// node is the alpha-beta search. It prunes a move only once another has
// avoided a forced loss, so a proof never rests on a pruned defence.
func (s *Searcher) node(depth, ply, alpha, beta int) int {
	b := s.board
	if s.visit() || b.Vacant() == 0 {
		return 0
	}
	if score := s.outcome(ply); score != 0 {
		return score
	}
	if ply >= maxPly {
		return s.value()
	}
	here, them := &s.stack[ply], b.Turn().Other()
	here.forced = b.Rule() == board.Pente && s.winsNext(them)
	if !here.forced && b.Count(them, board.Five) > 0 {
		b.Play(b.Find(them, board.Five))
		score := -s.node(depth, ply+1, -beta, -alpha)
		b.Undo()
		return score
	}
	if alpha >= Win-ply-3 && depth > 0 {
		return alpha // no faster win is left to find
	}
	if here.forced {
		if known, score := s.table.probe(b.Hash(), ply); known.answers(score, depth, alpha, beta) {
			return score
		}
		return s.expand(depth, ply, alpha, beta)
	}

	g := s.glance()
	value := s.corrected(g, b.Turn(), b.Last())
	score, settled := s.settle(g, b.Hash(), value, depth, ply, alpha, beta)
	if !settled && !g.fourless {
		if win := s.attack(ply); win > 0 {
			s.table.store(b.Hash(), ply, max(depth, 0), win, atLeast, board.Pass)
			score, settled = win, win >= beta || beta-alpha == 1 || depth <= 0
		} else {
			g.fourless = !s.stopped
			score, settled = s.settle(g, b.Hash(), value, depth, ply, alpha, beta)
		}
	}
	if settled || s.stopped {
		return score
	}
	score = s.expand(depth, ply, alpha, beta)
	if !s.stopped && (score > max(value, alpha) || score < min(value, beta)) {
		s.correct(score-value, depth)
	}
	return score
}

// expand searches a node's moves, and remembers the result.
func (s *Searcher) expand(depth, ply, alpha, beta int) int {
	known, _ := s.table.probe(s.board.Hash(), ply)
	best, move := s.branch(depth, ply, alpha, beta, known.move)
	if !s.stopped {
		s.table.store(s.board.Hash(), ply, depth, best, boundOf(best, alpha, beta), move)
	}
	return best
}

// branch searches a node's moves, and names the best if it raised alpha.
func (s *Searcher) branch(depth, ply, alpha, beta int, first board.Point) (int, board.Point) {
	b, here := s.board, &s.stack[ply]
	us, narrowed, principal := b.Turn(), here.forced || b.MustDefend(), beta-alpha > 1
	best, bestMove, mostTried := -Win+ply+4, board.Pass, board.Points
	if b.Rule() == board.Pente {
		if best = -Win + ply + 2; !s.exhaustive && !narrowed {
			mostTried = mostPenteDefences(depth)
		}
	}
	moves := picker{first: first}
	for tried := range mostTried {
		p, surprise := moves.next(s, here)
		if p == board.Pass && tried == 0 && !narrowed {
			return 0, board.Pass // only fouls or remote points are left
		}
		if p == board.Pass || tried > 0 && best > -Winning && unpromising(depth, tried, surprise) {
			break
		}
		next, less := depth-s.cost(here, p), reduction(depth, tried, surprise, principal)
		score := s.child(p, next, less, ply+1, alpha, beta, tried == 0)
		if s.stopped {
			return 0, board.Pass
		}
		if best = max(best, score); score > alpha {
			alpha, bestMove = score, p
		}
		if alpha >= beta {
			s.reward(us, p, moves.tried(here), depth)
			break
		}
	}
	if s.exhaustive && best <= -Winning && best < beta && !narrowed {
		best = max(best, s.remote(depth-onePly, ply))
	}
	return best, bestMove
}

// child scores a move: first less deeply and only against alpha, then in earnest if it may be better.
func (s *Searcher) child(p board.Point, depth, less, ply, alpha, beta int, eldest bool) (score int) {
	if eldest {
		if score, ok := s.foresee(p, depth, ply, -beta, -alpha); ok && !s.visit() {
			return -score
		}
	} else if score, ok := s.foresee(p, depth-less, ply, -alpha-1, -alpha); ok && -score <= alpha && !s.visit() {
		return -score
	}
	s.board.Play(p)
	defer s.board.Undo()
	if !eldest {
		score = -s.node(depth-less, ply, -alpha-1, -alpha)
		if score > alpha && less > 0 && score < Winning {
			score = -s.node(depth, ply, -alpha-1, -alpha)
		}
		if score <= alpha || score >= beta {
			return score
		}
	}
	return -s.node(depth, ply, -beta, -alpha)
}

// remote tries the defences that are otherwise taken to be useless, until one holds.
func (s *Searcher) remote(depth, ply int) int {
	b, best := s.board, -infinity
	points := b.Remote(nil)
	if b.Rule() == board.Renju && !b.Passed() {
		points = append(points, board.Pass)
	}
	for _, p := range points {
		if p != board.Pass && b.Forbidden(p) {
			continue
		}
		b.Play(p)
		score := -s.node(depth, ply+1, Winning-1, Winning)
		if b.Undo(); p == board.Pass {
			score = min(score, 0) // a second pass would draw
		}
		if best = max(best, score); best > -Winning {
			break
		}
	}
	return best
}
