package proof

import (
	"slices"

	"github.com/herna-hall/herna/internal/games/five/engine/board"
)

// defend proves a loss for the side to move. It leaves out only moves that lose at once: a
// foul, or one that lets a five or an open four be made. The line never begins with a pass.
func (s *Solver) defend(r reach) *Line {
	us, them := s.Turn(), s.Turn().Other()
	switch {
	case s.Count(us, board.Five) > 0 || s.Exhausted():
		return nil
	case s.Count(them, board.Five) > 0:
		block := s.Find(them, board.Five)
		if s.Forbidden(block) {
			return &Line{Move: block, Length: 1, Trap: s.Count(them, board.Five) == 1}
		}
		return s.try(block, s.attack, r).after(block, 0)
	case s.Threatened():
		var buffer [64]board.Point
		return s.everyDefence(s.againstOpenFour(buffer[:0]), r)
	}
	// This is the pass of renju. In gomoku it only saves the work on a move that threatens nothing.
	threat := s.try(board.Pass, s.attack, r)
	if threat == nil {
		return nil
	}
	return s.everyDefence(s.Likeliest(threat), r)
}

// againstOpenFour has a legal move for the line to show even if none defends.
func (s *Solver) againstOpenFour(list []board.Point) []board.Point {
	us := s.Turn()
	list = slices.DeleteFunc(s.Defences(list), s.Forbidden)
	if !slices.ContainsFunc(list, func(p board.Point) bool { return s.Threat(us, p) < board.Four }) {
		var buffer [256]board.Point
		hopeless := s.Candidates(append(buffer[:0], s.Find(us.Other(), board.OpenFour)))
		if i := slices.IndexFunc(hopeless, func(p board.Point) bool { return s.Threat(us, p) < board.Four && !s.Forbidden(p) }); i >= 0 {
			list = append(list, hopeless[i])
		}
	}
	// Fours come last, so that one which only delays is never the line's defence.
	slices.SortStableFunc(list, func(p, q board.Point) int { return s.forcing(p) - s.forcing(q) })
	return list
}

func (s *Solver) forcing(p board.Point) int {
	if s.Threat(s.Turn(), p) >= board.Four {
		return 1
	}
	return 0
}

// Likeliest lists every point but the fouls, beginning with those that may stop a threat.
func (s *Solver) Likeliest(threat *Line) []board.Point {
	list, seen := make([]board.Point, 0, s.Vacant()), board.Set{}
	add := func(points []board.Point) {
		for _, p := range points {
			if !seen.Has(p) && s.IsEmpty(p.X(), p.Y()) && !s.Forbidden(p) {
				seen.Add(p)
				list = append(list, p)
			}
		}
	}
	var buffer [board.Points]board.Point
	add(threat.Moves())
	add(s.Fours(s.Turn(), buffer[:0]))
	add(s.Candidates(buffer[:0]))
	add(s.Empties(buffer[:0]))
	return list
}

// everyDefence gives the longest of the wins after the moves, or nil if one of them may hold.
func (s *Solver) everyDefence(moves []board.Point, r reach) *Line {
	var longest *Line
	stubborn := board.Pass
	for _, move := range moves {
		search := s.attack
		if s.forcing(move) > 0 {
			search = s.block
		}
		line := s.try(move, search, r)
		if line == nil {
			return nil
		}
		if s.neat && s.forcing(move) == 0 && (longest == nil || line.Length > longest.Length) {
			if quicker := s.try(move, s.quickest, r); quicker != nil {
				line = quicker
			}
		}
		if longest == nil || line.Length > longest.Length {
			longest, stubborn = line, move
		}
	}
	return longest.after(stubborn, 0)
}

// block is attack after the defender's four. The forced reply costs nothing of the reach, or idle fours would outlast any.
func (s *Solver) block(r reach) *Line {
	us, them := s.Turn(), s.Turn().Other()
	if s.Count(us, board.Five) > 0 || s.Count(them, board.Five) != 1 {
		return s.attack(r)
	}
	move := s.Find(them, board.Five)
	if s.Forbidden(move) {
		return nil
	}
	return s.try(move, s.defend, r).after(move, 0)
}
