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

// FirstProbed is the least depth that a probe may stand in for.
const FirstProbed = 3

// Spreads has a row for each ten empty squares, and a column for each depth from FirstProbed.
type Spreads [6][6]float32

// At gives the nearest cell.
func (s *Spreads) At(depth, empties int) *float32 {
	return &s[min(empties/10, len(s)-1)][min(depth-FirstProbed, len(s[0])-1)]
}

// spreads are the root mean square differences, in discs, between searches and their probes, from `lab spread`.
var spreads = Spreads{
	{4.0, 3.6, 3.2, 4.5, 4.1, 4.6},
	{4.8, 4.1, 3.9, 5.4, 4.9, 4.9},
	{4.1, 3.8, 3.4, 4.6, 4.1, 3.3},
	{3.4, 3.1, 2.7, 3.7, 3.3, 3.0},
	{2.5, 2.2, 2.1, 2.8, 2.6, 2.4},
	{2.7, 1.9, 1.6, 2.3, 1.6, 1.4},
}

func (s *Searcher) selective(depth, empties int) bool {
	return s.certainty != certain && depth >= FirstProbed && (depth < empties || empties > 12)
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
	margin, probe, guess := int(deviations[s.certainty]**spreads.At(depth, empties)*Disc), Probe(depth), s.values.Value(b, moves)
	if depth == empties {
		probe = depth/8*2 + depth&1 // a solver goes as deep for much less
	}
	if high := beta + margin; guess >= beta && high < most && s.search(b, moves, probe, high-1, high) >= high {
		return beta, true
	}
	if low := alpha - margin; guess <= alpha && low > -most && s.search(b, moves, probe, low, low+1) <= low {
		return alpha, true
	}
	return 0, false
}
