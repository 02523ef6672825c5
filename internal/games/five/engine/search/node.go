package search

import (
	"math"

	"github.com/herna-hall/herna/internal/games/five/engine/board"
)

// How selective the search is. Margins are in score, costs in fractions of a
// ply, and surprise is how much less a move promises than the best.
const (
	// A node is cut when its value exceeds beta by this much.
	futility, futilityPerPly, futilityThreatened = 25, 40, 60
	// And when it falls short of alpha by this much, growing with the square of the depth.
	razor, razorGrowth = 70, 20
	// Moves beyond this surprise, or this many, are pruned.
	mostSurprise, surprisePerPly, fewestMoves = 16, 6, 3

	defenceCost  = 5 // of answering an open three; other moves cost onePly
	unguidedCost = 8 // of a deep node with no remembered move
	lateCost     = 5 // for each unit of log(depth) times log(moves tried)
	surpriseCost = 9 // for each board.PromiseScale of surprise
)

// node is the alpha-beta search. It prunes a move only once another has
// avoided a forced loss, so a forced result never rests on a pruned defence.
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
	here := &s.stack[ply]
	if them := b.Turn().Other(); b.Count(them, board.Five) > 0 {
		here.value = -s.stack[ply-1].value
		b.Play(b.Find(them, board.Five))
		score := -s.node(depth, ply+1, -beta, -alpha)
		b.Undo()
		return score
	}
	here.value = s.value()
	if depth <= 0 {
		return s.leaf(ply, here.value, beta)
	}
	if alpha >= Win-ply-5 {
		return alpha // no faster win is left to find
	}

	principal := beta-alpha > 1
	known, knownScore := s.table.probe(b.Hash(), ply)
	forced := knownScore >= max(beta, Winning) || knownScore <= min(alpha, -Winning) // and so true at any depth
	if known.settles(knownScore, alpha, beta) && (forced || !principal && int(known.depth) >= depth) {
		return knownScore
	}
	if known.bound == 0 {
		if win := s.fours(ply, board.Pass, 0); win > 0 {
			s.table.store(b.Hash(), ply, depth, win, atLeast, board.Pass)
			if win >= beta || !principal {
				return win
			}
		}
	}
	if !principal && !Decided(beta) {
		estimate := here.value
		if known.settles(knownScore, estimate, estimate) && !Decided(knownScore) {
			estimate = knownScore
		}
		margin := futility + futilityPerPly*depth/onePly
		if b.Threatened() {
			margin += futilityThreatened
		}
		if estimate-margin >= beta {
			return (estimate + beta) / 2
		}
		if estimate+razor+razorGrowth*depth*depth/(onePly*onePly) <= alpha {
			return estimate
		}
	}
	if known.move == board.Pass && depth >= 4*onePly {
		depth -= unguidedCost
	}

	best, move := s.branch(depth, ply, alpha, beta, known.move)
	if !s.stopped {
		s.table.store(b.Hash(), ply, depth, best, boundOf(best, alpha, beta), move)
	}
	return best
}

// branch searches a node's moves, and names the best if it raised alpha.
func (s *Searcher) branch(depth, ply, alpha, beta int, first board.Point) (int, board.Point) {
	b, here := s.board, &s.stack[ply]
	us, threatened, principal := b.Turn(), b.Threatened(), beta-alpha > 1
	best, bestMove := -Win+ply+4, board.Pass
	next := depth - onePly
	if threatened {
		next = depth - defenceCost
	}
	moves := picker{first: first}
	for tried := 0; ; tried++ {
		p, surprise := moves.next(s, here)
		if p == board.Pass {
			if tried == 0 && !threatened {
				return 0, board.Pass // only fouls or remote points are left
			}
			break
		}
		less := 0
		if tried > 0 {
			less = reduction(depth, tried, surprise)
			if principal {
				less = less * 5 / 8
			}
			if best > -Winning && unpromising(depth, tried, surprise) {
				break
			}
		}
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
	if s.exhaustive && best <= -Winning && best < beta && !threatened {
		best = max(best, s.remote(next, ply))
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
		best = max(best, -s.below(depth, ply+1, Winning-1, Winning))
		b.Undo()
		if best > -Winning {
			break
		}
	}
	return best
}

func unpromising(depth, tried, surprise int) bool {
	return surprise > mostSurprise+surprisePerPly*depth/onePly || tried >= fewestMoves+depth/onePly+depth*depth/(4*onePly*onePly)
}

// logarithms are natural, in sixteenths.
var logarithms = func() (table [64]int) {
	for i := 1; i < len(table); i++ {
		table[i] = int(16 * math.Log(float64(i)))
	}
	return table
}()

// reduction is how much less deeply a move is searched for coming late, and
// for promising less than the best.
func reduction(depth, tried, surprise int) int {
	return logarithms[min(depth/onePly+1, 63)]*logarithms[min(tried+1, 63)]*lateCost/(16*16) + max(surprise, 0)*surpriseCost/board.PromiseScale
}
