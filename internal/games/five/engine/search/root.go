package search

import (
	"slices"

	"github.com/herna-hall/herna/internal/games/five/engine/board"
)

// rootMoves lists the legal moves worth a search, most promising first.
func (s *Searcher) rootMoves(among []board.Point) []board.Move {
	b := s.board
	choices := [][]board.Point{among}
	if among == nil {
		choices = [][]board.Point{s.urgent(), b.Candidates(nil), centre(b), b.Empties(nil)}
	}
	for _, points := range choices {
		moves := b.Promises(nil, points)
		if i := slices.IndexFunc(moves, func(m board.Move) bool { return s.winsAtOnce(m.Point()) }); i >= 0 {
			return moves[i : i+1]
		}
		if len(moves) > 0 {
			slices.Sort(moves)
			slices.Reverse(moves)
			return moves
		}
	}
	return nil
}

// urgent lists the only moves that matter, if a five or an open four is at stake.
func (s *Searcher) urgent() []board.Point {
	b := s.board
	if b.Rule() == board.Pente {
		if !s.winsNext(b.Turn()) && s.winsNext(b.Turn().Other()) {
			return s.answers(nil)
		}
		return nil
	}
	for _, c := range [2]board.Colour{b.Turn(), b.Turn().Other()} {
		if b.Count(c, board.Five) > 0 {
			return []board.Point{b.Find(c, board.Five)}
		}
	}
	if b.Threatened() {
		return b.Defences(nil)
	}
	return nil
}

func centre(b *board.Board) []board.Point {
	if middle := b.Size() / 2; b.IsEmpty(middle, middle) {
		return []board.Point{board.At(middle, middle)}
	}
	return nil
}

func (s *Searcher) winsAtOnce(p board.Point) bool {
	b, us := s.board, s.board.Turn()
	return b.Threat(us, p) == board.Five ||
		b.Rule() == board.Pente && b.Pairs(us)+b.Takes(us, p) >= board.PairsToWin
}

// deepen searches to one depth, in a window that widens until it holds the score.
func (s *Searcher) deepen(moves []board.Move, depth int, result *Result) {
	alpha, beta, margin := -infinity, infinity, window
	if depth > 3*onePly && !Decided(result.Score) {
		alpha, beta = result.Score-margin, result.Score+margin
	}
	for {
		score := s.root(moves, depth, alpha, beta)
		// A round that is cut short may have seen only moves that lose.
		if result.Move = moves[0].Point(); score > alpha && (score > -Winning || !s.stopped) {
			result.Score = score
		}
		switch margin *= 2; {
		case s.stopped:
			return
		case score <= min(alpha, -Winning): // only the slowest loss is left to find
			result.Score, alpha = score, -infinity
		case score <= alpha:
			alpha = max(score-margin, -infinity)
		case score >= beta:
			beta = min(score+margin, infinity)
		default:
			result.Depth = depth / onePly
			return
		}
	}
}

// root searches the moves in order, bringing each that raises alpha to the front, and the first that may not lose.
func (s *Searcher) root(moves []board.Move, depth, alpha, beta int) int {
	b, best := s.board, -infinity
	top := slices.Max(moves).Promise()
	for i, m := range moves {
		if i > 0 && best > -Winning && top-m.Promise() > mostRootSurprise(depth) {
			continue
		}
		b.Play(m.Point())
		score, next := alpha+1, depth-onePly
		if i > 0 {
			less := reduction(depth, i, top-m.Promise(), false) / 2
			if score = -s.node(next-less, 1, -alpha-1, -alpha); score > alpha && less > 0 {
				score = -s.node(next, 1, -alpha-1, -alpha)
			}
		}
		if score > alpha {
			score = -s.node(next, 1, -beta, -alpha)
		}
		b.Undo()
		if !s.stopped && score > alpha || best <= -Winning && (s.stopped || score > -Winning) {
			copy(moves[1:i+1], moves[:i])
			moves[0] = m
		}
		if s.stopped {
			break
		}
		if best, alpha = max(best, score), max(alpha, score); alpha >= beta {
			break
		}
	}
	return best
}
