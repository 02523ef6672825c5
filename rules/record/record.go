// Package record reads and writes the files in which games of gomoku, renju and
// pente are kept. Read tells the formats apart by their content.
package record

import (
	"cmp"
	"time"

	"github.com/herna-hall/herna/rules"
)

// Format names a kind of file.
type Format string

// The formats. All are read; the first five are written too.
const (
	Plain    Format = "plain" // points alone, one game a line
	Text     Format = "text"  // Herna's own: tags, then every action with its time
	SGF      Format = "sgf"
	PSQ      Format = "psq" // Piskvork and Gomocup
	Lib      Format = "lib" // RenLib
	PlayOK   Format = "playok"
	PenteOrg Format = "pente.org"
	Pos      Format = "pos" // RenLib's single position
	C5       Format = "c5"  // Chinese computer-game contests
	RIF      Format = "rif" // RenjuNet's database
)

// Game is one game, or one tree of variations.
type Game struct {
	// Start has no Variant if the file does not tell the rules. Read always fills in its Size.
	Start rules.Setup
	// Study says that the moves need not keep to the rules named, as when a pass shows a
	// threat in gomoku. Only their points are checked, so Replay may refuse them.
	Study bool

	Black, White string // the players, by the colours they held after all swaps
	Result       string // "black", "white", "draw", or "" if unknown
	End          string // how it ended, in the hall's words: "five", "time", "resign" and so on

	// Ratings are Black's and White's as the file words them, such as 1850 or 3d. No format writes them.
	Ratings [2]string

	Title, Event, Site, Date, TimeControl string

	Notes *Notes // on the starting position
	// Nodes is the tree in depth-first order, so the main line comes first. Of a
	// Source's game it holds at most the first 100,000 nodes, and Tree yields them all.
	Nodes  []Node
	packed *packedTree
}

// Node is an action in a game's tree. Its parent is the last node before it of a smaller Depth.
type Node struct {
	Action rules.Action
	Depth  int32         // the number of actions that lead to this one
	Marked bool          // as worth attention
	Spent  time.Duration // 0 if unknown
	Notes  *Notes        // on the position after the action; nil if there are none
}

// Notes is what a file says about a position.
type Notes struct {
	Comment string
	Labels  []Label
}

// Label is a short text shown on a point.
type Label struct {
	At   rules.Point
	Text string
}

// Append adds an action after the last node.
func (g *Game) Append(a rules.Action, spent time.Duration) {
	node := Node{Action: a, Spent: spent}
	if n := g.nodeCount(); n > 0 {
		node.Depth = g.node(n-1).Depth + 1
	}
	g.addNode(node)
}

// mainLine gives the nodes that are reached by always taking the first variation.
func (g *Game) mainLine() []Node {
	n := 0
	for n < len(g.Nodes) && int(g.Nodes[n].Depth) == n {
		n++
	}
	return g.Nodes[:n:n]
}

// Moves gives the stones and passes of the main line. A picked fifth move appears as a Place.
func (g *Game) Moves() []rules.Action {
	var moves []rules.Action
	for _, node := range g.mainLine() {
		if node.Action.IsMove() {
			moves = append(moves, asMove(node.Action))
		}
	}
	return moves
}

// Replay plays the main line. It needs a Variant in Start, and on an error gives
// the game as far as it came, if it started at all.
func (g *Game) Replay() (*rules.Game, error) {
	play, err := rules.NewFrom(g.Start)
	if err != nil {
		return nil, err
	}
	for _, node := range g.mainLine() {
		if err := play.Follow(node.Action); err != nil {
			return play, err
		}
	}
	return play, nil
}

const usualSize = 15

func (g *Game) size() int { return cmp.Or(g.Start.Size, g.Start.Variant.Size(), usualSize) }

func (g *Game) firstColour() rules.Colour { return cmp.Or(g.Start.Next, rules.Black) }

// notesAt gives the notes of a node, or of the start for -1, making them if need be.
func (g *Game) notesAt(i int) *Notes {
	if i < 0 {
		g.Notes = cmp.Or(g.Notes, &Notes{})
		return g.Notes
	}
	node := g.node(i)
	if node.Notes == nil {
		node.Notes = &Notes{}
		g.setNode(i, node)
	}
	return node.Notes
}

// laterSiblings tells for each node whether another variation from its position follows it.
func (g *Game) laterSiblings() []bool {
	later := make([]bool, g.nodeCount())
	var path []int
	for i, node := range g.Tree() {
		if int(node.Depth) < len(path) {
			later[path[node.Depth]] = true
		}
		path = append(path[:node.Depth], i)
	}
	return later
}

func asMove(a rules.Action) rules.Action {
	if a.Kind == rules.Pick {
		a.Kind = rules.Place
	}
	return a
}

func stone(p rules.Point) rules.Action { return rules.Action{Kind: rules.Place, At: p} }

var pass = rules.Action{Kind: rules.Pass}
