package search

import "github.com/herna-hall/herna/internal/games/five/engine/board"

// experience is what a search has learnt of this game that the network cannot see, by side and point.
type experience struct {
	// history is how often a move there has refuted.
	history [2][1024]int16
	// errors is how far the value has been off after a move there.
	errors [2][1024]int16
}

const (
	mostHistory = 1024
	// Experience adds at most this much to a move's promise, or to a value.
	historyBonus, mostCorrection = 15, 208
)

// nudge moves a memory, the less the nearer it is to mostHistory.
func nudge(memory *int16, by int) { *memory += int16(by - int(*memory)*max(by, -by)/mostHistory) }

// reward remembers that p refuted a move where the others had failed to.
func (s *Searcher) reward(c board.Colour, p board.Point, failed []board.Move, depth int) {
	bonus, history := min(max(depth, 1)*3/2, mostHistory/2), &s.history[c&1]
	nudge(&history[p&1023], bonus)
	for _, m := range failed[:min(len(failed), 8)] {
		nudge(&history[m.Point()], -bonus)
	}
}

// correct remembers by how much a search found the corrected value too low.
func (s *Searcher) correct(miss, depth int) {
	nudge(&s.errors[s.board.Turn()&1][s.board.Last()&1023], max(-mostHistory/4, min(mostHistory/4, max(-400, min(400, miss))*depth/(4*onePly))))
}

func (s *Searcher) value() int { return max(-maxValue, min(maxValue, s.board.Value())) }

// corrected is the value for c, to move after last.
func (s *Searcher) corrected(g *glance, c board.Colour, last board.Point) int {
	return int(g.value) + int(s.errors[c&1][last&1023])*mostCorrection/mostHistory
}
