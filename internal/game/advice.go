package game

// Inquiry says what to find out about a position. Its Level is not used.
type Inquiry struct {
	Effort
	// Every asks for the Margins of all moves, from a game that is counted.
	Every bool
	// Lines asks for so many Candidates, within the asker's share of the Time.
	Lines int
}

// Advice is the engine's view of a position.
type Advice struct {
	At string `json:"at"` // the best action
	// Proven says that no search could do better: the margins are exact, or a win is forced.
	Proven bool `json:"proven"`
	// Margin is the final lead that the side to move can expect, in a game that is counted.
	Margin  *float64           `json:"margin,omitempty"`
	Margins map[string]float64 `json:"margins,omitempty"`
	// Dead has the stones that the engine would mark, and Territory its estimate of whose each point will be.
	Dead      []string `json:"dead,omitzero"`
	Territory Stones   `json:"territory,omitempty"`

	// Candidates are the best few moves, in order.
	Candidates []Candidate `json:"candidates,omitempty"`
	// Depth is how many moves ahead all of them were searched. An engine that has one remembers
	// its searches, and so sees further when it is asked again.
	Depth int `json:"depth,omitempty"`
}

// Candidate is a move with its worth to the side that makes it.
type Candidate struct {
	// Line is the move, and the play that is expected after it.
	Line []string `json:"line"`
	// Twins are the moves that count as the same one, by symmetry.
	Twins []string `json:"twins,omitempty"`
	// A candidate has a Chance, as a percentage, or a Margin.
	Chance *int     `json:"chance,omitempty"`
	Margin *float64 `json:"margin,omitempty"`
	Proven bool     `json:"proven,omitempty"`
}

// Doubtful is the Chance of a move of which nothing is proven, and so never 0 or 100.
func Doubtful(percent int) *int { return new(min(max(percent, 1), 99)) }
