package wire

// Limits on what a player keeps with a correspondence game.
const (
	MaxNotesRunes      = 1000
	MaxConditions      = 20 // lines
	MaxConditionLength = 20 // actions in a line
)

// Private is what only one player of a correspondence game may see of it.
type Private struct {
	Type  string `json:"type"` // private, so that it is not taken for a table's event
	Table int    `json:"table"`
	Step  int64  `json:"step"`
	Notes string `json:"notes"`
	// Conditions are lines of actions, each from the opponent's next to one of the player's own.
	Conditions [][]string `json:"conditions"`
}

// Foresight shows where a line of conditional moves would lead.
type Foresight struct {
	Type     string `json:"type"` // foresight
	Position Table  `json:"position"`
	// Own tells for each action of the line whether it is the asker's.
	Own []bool `json:"own"`
}

// NextGame is the most urgent of the correspondence games that wait for a player.
type NextGame struct {
	Code    string `json:"code,omitempty"`
	Room    string `json:"room,omitempty"`
	Waiting int    `json:"waiting"`
}
