package search

import "github.com/herna-hall/herna/rules/reversi"

// certainty says how sure a shallow search must be for a deep one to be left out.
type certainty uint8

const (
	bold certainty = iota
	careful
	certain // nothing is left out
)

// deviations are the margins of each certainty, in standard deviations.
var deviations = [...]float32{bold: 1.1, careful: 1.8}

// Probe is the depth of the search that stands in for a deeper one. It keeps the parity, on which values swing.
func Probe(depth int) int { return depth/4*2 + depth&1 }

// Spread is the standard deviation, in discs, between a search and its probe, as `lab spread` fits it.
func Spread(depth, empties int) float32 {
	return 7.5 - 0.08*float32(empties) + 0*float32(depth)
}

func (s *Searcher) selective(depth, empties int) bool {
	return s.certainty != certain && depth >= 3 && (depth < empties || empties > T[9]-1)
}

// draft is that of a search made now.
func (s *Searcher) draft(depth, empties int) draft {
	if s.selective(depth, empties) {
		return draftOf(depth, s.certainty)
	}
	return draftOf(depth, certain)
}

// probCut ends a search whose probe falls well outside the window.
func (s *Searcher) probCut(b reversi.Board, moves reversi.Squares, depth, empties, alpha, beta int) (value int, cut bool) {
	margin, probe, guess := int(deviations[s.certainty]*Spread(depth, empties)*Disc), Probe(depth), s.values.Value(b, moves)
	if depth == empties {
		probe = depth/T[13]&^1 + depth&1
	}
	if high := beta + margin; guess >= beta && high < most && s.search(b, moves, probe, high-1, high) >= high {
		return beta, true
	}
	if low := alpha - margin; guess <= alpha && low > -most && s.search(b, moves, probe, low, low+1) <= low {
		return alpha, true
	}
	return 0, false
}
