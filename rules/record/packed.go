package record

import (
	"iter"

	"github.com/herna-hall/herna/rules"
)

// wholeNodes is how much of a Source's tree is kept as Nodes. It is above MaxDepth, so the main line always is.
const wholeNodes = 100_000

// packedTree is the rest of a large tree, in a ninth of the space that Nodes would take.
type packedTree struct {
	nodes pages[packedNode]
	notes pages[*Notes]
	odd   map[int]Node // the few that are more than a stone or a pass
}

type packedNode struct {
	notes int32 // from 1, or 0 for none
	depth int16 // with the flags below
	x, y  int8
}

const (
	packedMarked = 1 << (12 + iota)
	packedPass
	packedOdd
	packedDepth = packedMarked - 1
)

func (t *packedTree) get(i int) Node {
	p := t.nodes.at(i)
	node := Node{Action: stone(rules.Point{X: int(p.x), Y: int(p.y)}), Depth: int32(p.depth & packedDepth), Marked: p.depth&packedMarked != 0}
	switch {
	case p.depth&packedOdd != 0:
		return t.odd[i]
	case p.depth&packedPass != 0:
		node.Action = pass
	}
	if p.notes > 0 {
		node.Notes = *t.notes.at(int(p.notes) - 1)
	}
	return node
}

func (t *packedTree) set(i int, node Node) {
	p := t.nodes.at(i)
	if node.Spent != 0 || node.Action.Kind != rules.Place && node.Action != pass {
		p.depth, t.odd[i] = packedOdd, node
		return
	}
	p.depth, p.x, p.y = int16(node.Depth), int8(node.Action.At.X), int8(node.Action.At.Y)
	if node.Marked {
		p.depth |= packedMarked
	}
	if node.Action.Kind == rules.Pass {
		p.depth |= packedPass
	}
	switch {
	case node.Notes == nil:
		p.notes = 0
	case p.notes > 0:
		*t.notes.at(int(p.notes) - 1) = node.Notes
	default:
		p.notes = int32(t.notes.add(node.Notes) + 1)
	}
}

// Tree yields every node with its index, in depth-first order: Nodes, and then whatever a Source has packed.
func (g *Game) Tree() iter.Seq2[int, Node] {
	return func(yield func(int, Node) bool) {
		for i := range g.nodeCount() {
			if !yield(i, g.node(i)) {
				return
			}
		}
	}
}

func (g *Game) nodeCount() int {
	if g.packed == nil {
		return len(g.Nodes)
	}
	return len(g.Nodes) + g.packed.nodes.length
}

func (g *Game) node(i int) Node {
	if i < len(g.Nodes) {
		return g.Nodes[i]
	}
	return g.packed.get(i - len(g.Nodes))
}

func (g *Game) setNode(i int, node Node) {
	if i < len(g.Nodes) {
		g.Nodes[i] = node
	} else {
		g.packed.set(i-len(g.Nodes), node)
	}
}

// addNode appends a node to the tree, and gives its index.
func (g *Game) addNode(node Node) int {
	if g.packed == nil {
		g.Nodes = append(g.Nodes, node)
	} else {
		g.packed.set(g.packed.nodes.add(packedNode{}), node)
	}
	return g.nodeCount() - 1
}

// keepNodes cuts the tree after its first nodes.
func (g *Game) keepNodes(count int) {
	if count <= len(g.Nodes) {
		g.Nodes, g.packed = g.Nodes[:count], nil
	} else {
		g.packed.nodes.length = count - len(g.Nodes)
	}
}

// grow is addNode for a tree that is being read.
func (r *reader) grow(g *Game, node Node) int {
	if r.packs && g.packed == nil && len(g.Nodes) == wholeNodes {
		g.packed = &packedTree{odd: map[int]Node{}}
	}
	return g.addNode(node)
}
