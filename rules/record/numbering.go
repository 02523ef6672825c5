package record

import (
	"strconv"
)

// numbering holds a game's move numbers against its moves. A move left out
// would otherwise change the colour of every later stone, and go unnoticed.
type numbering struct {
	moves       int
	pending     token  // the number that waits for its move
	seen        int    // numbers that had a move
	last, after int    // the latest of them, and the moves before it
	stride      int    // moves to a number: 1, 2, or 0 while unknown
	lettered    bool   // the fifth move was written as 5a
	ending      string // the words, such as "resign", after which no move may come
}

// note takes the next token, and refuses a move whose number does not fit.
func (n *numbering) note(t token) *Problem {
	if t.marked {
		n.pending = t
	}
	if t.kind == resultToken && t.words != "" {
		n.ending = t.words
	}
	if t.kind != actionToken || !t.action.IsMove() {
		return nil
	}
	if n.ending != "" {
		return problem(CodeSyntax, t.text, "%s comes after %.20q, which ends the game", t.action, n.ending).atMove(n.moves + 1)
	}
	before, numbered := n.moves, n.pending
	n.moves, n.pending = n.moves+1, token{}
	if !numbered.marked {
		return nil
	}
	// A lone number may count games, so nothing is asked of it until a second comes.
	if n.seen++; n.seen == 2 && n.after == 0 && n.last > 1 {
		return problem(CodeSyntax, strconv.Itoa(n.last)+".", "the move numbers begin at %d; are moves missing?", n.last).atMove(1)
	}
	if n.seen > 1 {
		steps, moves := numbered.number-n.last, before-n.after
		if n.stride == 0 {
			n.stride = 1
			if moves == 2*steps {
				n.stride = 2
			}
		}
		if moves != n.stride*steps {
			return problem(CodeSyntax, strconv.Itoa(numbered.number)+".",
				"the number %d does not fit the moves before it; is one missing or out of order?", numbered.number).atMove(n.moves)
		}
	}
	n.last, n.after = numbered.number, before
	return nil
}
