package game

import "strings"

// The operations that a prompt can ask for.
const (
	OpMove    = "move"
	OpChoose  = "choose"
	OpDeclare = "declare"
	OpOffer   = "offer"
	OpPick    = "pick"
)

// OpDeal asks the Hall for an opening. Its prompt lists no values, since only ForHall answers it.
const OpDeal = "deal"

// Pass is the move that places no stone.
const Pass = "pass"

// Prompt says what a player may do.
type Prompt struct {
	Op   string `json:"op"`
	Pass bool   `json:"pass,omitempty"`
	// An operation on a point may take the Only ones or, without those, any empty one that is not Closed.
	Only    []string `json:"only,omitempty"`
	Closed  []string `json:"closed,omitempty"`
	Choices []string `json:"choices,omitempty"`
	Most    int      `json:"most,omitempty"`   // to declare
	Colour  string   `json:"colour,omitempty"` // of the stone, if not the player's own

	// For the words that go with it.
	Zone   []int    `json:"zone,omitempty"`   // least and greatest distance from the centre
	Left   int      `json:"left,omitempty"`   // stones or offers still to come in this turn
	Barred []string `json:"barred,omitempty"` // closed as symmetrical to an offer
	// Why has the code with which each Closed point would be refused, where those differ.
	Why map[string]string `json:"why,omitempty"`
}

// Plain tells whether the prompt asks for one's own stone on any empty point, and says no more.
func (p *Prompt) Plain() bool {
	return p.Op == OpMove && !p.Pass && p.Colour == "" && p.Left+len(p.Only)+len(p.Closed)+len(p.Zone) == 0
}

// Action spells an operation with its value: "h8" for a move, and as "choose:black" for any other.
func Action(op, value string) string {
	if op == OpMove {
		return value
	}
	return op + ":" + value
}

// Operation takes an action apart again.
func Operation(action string) (op, value string) {
	if op, value, found := strings.Cut(action, ":"); found {
		return op, value
	}
	return OpMove, action
}

// PointOf gives an action's point, or "" if it has none.
func PointOf(action string) string {
	op, value := Operation(action)
	if op == OpChoose || op == OpDeclare || op == OpDeal || op == OpPropose || op == OpSilence || value == Pass {
		return ""
	}
	return value
}
