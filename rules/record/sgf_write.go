package record

import (
	"bufio"
	"strconv"
	"strings"

	"github.com/herna-hall/herna/rules"
)

type sgfWriter struct {
	*bufio.Writer
	size int
}

const (
	sgfNodesPerLine = 8
	largestWithTT   = 19 // on a larger board, tt is a point
)

func writeSGF(out *bufio.Writer, g *Game) {
	w := sgfWriter{out, g.size()}
	w.root(g)

	later := g.laterSiblings()
	colours := []rules.Colour{g.firstColour()} // of the next stone, by depth
	var open []int32                           // the depths at which open variations began
	name := ""                                 // XD, until the node has it
	for i, node := range g.Tree() {
		for len(open) > 0 && open[len(open)-1] >= node.Depth {
			put(out, ")")
			open = open[:len(open)-1]
		}
		colour := colours[node.Depth]
		switch {
		case later[i] || i > 0 && node.Depth <= g.node(i-1).Depth:
			put(out, "\n(")
			open = append(open, node.Depth)
			w.node(node, colour)
			name = sgfDecisions
		case i > 0 && !node.Action.IsMove() && !node.Marked && (node.Notes == nil || node.Notes.Labels == nil):
			// RenLib stops at a node without a move, so a decision joins the node before it.
			w.property(name, strings.Join(appendComment([]string{timedAction(node)}, node.Notes), " "))
			name = ""
		default:
			if node.Depth%sgfNodesPerLine == 0 {
				put(out, "\n")
			}
			w.node(node, colour)
			name = sgfDecisions
		}
		if node.Action.IsMove() {
			colour = colour.Other()
		}
		colours = append(colours[:node.Depth+1], colour)
	}
	for range open {
		put(out, ")")
	}
	put(out, ")\n")
}

func (w sgfWriter) root(g *Game) {
	put(w.Writer, "(;FF[4]GM[4]CA[UTF-8]AP[Herna:1]")
	w.property("SZ", strconv.Itoa(w.size))
	w.property("RU", string(g.Start.Variant))
	if g.Study {
		w.property("XS", "1")
	}
	w.property("XO", string(g.Start.Opening))
	for _, f := range g.sgfFields() {
		w.property(f.name, oneLine(*f.value))
	}
	w.property("RE", g.sgfResult())
	w.points("AB", g.Start.Black)
	w.points("AW", g.Start.White)
	if g.Start.Next == rules.White {
		w.property("PL", "W")
	}
	w.notes(g.Notes)
}

func (w sgfWriter) node(node Node, colour rules.Colour) {
	mover := ";B["
	if colour == rules.White {
		mover = ";W["
	}
	switch node.Action.Kind {
	case rules.Place:
		put(w.Writer, mover, w.point(node.Action.At), "]")
	case rules.Pick:
		put(w.Writer, mover, w.point(node.Action.At), "]XA[", sgfPick, "]")
	case rules.Pass:
		if w.size <= largestWithTT {
			mover += "tt" // RenLib knows no empty move
		}
		put(w.Writer, mover, "]")
	default:
		w.property(";XA", node.Action.String())
	}
	if node.Spent.Milliseconds() > 0 {
		w.property("XT", formatSeconds(node.Spent))
	}
	if node.Marked {
		w.property("HO", "1")
	}
	w.notes(node.Notes)
}

func (w sgfWriter) notes(notes *Notes) {
	if notes == nil {
		return
	}
	w.property("C", notes.Comment)
	name := "LB"
	for _, label := range notes.Labels {
		w.property(name, w.point(label.At)+":"+label.Text)
		name = ""
	}
}

func (w sgfWriter) points(name string, points []rules.Point) {
	for _, p := range points {
		w.property(name, w.point(p))
		name = ""
	}
}

// property writes nothing for an empty value. Without a name, it adds to the property before.
func (w sgfWriter) property(name, value string) {
	if value != "" {
		put(w.Writer, name, "[", escape(value, "]"), "]")
	}
}

func (w sgfWriter) point(p rules.Point) string {
	return string([]rune{rune('a' + p.X), rune('a' + w.size - 1 - p.Y)})
}
