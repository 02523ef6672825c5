package judge

import (
	"fmt"
	"slices"
	"strings"

	"github.com/herna-hall/herna/rules"
)

// Board draws a position: X for Black, O for White, ! on forbidden points, ? on
// offers, and brackets around the last stone.
func Board(g *rules.Game) string {
	var out strings.Builder
	letters := "    a b c d e f g h i j k l m n o p q r s t u v w x y z"[:3+2*g.Size()]
	last := rules.Point{Y: -1} // in no row
	if moves := g.Moves(); len(moves) > 0 && moves[len(moves)-1].HasPoint() {
		last = moves[len(moves)-1].At
	}
	forbidden, offers := g.Forbidden(), g.Offers()

	out.WriteString(letters + "\n")
	for y := g.Size() - 1; y >= 0; y-- {
		row := []byte(strings.Repeat(" .", g.Size()) + " ")
		for x := range g.Size() {
			switch p := (rules.Point{X: x, Y: y}); {
			case g.At(p) != rules.None:
				row[2*x+1] = " XO"[g.At(p)]
			case slices.Contains(forbidden, p):
				row[2*x+1] = '!'
			case slices.Contains(offers, p):
				row[2*x+1] = '?'
			}
		}
		if y == last.Y {
			row[2*last.X], row[2*last.X+2] = '(', ')'
		}
		fmt.Fprintf(&out, "%2d %s %d\n", y+1, row, y+1)
	}
	return out.String() + letters + "\n"
}

// Ruling says how a game stands.
func Ruling(g *rules.Game) string {
	var out strings.Builder
	fmt.Fprintf(&out, "Rules: %s", g.Variant())
	if g.Opening() != rules.NoOpening {
		fmt.Fprintf(&out, ", %s", g.Opening())
	}
	if name := g.OpeningName(); name != "" {
		fmt.Fprintf(&out, ". Opening: %s", name)
	}
	fmt.Fprintf(&out, ". Moves: %d. X is Black, O is White.\n", len(g.Moves()))
	if g.Variant() == rules.Pente {
		fmt.Fprintf(&out, "Pairs captured: Black %d, White %d.\n", g.Pairs(rules.Black), g.Pairs(rules.White))
	}

	switch o := g.Outcome(); o.End {
	case rules.EndFive:
		fmt.Fprintf(&out, "%s wins with %d in a row: %s.\n", title(o.Winner), len(o.Line), points(o.Line))
	case rules.EndCaptures:
		fmt.Fprintf(&out, "%s wins by captures.\n", title(o.Winner))
	case rules.EndFoul:
		fmt.Fprintf(&out, "White wins: Black's %s is a foul (%s).\n", o.Foul.At, o.Foul.Kind)
		for _, line := range o.Foul.Lines {
			fmt.Fprintf(&out, "  %s\n", points(line))
		}
	case rules.EndPasses:
		out.WriteString("Draw: both players passed.\n")
	case rules.EndFull:
		out.WriteString("Draw: the board is full.\n")
	default:
		out.WriteString(pending(g))
	}
	return out.String()
}

func pending(g *rules.Game) string {
	prompt := g.Prompt()
	text := fmt.Sprintf("No result yet: %s to move.\n", title(prompt.Colour))
	if g.InOpening() {
		text = fmt.Sprintf("No result yet: the %s player, who holds %s, must %s.\n",
			[]string{"first", "second"}[prompt.Player], title(g.ColourOf(prompt.Player)), prompt.Kind)
	}
	for _, p := range g.Forbidden() {
		text += fmt.Sprintf("  ! %s is forbidden (%s)\n", p, g.FoulAt(p))
	}
	return text
}

// Why explains whether Black may play on the named point.
func Why(g *rules.Game, name string) (string, error) {
	p, err := rules.ParsePoint(name, g.Size())
	if err != nil {
		return "", err
	}
	e, err := g.Explain(p)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	explain(&out, e, "")
	return out.String(), nil
}

var obstacles = map[string]string{
	"":               "makes a straight four",
	rules.ByEdge:     "makes a four that touches the edge",
	rules.ByWhite:    "makes a four closed by a white stone",
	rules.ByOverline: "makes a four with one end that gives an overline",
	rules.ByFive:     "makes a five in another direction",
	rules.ByFoul:     "is itself a foul",
}

func explain(out *strings.Builder, e rules.Explanation, indent string) {
	switch {
	case e.Five != nil:
		fmt.Fprintf(out, "%s%s wins, whatever else it makes: %s\n", indent, e.At, points(e.Five))
		return
	case e.Foul != "":
		fmt.Fprintf(out, "%s%s is forbidden (%s)\n", indent, e.At, e.Foul)
	default:
		fmt.Fprintf(out, "%s%s is allowed\n", indent, e.At)
	}
	for _, line := range e.Overlines {
		fmt.Fprintf(out, "%s  overline: %s\n", indent, points(line))
	}
	for _, line := range e.Fours {
		fmt.Fprintf(out, "%s  four: %s\n", indent, points(line))
	}
	for _, three := range e.Threes {
		if three.Real {
			fmt.Fprintf(out, "%s  three: %s\n", indent, points(three.Stones))
			continue
		}
		fmt.Fprintf(out, "%s  false three: %s\n", indent, points(three.Stones))
		for _, x := range three.Extensions {
			fmt.Fprintf(out, "%s    %s %s\n", indent, x.At, obstacles[x.Obstacle])
			if x.Because != nil {
				explain(out, *x.Because, indent+"      ")
			}
		}
	}
}

func title(c rules.Colour) string { return [...]string{rules.Black: "Black", rules.White: "White"}[c] }

func points(line []rules.Point) string { return strings.Trim(fmt.Sprint(line), "[]") }
