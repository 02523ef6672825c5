package search

import (
	"math"

	"github.com/herna-hall/herna/internal/games/five/engine/board"
)

// How selective the search is. Margins are in score, depths and costs in fractions
// of a ply, and surprise is how much less a move promises than the best.

// deeper is the depth of the next round. A tree grows so slowly that, after the first few, one ply would mostly repeat the last.
func deeper(depth int) int {
	if depth < 3*onePly {
		return depth + onePly
	}
	return depth + 3*onePly/2
}

// window is how far from the last depth's score the next is first looked for.
const window = 30

// futility is the margin above beta at which a node is cut.
func futility(depth int, threatened bool) int {
	margin := 14 + 38*depth/onePly
	if threatened {
		margin += 130
	}
	return margin
}

// razor is the margin below alpha at which a node is given up.
func razor(depth int, threatened bool) int {
	margin := 75 + 22*depth*depth/(onePly*onePly)
	if threatened {
		margin += 40
	}
	return margin
}

func unpromising(depth, tried, surprise int) bool {
	return surprise > 20+8*depth/onePly || tried >= 2+depth/onePly+5*depth*depth/(16*onePly*onePly)
}

func mostRootSurprise(depth int) int { return 14 + 6*depth/onePly }

// mostPenteDefences is how many moves must lose before a search that proves nothing believes that all do.
func mostPenteDefences(depth int) int { return 16 + 4*depth/onePly }

// cost is the depth that a move uses up. One that answers a threat has few rivals, and so is cheap.
func (s *Searcher) cost(here *level, p board.Point) int {
	switch b := s.board; {
	case here.forced:
		return 2
	case b.Threatened() && b.Threat(b.Turn(), p) < board.Four:
		return 5
	}
	return onePly
}

// logarithms are natural, in sixteenths.
var logarithms = func() (table [64]int) {
	for i := 1; i < len(table); i++ {
		table[i] = int(16 * math.Log(float64(i)))
	}
	return table
}()

// reduction is how much less deeply a move is searched for coming late, and
// for promising less than the best.
func reduction(depth, tried, surprise int, principal bool) int {
	late := logarithms[min(max(depth, 0)/onePly+1, 63)] * logarithms[min(tried+1, 63)]
	less := late*7/(16*16) + max(surprise, 0)*11/board.PromiseScale
	if principal {
		return less * 11 / 16
	}
	return less
}
