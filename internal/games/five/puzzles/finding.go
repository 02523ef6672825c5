package puzzles

import (
	"cmp"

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

// parry gives a reply to a move after which no win is found, or none. It proves nothing.
func parry(s *proof.Solver, move board.Point) []board.Point {
	s.Play(move)
	defer s.Undo()
	threat, _ := danger(s, mostThreats, moveNodes)
	if threat == nil {
		return nil
	}
	until := s.Spent + positionNodes
	for _, reply := range s.Likeliest(threat) {
		if s.Spent > until {
			break
		}
		s.Play(reply)
		win, _ := winning(s, mostThreats, 4*moveNodes)
		s.Undo()
		if win == nil {
			return []board.Point{reply}
		}
	}
	return nil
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
