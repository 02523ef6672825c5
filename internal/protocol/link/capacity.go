package link

import "math"

const (
	moveEventBytes = 90
	secondsPerMove = 5
	// The rest of the budget is for pings, the lobby, chat and spectators.
	shareForMoves = 0.75
)

// Games is how many games the budget carries, at a move each five seconds and
// two stanzas a move.
func (l Load) Games() int {
	if l.Rate == 0 {
		return math.MaxInt
	}
	perGame := 2 * float64(l.Overhead+moveEventBytes) / secondsPerMove
	return max(1, int(float64(l.Rate)*shareForMoves/perGame))
}
