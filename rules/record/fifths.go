package record

import (
	"regexp"
	"slices"
	"strings"

	"github.com/herna-hall/herna/rules"
)

var firstFifth = regexp.MustCompile(`^(?i)5a[.)]\s*(` + anyPoint + `)$`)

// atFifth tells whether each move has its number, and the latest of those is 5.
func (n *numbering) atFifth() bool { return n.stride == 1 && n.last == fifth && n.after == fifth-1 }

// settleFifths plays the first of several numbered fifth moves, as it does of "g9/g7", and makes remarks of the others.
// They are written "5a. g9 5b. g7", "5. g9 5. g7", or "5. g9, g7" before a 6.
func (r *reader) settleFifths(g *Game, n *numbering, t token) token {
	switch {
	case t.fifths && n.moves == fifth-1:
		if match := firstFifth.FindStringSubmatch(t.words); match != nil {
			if action, err := rules.ParseAction(match[1], rules.MaxSize); err == nil {
				n.lettered = true
				return token{kind: actionToken, text: match[1], action: action, number: fifth, marked: n.seen > 0}
			}
		}
	case !n.atFifth() || n.lettered: // after 5a, a plain 5 is more likely the one that was played
	case t.kind == actionToken && t.action.Kind == rules.Place && n.moves == fifth && n.pending.number == fifth:
		n.pending = token{}
		return token{kind: remarkToken, text: "5. " + t.text, words: t.text}
	case t.kind == numberToken && t.marked && t.number == fifth+1 && n.moves > fifth:
		kept := len(g.Nodes) - (n.moves - fifth)
		if offers := g.Nodes[kept:]; !slices.ContainsFunc(offers, func(o Node) bool { return o.Action.Kind != rules.Place || o.Notes != nil }) {
			remark := "5. " + strings.ReplaceAll(spell(offers), " ", ", ")
			g.Nodes, n.moves = g.Nodes[:kept], fifth
			r.comment(g, kept-1, remark)
		}
	}
	return t
}
