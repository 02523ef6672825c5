package fairplay

import (
	"math"

	"github.com/herna-hall/herna/store/studies"
)

const (
	leastOwnMoves, leastPeerMoves = 40, 100
	// leastTimed is the fewest moves of a game whose times can be called even or not.
	leastTimed = 4
	// unusual is how many standard deviations from the peers make a figure stand out.
	unusual = 2.5
)

// Measure is one way in which a player is compared with others of that rating.
type Measure struct {
	Name       string
	Own, Peers Share
	// Deviations is how far the player is from the peers, positive on the side of a player with an engine.
	Deviations float64
}

// Share is a percentage, with the number of moves behind it.
type Share struct {
	Percent float64
	Moves   int
}

// Known tells whether there are enough moves to compare.
func (m Measure) Known() bool { return m.Own.Moves >= leastOwnMoves && m.Peers.Moves >= leastPeerMoves }

// StandsOut tells whether chance and the usual differences between players explain it badly.
func (m Measure) StandsOut() bool { return m.Known() && m.Deviations >= unusual }

type yardstick struct {
	name string
	// of gives a game's moves, and their number times its percentage.
	of   func(studies.Figures) (moves, sum int)
	sign float64
	// habit is the standard deviation, in percentage points, allowed between honest players of one rating. It is an assumption.
	habit float64
}

var yardsticks = []yardstick{
	{"agreement", func(f studies.Figures) (int, int) { return f.Unforced, 100 * f.Agreed }, 1, 4},
	{"variation", func(f studies.Figures) (int, int) {
		if f.Moves < leastTimed {
			return 0, 0
		}
		return f.Moves, f.Moves * f.Variation
	}, -1, 15},
	{"hidden", func(f studies.Figures) (int, int) { return f.Moves, 100 * f.Hidden }, 1, 8},
}

// Compare measures the finished studies of a sample.
func Compare(sample studies.Sample) []Measure {
	measures := make([]Measure, len(yardsticks))
	for i, y := range yardsticks {
		own, _ := y.measure(sample.Own)
		peers, variance := y.measure(sample.Peers)
		measures[i] = Measure{Name: y.name, Own: own, Peers: peers}
		if measures[i].Known() {
			chance := variance * (1/float64(own.Moves) + 1/float64(peers.Moves))
			measures[i].Deviations = y.sign * (own.Percent - peers.Percent) / math.Sqrt(chance+y.habit*y.habit)
		}
	}
	return measures
}

// measure also gives the variance for one move. It takes that from whole games, since a game's moves go together.
func (y yardstick) measure(games []studies.Study) (share Share, variance float64) {
	total := 0
	for _, g := range games {
		if moves, sum := y.of(g.Figures); g.Done {
			share.Moves, total = share.Moves+moves, total+sum
		}
	}
	if share.Moves == 0 {
		return share, 0
	}
	share.Percent = float64(total) / float64(share.Moves)
	for _, g := range games {
		if moves, sum := y.of(g.Figures); g.Done {
			off := float64(sum) - share.Percent*float64(moves)
			variance += off * off / float64(share.Moves)
		}
	}
	return share, variance
}
