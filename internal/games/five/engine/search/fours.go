package search

import "github.com/herna-hall/herna/internal/games/five/engine/board"

// outcome recognises the positions that are won or lost beyond doubt, and
// gives zero for the rest. The caller must still block a four.
func (s *Searcher) outcome(ply int) int {
	b := s.board
	us, them := b.Turn(), b.Turn().Other()
	fouls := b.Rule() == board.Renju && us == board.Black
	switch fives := b.Count(them, board.Five); {
	case b.Count(us, board.Five) > 0, b.Rule() == board.Pente && s.winsNext(us):
		return Win - ply - 1
	case b.Rule() == board.Pente:
		return 0
	case fives > 1, fives == 1 && fouls && b.Forbidden(b.Find(them, board.Five)):
		return -Win + ply + 2
	case fives == 1:
		return 0
	case b.Count(us, board.OpenFour) > 0:
		return Win - ply - 3
	case fouls, b.MayFoul(them): // Black's threes may be false, and White's stone may make a foul a legal four
		return 0
	case b.Count(us, board.FourThree) > 0 && s.fourThreeWins(),
		b.Count(us, board.DoubleThree) > 0 && !b.HasFours(them):
		return Win - ply - 5
	}
	return 0
}

// fourThreeWins reports whether some four-three cannot be blocked with a four.
func (s *Searcher) fourThreeWins() bool {
	b, us := s.board, s.board.Turn()
	for _, p := range b.Fours(us, s.points[:0]) {
		if b.Threat(us, p) == board.FourThree && b.Threat(us.Other(), b.Block(us, p)) < board.Four {
			return true
		}
	}
	return false
}

// attack gives the score of the mover's win by continuous fours, or zero.
func (s *Searcher) attack(ply int) int {
	if s.board.Rule() == board.Pente {
		return s.penteFours(ply, board.Pass, 0)
	}
	return s.fours(ply, board.Pass, 0)
}

const mostFours = 16

// fours gives the score of a win by continuous fours, or zero. Each four
// after the first must build on the one before.
func (s *Searcher) fours(ply int, after board.Point, played int) int {
	b := s.board
	us, them := b.Turn(), b.Turn().Other()
	var buffer [48]board.Point
	points, least := buffer[:0], board.FourPlus
	switch {
	case played >= mostFours || !b.HasFours(us):
		return 0
	case b.Count(them, board.Five) > 0:
		points, least, after = append(points, b.Find(them, board.Five)), board.Four, board.Pass
	case b.Rule() == board.Renju && us == board.White: // any four may need a forbidden block
		points, least = b.Fours(us, points), board.Four
	case b.Count(us, board.FourPlus)+b.Count(us, board.FourThree) > 0:
		points = b.Fours(us, points)
	}
	for _, p := range points {
		threat := b.Threat(us, p)
		if threat < least || after != board.Pass && threat < board.FourThree && !board.Relate(p, after).InLine() || b.Forbidden(p) {
			continue
		}
		if s.visit() {
			return 0
		}
		b.Play(p)
		score := -s.outcome(ply + 1)
		if score == 0 {
			b.Play(b.Find(us, board.Five))
			if score = s.outcome(ply + 2); score == 0 && (threat > board.Four || b.Count(them, board.Five) > 0) {
				score = s.fours(ply+2, p, played+1)
			}
			b.Undo()
		}
		b.Undo()
		if score > 0 {
			return score
		}
	}
	return 0
}
