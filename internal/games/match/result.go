package match

import (
	"fmt"
	"math"
	"strings"
	"time"
)

// Result sums up a match for the first player.
type Result struct {
	Wins, Draws, Losses int
	Forfeits            [2]int
	// Thought is the time that each player took in all, and Longest for one move.
	Thought, Longest [2]time.Duration
	Moves            [2]int
}

func (r *Result) add(g Game) {
	switch g.Score {
	case 1:
		r.Wins++
	case 0:
		r.Losses++
	default:
		r.Draws++
	}
	if g.Forfeit != nil {
		r.Forfeits[int(g.Score)]++
	}
	for player, times := range g.thought {
		for _, took := range times {
			r.Thought[player], r.Longest[player], r.Moves[player] = r.Thought[player]+took, max(r.Longest[player], took), r.Moves[player]+1
		}
	}
}

// Score is the first player's share of the points, with Wilson's 95% interval.
// Counting games as independent wins and losses makes the interval cautious:
// draws and paired openings both lessen the true spread.
func (r Result) Score() (share, low, high float64) {
	const z = 1.96
	n := float64(r.Wins + r.Draws + r.Losses)
	if n == 0 {
		return 0.5, 0, 1
	}
	share = (float64(r.Wins) + float64(r.Draws)/2) / n
	centre, spread := share+z*z/(2*n), z*math.Sqrt(share*(1-share)/n+z*z/(4*n*n))
	return share, (centre - spread) / (1 + z*z/n), (centre + spread) / (1 + z*z/n)
}

func (r Result) String() string {
	share, low, high := r.Score()
	var text strings.Builder
	fmt.Fprintf(&text, "+%d =%d -%d: %.1f%% (95%% interval %.1f to %.1f)", r.Wins, r.Draws, r.Losses, 100*share, 100*low, 100*high)
	for i, name := range [2]string{"first", "second"} {
		mean := r.Thought[i] / time.Duration(max(r.Moves[i], 1))
		fmt.Fprintf(&text, "\n%s: %v a move, %v at most, %d forfeits", name, mean.Round(100*time.Microsecond), r.Longest[i].Round(time.Millisecond), r.Forfeits[i])
	}
	return text.String()
}
