package puzzles

import (
	"cmp"
	"slices"

	"github.com/herna-hall/herna/internal/games/five/engine/board"
	"github.com/herna-hall/herna/internal/games/five/puzzles/proof"
)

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
