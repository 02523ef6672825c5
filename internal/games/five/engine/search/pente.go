package search

import "github.com/herna-hall/herna/internal/games/five/engine/board"

// Pente has a search of its own, because a capture can answer any threat.

// pairValues is the worth of having captured so many pairs.
var pairValues = [board.PairsToWin + 1]int{0, 170, 360, 600, 950, 2000}

// pairsAtStake counts the captures open to each side.
type pairsAtStake struct {
	points [2]int // where it can capture
	most   [2]int // the most pairs that one stone takes
}

// penteMoves adds what captures promise to moves. If the opponent is about to
// win, only blocks and captures are kept, unless there is none.
func (s *Searcher) penteMoves(moves []board.Move) ([]board.Move, pairsAtStake) {
	b := s.board
	us, them := b.Turn(), b.Turn().Other()
	var stake pairsAtStake
	answers := 0
	for i, m := range moves {
		p := m.Point()
		contacts := b.Contacts(p)
		for c, contact := range contacts {
			if contact.Takes > 0 {
				stake.points[c]++
				stake.most[c] = max(stake.most[c], int(contact.Takes))
			}
		}
		own, saves := contacts[us], int(contacts[them].Takes)
		promise := m.Promise() + int(own.Takes)*(36+4*b.Pairs(us)) + saves*(22+4*b.Pairs(them)) + int(own.Attacks)*12 - int(own.Exposes)*10
		moves[i] = board.NewMove(p, promise)
		if own.Takes > 0 || saves > 0 || b.Threat(them, p) == board.Five || b.Threat(us, p) == board.Five {
			moves[i], moves[answers] = moves[answers], moves[i]
			answers++
		}
	}
	if answers > 0 && s.aboutToWin(them, stake) {
		moves = moves[:answers]
	}
	return moves, stake
}

func (s *Searcher) aboutToWin(c board.Colour, stake pairsAtStake) bool {
	return s.board.Count(c, board.Five) > 0 || s.board.Pairs(c)+stake.most[c] >= board.PairsToWin
}

func (s *Searcher) penteValue(stake pairsAtStake) int {
	b := s.board
	us, them := b.Turn(), b.Turn().Other()
	gain := func(c board.Colour) int {
		return pairValues[min(b.Pairs(c)+stake.most[c], board.PairsToWin)] - pairValues[b.Pairs(c)]
	}
	value := max(-900, min(900, s.value()*2/3)) + pairValues[b.Pairs(us)] - pairValues[b.Pairs(them)]
	return value + gain(us)*2/3 - gain(them)*min(stake.points[them], 3)/4
}

func (s *Searcher) pente(depth, ply, alpha, beta int) int {
	b, here := s.board, &s.stack[ply]
	us, them := b.Turn(), b.Turn().Other()
	switch {
	case s.visit():
		return 0
	case b.Count(us, board.Five) > 0:
		return Win - ply - 1
	}
	known, knownScore := s.table.probe(b.Hash(), ply)
	if beta-alpha == 1 && int(known.depth) >= depth && known.settles(knownScore, alpha, beta) {
		return knownScore
	}
	here.moves = b.Promises(here.moves[:0], b.Candidates(s.points[:0]))
	moves, stake := s.penteMoves(here.moves)
	if s.aboutToWin(us, stake) {
		return Win - ply - 1
	}
	forced, value := s.aboutToWin(them, stake), s.penteValue(stake)
	next := depth - onePly
	switch {
	case len(moves) == 0 || ply >= maxPly:
		return value
	case forced:
		next = depth - onePly/4
	case b.Count(us, board.OpenFour) > 0 && depth > -2*onePly: // see whether a capture answers it
	case depth <= 0, beta-alpha == 1 && !Decided(beta) && !b.Threatened() && value-100-6*depth >= beta:
		return value
	case b.Threatened():
		next = depth - onePly/2
	}
	for i, m := range moves {
		if m.Point() == known.move {
			moves[i] = board.NewMove(known.move, 1000)
		}
	}
	best, move := s.penteBranch(moves, next, ply, alpha, beta)
	if depth <= 0 && !forced {
		best = max(best, value)
	}
	if s.exhaustive && best <= -Winning && best < beta && !forced {
		best = max(best, s.remote(next, ply))
	}
	if !s.stopped {
		s.table.store(b.Hash(), ply, depth, best, boundOf(best, alpha, beta), move)
	}
	return best
}

func (s *Searcher) penteBranch(moves []board.Move, depth, ply, alpha, beta int) (int, board.Point) {
	best, bestMove := -infinity, board.Pass
	width := max(6+2*depth/onePly, 3)
	for i := 0; i < len(moves) && alpha < beta && (i < width || best <= -Winning && (s.exhaustive || i < 3*width)); i++ {
		p := takeBest(moves[i:]).Point()
		s.board.Play(p)
		score := alpha + 1
		if i > 0 {
			score = -s.pente(depth-reduction(max(depth, 0), i, 0), ply+1, -alpha-1, -alpha)
		}
		if score > alpha {
			score = -s.pente(depth, ply+1, -beta, -alpha)
		}
		s.board.Undo()
		if best = max(best, score); score > alpha {
			alpha, bestMove = score, p
		}
	}
	return best, bestMove
}
