package search

import (
	"math"
	"slices"

	"github.com/herna-hall/herna/internal/games/weiqi/engine/board"
	"github.com/herna-hall/herna/internal/games/weiqi/engine/policy"
)

const (
	// mostNodes bounds a tree to 32 MB. A full tree goes on learning about the nodes that it has.
	mostNodes    = 1 << 20
	rootChildren = 64
	children     = 32
	// ripe is the number of visits after which a node gets children.
	ripe = 6
	// hearsay is the number of all-moves-as-first results with which a node starts.
	hearsay = 8
	// raveFades is the number of visits around which a move's own results come to outweigh its RAVE.
	raveFades = 800
	// bias weighs a prior at first, and explore in the long run.
	bias, explore = 0.4, 0.15
)

// node is a move. Its sums are from the side of the player who makes it.
type node struct {
	move                board.Point
	count               uint16
	first               int32   // of its children
	appeal              float32 // the square root of the prior
	visits, value, wins float32
	raves, raveValue    float32
}

func (s *Searcher) childrenOf(n *node) []node { return s.nodes[n.first:][:n.count] }

// expand gives a node the likeliest moves as its children, and a pass where there are few.
func (s *Searcher) expand(parent int32, priors []policy.Prior, most int) {
	n := &s.nodes[parent]
	expected := 1 - (n.value+0.5)/(n.visits+1)
	if len(priors) < children/2 {
		priors = append(priors, policy.Prior{Move: board.Pass, Chance: 0.01})
	}
	priors = priors[:min(len(priors), most)]
	n.first, n.count = int32(len(s.nodes)), uint16(len(priors))
	for _, prior := range priors {
		s.nodes = append(s.nodes, node{move: prior.Move, appeal: sqrt(prior.Chance), raves: hearsay, raveValue: hearsay * expected})
	}
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// choose weighs each child's own results against its RAVE, and adds a bonus for its prior that fades with its visits.
// The less likely children get a chance only as the parent's visits grow.
func (s *Searcher) choose(parent *node) int32 {
	root := sqrt(parent.visits)
	nodes := s.childrenOf(parent)
	best, top := 0, float32(-1)
	for i := range nodes[:min(len(nodes), 5+int(root))] {
		n := &nodes[i]
		trust := n.raves / (n.raves + n.visits + n.raves*n.visits/raveFades)
		urgency := trust*n.raveValue/n.raves + (1-trust)*n.value/max(n.visits, 1) +
			bias*n.appeal/sqrt(1+n.visits/8) + explore*n.appeal*root/(8+n.visits)
		if urgency > top {
			best, top = i, urgency
		}
	}
	return parent.first + int32(best)
}

// learn credits a playout to the nodes on its path, and to each of their children whose move its player was the first to make.
func (s *Searcher) learn(first board.Colour, value, win float32) {
	movers := [2]board.Colour{first, first.Other()}
	clear(s.firstBy[:])
	for i := len(s.moves) - 1; i >= len(s.path); i-- {
		s.firstBy[s.moves[i]] = movers[i&1]
	}
	values, wins := [2]float32{value, 1 - value}, [2]float32{win, 1 - win}
	for depth, at := range slices.Backward(s.path) {
		n, next := &s.nodes[at], depth&1
		n.visits, n.value, n.wins = n.visits+1, n.value+values[1-next], n.wins+wins[1-next]
		s.firstBy[board.Pass] = board.Empty // every playout ends in passes
		if depth < len(s.moves) {
			s.firstBy[s.moves[depth]] = movers[next]
		}
		nodes := s.childrenOf(n)
		for i := range nodes {
			if child := &nodes[i]; s.firstBy[child.move] == movers[next] {
				child.raves, child.raveValue = child.raves+1, child.raveValue+values[next]
			}
		}
	}
}
