package pairing

// Outcome is how a pairing ended, written from the first player's side.
type Outcome string

// The outcomes. Those written with + and - were not played.
const (
	Pending      Outcome = ""
	FirstWins    Outcome = "1-0"
	SecondWins   Outcome = "0-1"
	Draw         Outcome = "1/2"
	SecondAbsent Outcome = "+/-"
	FirstAbsent  Outcome = "-/+"
	BothAbsent   Outcome = "-/-"
	Bye          Outcome = "bye"
)

// Rulings are the outcomes that an arbiter may give to a game.
var Rulings = []Outcome{FirstWins, Draw, SecondWins, SecondAbsent, FirstAbsent, BothAbsent}

// Points are what the first and the second player earn. Halves and their
// products are exact in a float64, so sums of them compare with ==.
func (o Outcome) Points() [2]float64 {
	switch o {
	case FirstWins, SecondAbsent, Bye:
		return [2]float64{1, 0}
	case SecondWins, FirstAbsent:
		return [2]float64{0, 1}
	case Draw:
		return [2]float64{0.5, 0.5}
	default:
		return [2]float64{}
	}
}

// Played reports whether the outcome was reached over the board.
func (o Outcome) Played() bool { return o == FirstWins || o == SecondWins || o == Draw }

// Forfeit reports whether somebody failed to appear.
func (o Outcome) Forfeit() bool { return o == SecondAbsent || o == FirstAbsent || o == BothAbsent }

// Reversed is the same outcome from the other player's side.
func (o Outcome) Reversed() Outcome {
	if !o.Played() && !o.Forfeit() || o == Draw {
		return o
	}
	return Outcome([]byte{o[2], o[1], o[0]})
}

// Pair is two players, the one who opens first. The second is zero for a bye.
type Pair [2]int64

// Game is a pair in a round, counted from 1.
type Game struct {
	Round   int
	Players Pair
	Outcome Outcome
	Discs   [2]float64 // what it adds to that tie-break
}
