package proof

import (
	"slices"

	"github.com/herna-hall/herna/internal/games/five/engine/board"
)

// attack proves a win for the side to move. It may leave out any move, since one is enough.
func (s *Solver) attack(r reach) *Line {
	us, them := s.Turn(), s.Turn().Other()
	switch {
	case s.Count(us, board.Five) > 0:
		return &Line{Move: s.Find(us, board.Five), Length: 1}
	case r.moves < 2 || s.Exhausted() || s.Count(them, board.Five) > 1:
		return nil
	case s.Count(them, board.Five) == 1:
		return s.threaten(s.Find(them, board.Five), r)
	case r.threats == 0 && !s.HasFours(us):
		return nil
	}
	key := s.Hash() + uint64(r.threats)*0x9e3779b97f4a7c15 //nolint:gosec // not negative
	known := &s.table[key%tableSize]
	if known.key == key && known.age == s.age {
		if known.won != nil && known.won.Length <= r.moves {
			return known.won
		} else if known.failed >= r.moves {
			return nil
		}
	}
	line := s.anyThreat(r)
	switch {
	case line != nil:
		*known = memory{key: key, age: s.age, won: line}
		s.wins++
		s.credit[us][line.Move] = s.wins
	case !s.Exhausted():
		*known = memory{key: key, age: s.age, failed: r.moves}
	}
	return line
}

func (s *Solver) anyThreat(r reach) *Line {
	if r.threats > 0 {
		if line := s.attack(reach{r.moves, r.threats - 1}); line != nil {
			return line
		}
	}
	var buffer [128]board.Point
	for _, move := range s.threats(buffer[:0], r) {
		if line := s.threaten(move, r); line != nil {
			return line
		}
	}
	return nil
}

// threats lists the moves worth trying in an attack, the likeliest first.
func (s *Solver) threats(list []board.Point, r reach) []board.Point {
	us := s.Turn()
	switch {
	case r.threats == 0 || r.moves < 3:
		list = s.Fours(us, list)
	case s.Threatened():
		list = s.Defences(list)
	default:
		list = slices.DeleteFunc(s.Candidates(list), func(p board.Point) bool { return s.Threat(us, p) == board.Quiet })
	}
	rank := func(p board.Point) int {
		if s.Threat(us, p) == board.OpenFour {
			return 1 << 30
		}
		return int(s.credit[us][p])<<4 + int(s.Threat(us, p))
	}
	slices.SortStableFunc(list, func(p, q board.Point) int { return rank(q) - rank(p) })
	return list
}

// threaten proves that a move wins.
func (s *Solver) threaten(move board.Point, r reach) *Line {
	if r.moves--; s.Threat(s.Turn(), move) < board.Four {
		r.threats--
	}
	if r.threats < 0 || s.Forbidden(move) {
		return nil
	}
	return s.try(move, s.defend, r).after(move, 1)
}

// quickest is attack, repeated for as long as it finds a shorter win.
func (s *Solver) quickest(r reach) (line *Line) {
	for next := s.attack(r); next != nil && (line == nil || next.Length < line.Length); next = s.attack(r) {
		line, r.moves = next, next.Length-1
	}
	return line
}
