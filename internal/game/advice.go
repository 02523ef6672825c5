package game

// Inquiry says what to find out about a position. Its Level is not used.
type Inquiry struct {
	Effort
	// Every asks for the Margins of all moves, from a game that is counted.
	Every bool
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
}
