package game

import "slices"

// OpMark asks which stones are dead. Its prompt takes any stone, as OpDead or OpAlive, and its Choices.
const OpMark = "mark"

// The actions of a marking.
const (
	OpDead  = "dead"
	OpAlive = "alive"
	// OpPropose asks the Hall for the dead stones. As with OpDeal, only ForHall answers it.
	OpPropose = "propose"
	// OpSilence is the Hall's word that a colour has let the deadline pass.
	OpSilence = "silence"

	Accept = "accept" // these two are choices
	PlayOn = "play-on"
)

// Marking is how two players stand who are agreeing on the dead stones.
type Marking struct {
	Count    []float64 `json:"count"`              // Black's and White's, by the stones now marked
	Accepted []string  `json:"accepted,omitempty"` // the colour that has, if one has
	Amended  bool      `json:"amended,omitempty"`  // the marks are not the hall's proposal
}

// Settler is a Position that ends by agreement. Its clocks stand meanwhile, and a deadline runs instead.
type Settler interface {
	// Silence is the Hall's action for when the next player lets that deadline pass, or "" while there is none.
	Silence() string
}

// Typed gives the action that a person means by a word, as an answer to a prompt. A stone to mark changes its state.
func Typed(word string, prompt *Prompt, view View) string {
	point := view.Layout.Meant(word)
	switch {
	case slices.Contains(prompt.Choices, word):
		return Action(OpChoose, word)
	case prompt.Op != OpMark:
		return Action(prompt.Op, point)
	case slices.Contains(view.Dead, point):
		return Action(OpAlive, point)
	}
	return Action(OpDead, point)
}

// Recorded is a Position whose records hold less than its log.
type Recorded interface {
	// AsRecord gives a copy that takes a record's moves, without the decisions that lay between them.
	AsRecord() Position
}
