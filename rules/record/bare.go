package record

import (
	"bufio"
	"strings"

	"github.com/herna-hall/herna/rules"
)

func writePlain(w *bufio.Writer, g *Game) { put(w, spell(g.bareMoves()), "\n") }

func spell(nodes []Node) string {
	names := make([]string, len(nodes))
	for i, node := range nodes {
		names[i] = node.Action.String()
	}
	return strings.Join(names, " ")
}

// bareMoves gives the main line for formats that know only alternating moves.
func (g *Game) bareMoves() []Node {
	line := g.mainLine()
	moves := g.setUpAsMoves(make([]Node, 0, len(line)))
	for _, node := range line {
		if node.Action.IsMove() {
			moves = append(moves, Node{Action: asMove(node.Action), Spent: node.Spent})
		}
	}
	return moves
}

// setUpAsMoves appends the stones that were set up beforehand, in turns.
func (g *Game) setUpAsMoves(moves []Node) []Node {
	for i, p := range g.Start.Black {
		moves = append(moves, Node{Action: stone(p)})
		if i < len(g.Start.White) {
			moves = append(moves, Node{Action: stone(g.Start.White[i])})
		}
	}
	return moves
}

// startsByMoves reports whether setUpAsMoves leads to the game's start: with the right
// colour to move, and without an illegal stone, a capture or the end of the game on the way.
func (g *Game) startsByMoves() bool {
	if lead := len(g.Start.Black) - len(g.Start.White); lead != int(g.firstColour()-rules.Black) {
		return false
	}
	if g.Start.Variant == "" || len(g.Start.Black) == 0 {
		return true
	}
	play, err := rules.NewFrom(rules.Setup{Variant: g.Start.Variant, Size: g.size()})
	if err != nil {
		return false
	}
	for _, node := range g.setUpAsMoves(nil) {
		if play.Apply(node.Action) != nil {
			return false
		}
	}
	return !play.Outcome().Over && play.Pairs(rules.Black)+play.Pairs(rules.White) == 0
}
