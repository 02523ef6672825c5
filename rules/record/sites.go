package record

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/herna-hall/herna/rules"
)

// fromPlayOK reads a game of swap2, whose names and result go by seat and not by colour.
func fromPlayOK(g *Game, tags map[string]string) *Problem {
	g.Start.Variant, g.Date = rules.Gomoku, isoDate("2006.01.02", g.Date)
	if _, size, found := strings.Cut(tags["gametype"], ","); found {
		size, _, _ = strings.Cut(size, ",")
		g.Start.Size, _ = strconv.Atoi(size)
	}
	const three, five = 3, 5
	choice := slices.IndexFunc(g.Nodes, func(n Node) bool { return n.Action.Kind == rules.Choose })
	if choice < 0 && (len(g.Nodes) > five || g.size() != usualSize) {
		return nil // a table without swaps
	}
	g.Start.Opening = rules.Swap2
	if len(g.Nodes) > three && choice != three {
		g.Nodes = slices.Insert(g.Nodes, three, Node{Action: rules.Action{Kind: rules.Choose, Choice: rules.ChooseAddTwo}})
		for i := range g.Nodes {
			g.Nodes[i].Depth = int32(i)
		}
	}
	// An illegal move is reported later, and by then the colours are settled or do not matter.
	if play, _ := g.Replay(); play != nil && play.ColourOf(rules.First) == rules.White {
		g.Black, g.White, g.Ratings = g.White, g.Black, [2]string{g.Ratings[1], g.Ratings[0]}
		g.Result = cmp.Or(map[string]string{"black": "white", "white": "black"}[g.Result], g.Result)
	}
	return nil
}

// fromPenteOrg reads a game whose columns skip i, and whose tournament rule applies if it was rated.
func fromPenteOrg(g *Game, tags map[string]string) *Problem {
	g.Black, g.White, g.Date = tags["player 1 name"], tags["player 2 name"], isoDate("01/02/2006", g.Date)
	g.TimeControl = "" // minutes or days, and the file does not say which
	g.Start.Size = rules.Pente.Size()
	switch name := tags["game"]; strings.TrimPrefix(strings.ToLower(name), "speed ") {
	case "pente", "":
		g.Start.Variant = rules.Pente
		if strings.EqualFold(tags["rated"], "y") {
			g.Start.Opening = rules.Tournament
		}
	case "gomoku":
		g.Start.Variant = rules.Gomoku
	default:
		g.Nodes = nil
		return problem(rules.CodeUnknownGame, name, "the rules of %.30q are not known here", name)
	}
	return closeColumnI(g)
}

func isoDate(layout, text string) string {
	if date, err := time.Parse(layout, text); err == nil {
		return date.Format(time.DateOnly)
	}
	return text
}
