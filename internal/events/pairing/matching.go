// Package pairing decides who plays whom and who stands where: Swiss and
// round-robin pairings, tie-breaks and league tables. It is pure.
package pairing

// none stands for no vertex, blossom or edge.
const none = -1

// edge offers two vertices as a pair, at a cost of zero or more.
type edge struct {
	a, b int
	cost int64
}

// arc is an edge with a direction.
type arc struct{ from, to int }

var noArc = arc{none, none}

func (a arc) reversed() arc { return arc{a.to, a.from} }

type label int8

// Alternating trees grow from the single vertices. Their roots are outer, and
// the labels alternate along every branch.
const (
	unlabelled label = iota
	outer
	inner
)

// node is a vertex (below n) or a blossom: an odd cycle of nodes shrunk to one.
type node struct {
	parent   int
	base     int   // the one vertex that is not matched within the node; none if the node is unused
	children []int // round the cycle, from the one that holds the base
	links    []arc // links[i] leads from children[i] to the next child
	label    label
	via      arc // leads from the node's parent in the tree into the node
	root     int
}

type neighbour struct {
	vertex int
	cost   int64
}

// matcher runs Edmonds' primal-dual blossom algorithm. Maximising weight among
// perfect matchings is minimising cost, which is how it is stated here.
type matcher struct {
	n          int
	neighbours [][]neighbour
	nodes      []node
	dual       []int64 // by node; apart from nodes, since the inner loops read little else
	unused     []int   // blossom numbers
	top        []int   // each vertex's outermost node
	mate       []int
	queue      []int // outer vertices whose edges are still to be looked at
	marks      []int
	mark       int
}

// cheapestMatching returns each vertex's mate in a perfect matching of least
// cost, or false if the graph has no perfect matching.
func cheapestMatching(n int, edges []edge) ([]int, bool) {
	if n%2 != 0 {
		return nil, false
	}
	m := newMatcher(n, edges)
	for single := n - m.matchGreedily(); single > 0; single -= 2 {
		m.plantTrees()
		for !m.grow() {
			if !m.adjustDuals() {
				return nil, false
			}
		}
	}
	return m.mate, true
}

func newMatcher(n int, edges []edge) *matcher {
	m := &matcher{
		n:          n,
		neighbours: make([][]neighbour, n),
		nodes:      make([]node, n+n/2),
		dual:       make([]int64, n+n/2),
		top:        make([]int, n),
		mate:       make([]int, n),
		marks:      make([]int, n+n/2),
	}
	degree := make([]int, n)
	for _, e := range edges {
		degree[e.a]++
		degree[e.b]++
	}
	all := make([]neighbour, 2*len(edges))
	for v := range n {
		m.neighbours[v], all = all[:0:degree[v]], all[degree[v]:]
		m.nodes[v] = node{parent: none, base: v}
		m.top[v], m.mate[v] = v, none
	}
	for b := n; b < len(m.nodes); b++ {
		m.nodes[b] = node{parent: none, base: none}
		m.unused = append(m.unused, b)
	}
	// Costs are scaled by four so that the duals start even and stay whole.
	for _, e := range edges {
		m.neighbours[e.a] = append(m.neighbours[e.a], neighbour{e.b, 4 * e.cost})
		m.neighbours[e.b] = append(m.neighbours[e.b], neighbour{e.a, 4 * e.cost})
	}
	return m
}

// slack holds for an edge between different outermost nodes.
func (m *matcher) slack(v int, w neighbour) int64 {
	return w.cost - m.dual[v] - m.dual[w.vertex]
}

// matchGreedily starts each dual as high as it can go and pairs along the edges
// that this makes tight, which leaves few vertices for the trees. It returns
// how many it matched.
func (m *matcher) matchGreedily() (matched int) {
	leastSlack := func(v int) int64 {
		least := int64(unbounded)
		for _, w := range m.neighbours[v] {
			least = min(least, m.slack(v, w))
		}
		return least
	}
	halves := make([]int64, m.n)
	for v := range m.n {
		if len(m.neighbours[v]) > 0 {
			halves[v] = leastSlack(v) / 2
		}
	}
	copy(m.dual, halves)
	for v := range m.n {
		if m.mate[v] != none || len(m.neighbours[v]) == 0 {
			continue
		}
		m.dual[v] += leastSlack(v)
		for _, w := range m.neighbours[v] {
			if m.mate[w.vertex] == none && m.slack(v, w) == 0 {
				m.mate[v], m.mate[w.vertex] = w.vertex, v
				matched += 2
				break
			}
		}
	}
	return matched
}

func (m *matcher) plantTrees() {
	m.queue = m.queue[:0]
	for b := range m.nodes {
		m.nodes[b].label = unlabelled
	}
	for v := range m.n {
		if m.mate[v] == none {
			m.labelOuter(m.top[v], noArc, v)
		}
	}
}

func (m *matcher) labelOuter(b int, via arc, root int) {
	m.nodes[b].label, m.nodes[b].via, m.nodes[b].root = outer, via, root
	m.eachVertex(b, func(v int) { m.queue = append(m.queue, v) })
}

// extend adds the node that a tight arc reaches, and that node's mate, to a tree.
func (m *matcher) extend(via arc) {
	b := &m.nodes[m.top[via.to]]
	b.label, b.via, b.root = inner, via, m.nodes[m.top[via.from]].root
	mate := m.mate[b.base]
	m.labelOuter(m.top[mate], arc{b.base, mate}, b.root)
}

// grow follows tight edges until two trees meet, when it enlarges the matching
// and reports true, or until none is left.
func (m *matcher) grow() bool {
	for len(m.queue) > 0 {
		v := m.queue[0]
		m.queue = m.queue[1:]
		for _, w := range m.neighbours[v] {
			if m.slack(v, w) != 0 || m.top[v] == m.top[w.vertex] {
				continue
			}
			tight, reached := arc{v, w.vertex}, &m.nodes[m.top[w.vertex]]
			switch {
			case reached.label == inner:
			case reached.label == unlabelled:
				m.extend(tight)
			case reached.root == m.nodes[m.top[v]].root:
				m.shrink(tight)
			default:
				m.augment(tight)
				m.augment(tight.reversed())
				return true
			}
		}
	}
	return false
}

// augment matches an arc's tail to its head, and flips the path from the tail
// to its tree's root.
func (m *matcher) augment(a arc) {
	for {
		b := m.top[a.from]
		m.rebase(b, a.from)
		m.mate[a.from] = a.to
		if m.nodes[b].via == noArc {
			return
		}
		above := m.top[m.nodes[b].via.from]
		a = m.nodes[above].via
		m.rebase(above, a.to)
		m.mate[a.to] = a.from
	}
}

const unbounded = 1<<63 - 1

// adjustDuals moves the duals as far as they can go, which makes a new edge
// tight or lets an inner blossom open. If nothing bounds them, no perfect
// matching exists and it reports false.
func (m *matcher) adjustDuals() bool {
	step, spent := int64(unbounded), none
	for v := range m.n {
		if m.nodes[m.top[v]].label != outer {
			continue
		}
		own := m.leastStep(v, step)
		if own < step {
			step, m.queue = own, m.queue[:0]
		}
		if own == step {
			m.queue = append(m.queue, v)
		}
	}
	for b := m.n; b < len(m.nodes); b++ {
		if m.outermost(b) && m.nodes[b].label == inner && m.dual[b] < step {
			step, spent = m.dual[b], b
		}
	}
	if step == unbounded {
		return false
	}
	change := [...]int64{outer: step, inner: -step}
	for v := range m.n {
		m.dual[v] += change[m.nodes[m.top[v]].label]
	}
	for b := m.n; b < len(m.nodes); b++ {
		if m.outermost(b) {
			m.dual[b] += change[m.nodes[b].label]
		}
	}
	if spent != none {
		m.expand(spent)
	}
	return true
}

// leastStep is how far the duals may move before an edge of an outer vertex is
// tight. It is exact only up to the bound.
func (m *matcher) leastStep(v int, bound int64) int64 {
	least := int64(unbounded)
	for _, w := range m.neighbours[v] {
		slack := m.slack(v, w)
		if slack/2 > bound {
			continue
		}
		switch b := m.top[w.vertex]; {
		case m.nodes[b].label == unlabelled:
			least = min(least, slack)
		case m.nodes[b].label == outer && b != m.top[v]:
			least = min(least, slack/2)
		}
	}
	return least
}
