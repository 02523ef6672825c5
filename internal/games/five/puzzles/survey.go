package puzzles

import (
	"cmp"
	"slices"

	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/internal/games/five/puzzles/proof"
)

const (
	// mostThreats is how many moves less than fours a proof may have along one line.
	mostThreats = 4
	// A proof gets moveNodes at each number of threats. Where every move is weighed it gets only
	// surveyNodes: most positions have a move that stays open, and are best given up soon.
	moveNodes, surveyNodes = 3_000, 500
	// polishNodes go to a line that is shown.
	polishNodes = 10_000
	// positionNodes bound the weighing of all the moves in one position.
	positionNodes = 60_000
)

// finding is what is proven of a move: with no line, nothing, unless it is a five.
type finding struct {
	move    board.Point
	wins    bool
	threats int
	line    *proof.Line // after the move
}

func (f finding) decided() bool { return f.wins || f.line != nil }

// length counts the winner's moves after it.
func (f finding) length() int {
	if f.line == nil {
		return 0
	}
	return int(f.line.Length)
}

// allThreats counts the move itself among the threats of its win, unless it is a four.
func (f finding) allThreats(s *proof.Solver) int {
	if s.Threat(s.Turn(), f.move) < board.Four {
		return f.threats + 1
	}
	return f.threats
}

// plain tells of a winning move that nothing is left to find: it has made a trap, a four and a three, two threes, or better.
func (f finding) plain() bool { return f.length() <= 1 || f.length() == 2 && !f.line.Trap }

// weigh tries to prove that a move which is no foul wins or loses, with as few threats as it can.
func weigh(s *proof.Solver, move board.Point, most, nodes int) finding {
	if move != board.Pass && s.Threat(s.Turn(), move) == board.Five {
		return finding{move: move, wins: true}
	}
	s.Play(move)
	defer s.Undo()
	mayLose, mayWin := true, move != board.Pass // the opponent could pass too, and draw
	for threats := range most + 1 {
		if mayLose {
			if line := s.Wins(threats, nodes); line != nil {
				return finding{move, false, threats, line}
			}
			mayLose = !s.Exhausted()
		}
		if mayWin {
			if line := s.Loses(threats, nodes); line != nil {
				return finding{move, true, threats, line}
			}
			mayWin = !s.Exhausted()
		}
	}
	return finding{move: move}
}

func polish(s *proof.Solver, f finding) finding {
	if f.line != nil {
		s.Play(f.move)
		f.line = cmp.Or(s.Polish(!f.wins, f.threats, polishNodes), f.line)
		s.Undo()
	}
	return f
}

// winning proves a win for the side to move, with as few threats as it can.
func winning(s *proof.Solver, most, nodes int) (line *proof.Line, threats int) {
	for ; threats <= most; threats++ {
		if line = s.Wins(threats, nodes); line != nil || s.Exhausted() {
			break
		}
	}
	return line, threats
}

// danger is the opponent's win if the side to move lets go.
func danger(s *proof.Solver, most, nodes int) (line *proof.Line, threats int) {
	s.Play(board.Pass)
	defer s.Undo()
	return winning(s, most, nodes)
}

// survey is what is proven of all the moves in a position.
type survey struct {
	winners []finding // the best first
	open    []board.Point
	// lures counts the wrong moves that look right: they stop the plainest threat, or are threats themselves.
	lures int
	// subtlest is the lure whose refutation needs the most threats, and then the most moves.
	subtlest finding
}

// surveyAll weighs every legal move. It fails if letting go is not proven to lose, if more than
// so many moves stay open or win, or if one stays open while another wins.
func surveyAll(s *proof.Solver, mostOpen, mostWinners int) (v survey, ok bool) {
	threat, threats := danger(s, mostThreats, surveyNodes)
	if threat == nil {
		return v, false
	}
	moves, until := s.Likeliest(threat), s.Spent+positionNodes
	if us := s.Turn(); s.Threatened() && s.Count(us, board.Five)+s.Count(us.Other(), board.Five) == 0 {
		moves = slices.DeleteFunc(s.Defences(moves[:0]), s.Forbidden) // the others let the open four be made
	}
	for _, move := range moves {
		switch f := weigh(s, move, mostThreats, surveyNodes); {
		case f.wins:
			v.winners = append(v.winners, f)
		case !f.decided():
			v.open = append(v.open, move)
		case f.threats > threats || f.line.Length > threat.Length || s.Threat(s.Turn(), move) >= board.Four:
			if v.lures++; cmp.Or(f.threats-v.subtlest.threats, f.length()-v.subtlest.length()) > 0 {
				v.subtlest = f
			}
		}
		if len(v.open) > mostOpen || len(v.winners) > mostWinners || len(v.open) > 0 && len(v.winners) > 0 || s.Spent > until {
			return v, false
		}
	}
	v.rank(s)
	return v, true
}

// surveyThreats weighs the fours and threes alone, or the block of a four. The other moves are left to the judge.
func surveyThreats(s *proof.Solver, mostWinners int) (v survey, ok bool) {
	win, threats := winning(s, mostThreats-1, moveNodes)
	if win == nil {
		return v, false
	}
	until := s.Spent + positionNodes
	for _, move := range s.Candidates(nil) {
		if s.Forbidden(move) || s.Threat(s.Turn(), move) == board.Quiet && s.Threat(s.Turn().Other(), move) < board.OpenFour {
			continue
		}
		if f := weigh(s, move, threats, moveNodes); f.wins {
			v.winners = append(v.winners, f)
		} else {
			v.lures++
		}
		if len(v.winners) > mostWinners || s.Spent > until {
			return v, false
		}
	}
	v.rank(s)
	return v, len(v.winners) > 0
}

func (v *survey) rank(s *proof.Solver) {
	fewest := mostThreats + 1
	for _, f := range v.winners {
		fewest = min(fewest, f.allThreats(s))
	}
	for i, f := range v.winners {
		if f.allThreats(s) == fewest { // no other can come first
			v.winners[i] = polish(s, f)
		}
	}
	slices.SortFunc(v.winners, func(a, b finding) int {
		return cmp.Or(a.allThreats(s)-b.allThreats(s), a.length()-b.length(), cmp.Compare(a.move, b.move))
	})
}
