package game

import (
	"context"
	"time"
)

// Reviewer studies a game a little at a time, for several readers at once.
type Reviewer interface {
	// Study goes on for about so long, once it has had its turn at a processor.
	Study(context.Context, time.Duration) (Progress, error)
}

// Progress counts the positions studied, and has the review once they all are.
type Progress struct {
	Done   int     `json:"done"`
	Total  int     `json:"total"`
	Review *Review `json:"review,omitempty"`
}

// Review is the engine's view of a whole game. Moves are counted from 1.
type Review struct {
	// Chances has Black's chance at the start and after each move.
	Chances []int `json:"chances"`
	// Losing is the move after which the loser never recovered, if there is one.
	Losing *Mistake `json:"losing,omitempty"`
	// Missed lists proven wins that were not played. There may have been others.
	Missed []Mistake `json:"missed,omitempty"`

	// A game that is counted has these in place of Losing and Missed.

	// Unit is what it counts, and ends the keys of messages.
	Unit string `json:"unit,omitempty"`
	// Leads goes with Chances, and has the final lead that Black can expect.
	Leads []Lead `json:"leads,omitempty"`
	// Losses has each move of a player that was not the best.
	Losses []Loss `json:"losses,omitempty"`
}

// Mistake is a move, and a line to play in its place.
type Mistake struct {
	Move   int      `json:"move"`
	Played string   `json:"played"`
	Better []string `json:"better"`
	// Slower tells of a missed win that the move played seems to win too.
	Slower bool `json:"slower,omitempty"`
}

// Lead is a difference of final scores.
type Lead struct {
	By    float64 `json:"by"`
	Exact bool    `json:"exact,omitempty"` // with perfect play; else an estimate
}

// Loss is a Mistake with what it cost its player.
type Loss struct {
	Mistake
	Lead
	// Stones is what the Better moves do, as Play.Packed has it.
	Stones string `json:"stones"`
}
