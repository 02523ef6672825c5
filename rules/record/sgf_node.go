package record

import (
	"strings"

	"github.com/herna-hall/herna/rules"
)

// node reads a node's actions first, and then what is said about them, since properties have no order.
func (t *sgfTree) node(properties []property) *Problem {
	remarks, trouble := t.describe(properties)
	if trouble != nil {
		return trouble
	}
	before := t.at.node
	for _, p := range properties {
		trouble := t.checkClosed(p.value, '[', ']')
		if trouble == nil {
			trouble = t.act(p)
		}
		if trouble != nil {
			return trouble.atMove(t.at.moves + 1)
		}
	}
	t.comment(t.game, t.at.node, strings.Join(remarks, "\n"))
	for _, p := range properties {
		switch {
		case p.name == "C" || p.name == "GC":
			t.comment(t.game, t.at.node, p.value)
		case p.name == "5A":
			t.comment(t.game, t.at.node, "5A: "+p.value)
		case p.name == "LB":
			name, text, _ := strings.Cut(p.value, ":")
			if at, ok := t.point(name); ok && text != "" {
				notes := t.game.notesAt(t.at.node)
				notes.Labels = append(notes.Labels, Label{at, text})
			}
		case !sgfKnown[p.name] && strings.TrimSpace(p.value) != "":
			t.leaveUnread(p.name)
		case t.at.node == before:
		case p.name == "HO":
			t.edit(func(n *Node) { n.Marked = true })
		case p.name == "XT":
			t.edit(func(n *Node) { n.Spent, _ = parseSeconds(p.value) })
		case p.name == "XA" && strings.EqualFold(p.value, sgfPick) && t.game.node(t.at.node).Action.Kind == rules.Place:
			t.edit(func(n *Node) { n.Action.Kind = rules.Pick })
		}
	}
	for _, p := range properties {
		if p.name == sgfDecisions {
			if trouble := t.decide(p.value); trouble != nil {
				return trouble.atMove(t.at.moves + 1)
			}
		}
	}
	return nil
}

// edit changes the current node, which may be packed.
func (t *sgfTree) edit(change func(*Node)) {
	node := t.game.node(t.at.node)
	change(&node)
	t.game.setNode(t.at.node, node)
}

// sgfKnown are the properties that are read, or that only tell about the file or how to print it.
var sgfKnown = func() map[string]bool {
	known := map[string]bool{}
	for name := range strings.FieldsSeq("B W AB AW PL QPR QSLW HO XA XD XT SZ RU XO XS RE GN EV PC DT PB PW XC XE FF GM CA AP ST FG PM") {
		known[name] = true
	}
	return known
}()

// sgfDecisions lists the swaps, declarations and offers that follow a node's move.
const sgfDecisions = "XD"

// decide reads a decision as the text format spells it, with its time and comment.
func (t *sgfTree) decide(value string) *Problem {
	decided := false
	for token := range tokens(value) {
		switch {
		case !decided && token.kind == actionToken && !token.action.IsMove():
			if trouble := t.add(token.action); trouble != nil {
				return trouble
			}
			decided = true
		case decided && token.kind == timeToken:
			t.edit(func(n *Node) { n.Spent = token.spent })
		case decided && token.kind == commentToken:
			t.comment(t.game, t.at.node, token.text)
		default:
			return problem(rules.CodeBadAction, value, "%.20q is not a decision such as choose:black", value)
		}
	}
	return nil
}

// sgfPick is the value of XA beside a B that was picked from the offers.
const sgfPick = "pick"

func (t *sgfTree) act(p property) *Problem {
	switch p.name {
	case "B":
		return t.move(rules.Black, p.value)
	case "W", "QSLW":
		return t.move(rules.White, p.value)
	case "QPR": // Gomoku Quest's first three stones
		for name := range strings.SplitSeq(p.value, ",") {
			if trouble := t.move(t.next(), name); trouble != nil {
				return trouble
			}
		}
	case "XA":
		if strings.EqualFold(p.value, sgfPick) {
			return nil
		}
		action, err := rules.ParseAction(p.value, t.size())
		if err != nil {
			return ruling(err, p.value)
		}
		return t.add(action)
	case "AB", "AW", "AE":
		return t.setUp(p)
	case "PL":
		if len(t.game.Nodes) == 0 && strings.EqualFold(p.value, "W") {
			t.game.Start.Next = rules.White
		}
	}
	return nil
}
