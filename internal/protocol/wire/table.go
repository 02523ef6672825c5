package wire

import "github.com/herna-hall/herna/internal/game"

// Settings are what a table's owner chooses.
type Settings struct {
	game.Spec
	game.TimeControl
	Rated       bool `json:"rated"`
	NoTakebacks bool `json:"noTakebacks,omitempty"`
	ShowFouls   bool `json:"showFouls,omitempty"`
	MinRating   int  `json:"minRating,omitempty"`
	Private     bool `json:"private,omitempty"`
}

// A table's status.
const (
	Waiting = "waiting"
	Playing = "playing"
	Over    = "over"
)

// Table is a snapshot of a table. An event is the same object with only the
// fields that changed; see Diff and Apply.
type Table struct {
	Table int   `json:"table"`
	Seq   int64 `json:"seq"`
	Step  int64 `json:"step"`
	Full  bool  `json:"full,omitempty"`

	Status   string   `json:"status" ts:"'waiting' | 'playing' | 'over'"`
	Settings Settings `json:"settings"`
	Owner    string   `json:"owner,omitempty"`
	Event    int64    `json:"event,omitempty"`
	Seats    [2]*Seat `json:"seats"`
	People   []string `json:"people,omitempty"`
	Present  int      `json:"present"`

	game.View
	Code      string       `json:"code,omitempty"`
	Opener    string       `json:"opener,omitempty"`
	BlackSeat int          `json:"blackSeat,omitempty"`
	Black     string       `json:"black,omitempty"`
	White     string       `json:"white,omitempty"`
	Moves     []string     `json:"moves"`
	Stones    string       `json:"stones,omitempty"` // what each of the moves did to the board
	Dealt     int          `json:"dealt,omitempty"`  // how many of the moves the hall made, as an opening
	Turn      string       `json:"turn,omitempty"`
	Prompt    *game.Prompt `json:"prompt,omitempty"`
	Forbidden []string     `json:"forbidden,omitempty"`
	Clocks    []int64      `json:"clocks,omitempty"`
	TimeAdded int64        `json:"timeAdded,omitempty"` // running clocks alone make no event, so this does
	Deadline  int64        `json:"deadline,omitempty"`  // of a correspondence game's turn
	Paused    string       `json:"paused,omitempty"`
	Proposal  *Proposal    `json:"proposal,omitempty"`
	Declined  *Proposal    `json:"declined,omitempty"` // until its maker acts again
	NoAbort   bool         `json:"noAbort,omitempty"`  // no player's move stands only through take-backs

	// Prompts has each seat's, while both have one.
	Prompts []*game.Prompt `json:"prompts,omitempty" ts:"Prompt[]"`
	// SettleIn is the milliseconds that a live game's players have left to agree on the dead stones.
	SettleIn int64 `json:"settleIn,omitempty"`

	Result  string         `json:"result,omitempty"`
	End     string         `json:"end,omitempty"`
	Ratings []RatingChange `json:"ratings,omitempty"`
	// PointsHeld says that the game looks like rating farming, and is rated only once a moderator agrees.
	PointsHeld bool `json:"pointsHeld,omitempty"`
	// NoColours says that the game ended before the last swap, so Black and White only name the winner.
	NoColours bool `json:"noColours,omitempty"`
	// NewTerms says that the next game would not be played on the finished one's terms.
	NewTerms bool `json:"newTerms,omitempty"`
}

// Player is how a person appears to others.
type Player struct {
	Nick    string `json:"nick"`
	Kind    string `json:"kind,omitempty"` // absent for members
	Rating  int    `json:"rating,omitempty"`
	Country string `json:"country,omitempty"`
}

// Seat is a taken seat, or one left empty in mid-game.
type Seat struct {
	Player
	Ready   bool  `json:"ready,omitempty"`
	Hidden  bool  `json:"hidden,omitempty"`
	Vacant  bool  `json:"vacant,omitempty"`
	Offline bool  `json:"offline,omitempty"` // between games
	Away    int64 `json:"away,omitempty"`    // milliseconds left to return
	// LeaveUntil is the end of the leave of a correspondence game's player.
	LeaveUntil int64 `json:"leaveUntil,omitempty"`
}

// Proposal is a player's open question to the opponent.
type Proposal struct {
	Kind string `json:"kind"` // draw, takeback or time
	By   string `json:"by"`
}

// RatingChange is a finished game's effect on one player.
type RatingChange struct {
	Nick   string `json:"nick"`
	Before int    `json:"before"`
	After  int    `json:"after"`
}
