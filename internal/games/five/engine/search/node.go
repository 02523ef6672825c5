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
	if depth <= 0 && !here.forced {
		return s.leaf(ply, beta)
	}
	if alpha >= Win-ply-3 {
		return alpha // no faster win is left to find
	}

	principal := beta-alpha > 1
	known, knownScore := s.table.probe(b.Hash(), ply)
	decided := knownScore >= max(beta, Winning) || knownScore <= min(alpha, -Winning) // and so true at any depth
	if known.settles(knownScore, alpha, beta) && (decided || !principal && int(known.depth) >= depth) {
		return knownScore
	}
	value := s.corrected()
	estimate := value
	if known.settles(knownScore, estimate, estimate) && !Decided(knownScore) {
		estimate = knownScore
	}
	// A bound beyond any value asks only about a forced result. Halfway to it is no score, and would block the proof.
	prunes := !principal && max(beta, -beta) < maxValue && !here.forced
	if prunes && estimate-futility(depth, b.Threatened()) >= beta {
		return (estimate + beta) / 2
	}
	if known.bound == 0 {
		if win := s.attack(ply); win > 0 {
			s.table.store(b.Hash(), ply, depth, win, atLeast, board.Pass)
			if win >= beta || !principal {
				return win
			}
		}
	}
	if prunes && estimate+razor(depth) <= alpha {
		return estimate
	}

	best, move := s.branch(depth, ply, alpha, beta, known.move)
	if !s.stopped {
		s.table.store(b.Hash(), ply, depth, best, boundOf(best, alpha, beta), move)
		if depth > 0 && (best > max(value, alpha) || best < min(value, beta)) {
			s.correct(best-value, depth)
		}
	}
	return best
}

// leaf scores a position where the search ends: its value, unless the mover
// wins by continuous fours.
func (s *Searcher) leaf(ply, beta int) int {
	value := s.corrected()
	if value < beta {
		if win := s.attack(ply); win > 0 {
			return win
		}
	}
	return value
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
		b.Play(p)
		score := s.child(next, less, ply+1, alpha, beta, tried == 0)
		b.Undo()
		if s.stopped {
			return 0, board.Pass
		}
		if best = max(best, score); score > alpha {
			alpha, bestMove = score, p
		}
		if alpha >= beta {
			here.killer = p
			s.reward(us, p, moves.tried(here), depth)
			break
		}
	}
	if s.exhaustive && best <= -Winning && best < beta && !narrowed {
		best = max(best, s.remote(depth-onePly, ply))
	}
	return best, bestMove
}

// child scores the move just played: first less deeply and only against
// alpha, then in earnest if it may be better.
func (s *Searcher) child(depth, less, ply, alpha, beta int, eldest bool) int {
	if !eldest {
		score := -s.node(depth-less, ply, -alpha-1, -alpha)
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
	if b.Rule() == board.Renju && b.Last() != board.Pass {
		points = append(points, board.Pass)
	}
	for _, p := range points {
		if p != board.Pass && b.Forbidden(p) {
			continue
		}
		b.Play(p)
		best = max(best, -s.node(depth, ply+1, Winning-1, Winning))
		b.Undo()
		if best > -Winning {
			break
		}
	}
	return best
}
