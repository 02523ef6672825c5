package record

import (
	"regexp"

	"github.com/herna-hall/herna/rules"
)

// colourLabel has a group for each colour. A word may carry the move's number, as in "黑1 h8"; "B1" is a point.
var colourLabel = regexp.MustCompile(`^(?i)(?:([bx]|(?:black|ч[её]рные|[黑黒●⚫]方?)\d*)|([wo]|(?:white|белые|[白○⚪]方?)\d*))[ \t:=]*([a-z]\d|pass\b)`)

// readColour reads the name of a colour before a move, as in "B h8" or "白h9", and gives its length, or 0.
func readColour(text string) (token, int) {
	match := colourLabel.FindStringSubmatchIndex(text)
	switch {
	case match == nil:
		return token{}, 0
	case match[2] >= 0:
		return token{kind: colourToken, text: text[:match[3]], colour: rules.Black}, match[6]
	}
	return token{kind: colourToken, text: text[:match[5]], colour: rules.White}, match[6]
}

// checkColour refuses a colour's name before the other colour's move.
func checkColour(g *Game, named rules.Colour) *Problem {
	moves, due := len(g.Moves()), g.firstColour()
	if moves%2 == 1 {
		due = due.Other()
	}
	if named == due {
		return nil
	}
	return problem(CodeWrongColour, named.String(), "it is %s's turn, but %s moves", due, named).atMove(moves + 1)
}
