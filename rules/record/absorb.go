package record

import (
	"cmp"

	"github.com/herna-hall/herna/rules"
)

// absorb adds a token to a game that is a single line.
func (r *reader) absorb(g *Game, t token) *Problem {
	last := len(g.Nodes) - 1
	if t.words != "" && (last < 0 || t.fifths && len(g.Moves()) != fifth) {
		t = token{kind: otherToken, text: t.words}
	}
	switch t.kind {
	case actionToken:
		if len(g.Nodes) == MaxDepth || !r.spend(1) {
			return tooDeep()
		}
		g.Append(t.action, 0)
	case timeToken:
		if last >= 0 {
			g.Nodes[last].Spent = t.spent
		}
	case commentToken, remarkToken:
		if trouble := r.checkClosed(t.text, '{', '}'); trouble != nil {
			return trouble.atMove(len(g.Moves()) + 1)
		}
		r.comment(g, last, t.text)
	case resultToken:
		if t.words == "" || t.text != "" {
			g.Result = t.text
		}
		if g.End = cmp.Or(g.End, t.end); t.words != "" && t.text+t.end == "" {
			r.comment(g, last, t.words)
		}
	case colourToken:
		return checkColour(g, t.colour)
	case pairToken:
		return pointsAsNumbers(t.text).atMove(len(g.Moves()) + 1)
	case otherToken:
		return problem(rules.CodeBadPoint, t.text, "%.20q is not a move such as h8", t.text).atMove(len(g.Moves()) + 1)
	case numberToken:
	}
	return nil
}
